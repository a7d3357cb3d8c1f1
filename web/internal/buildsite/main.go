// Buildsite writes the page as static files into the folder that it is given.
// It runs in the repository's root and needs nothing but Go.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-verify/assay/internal/pack"
	"github.com/assay-verify/assay/web/internal/kernel"
)

const sigstoreModule, detachedModule = "worker/sigstore.wasm.gz", "worker/detached.wasm.gz"

func main() {
	log.SetFlags(0)
	log.SetPrefix("buildsite: ")
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./web/internal/buildsite FOLDER")
	}
	for _, step := range []func(site string) error{copyPage, joinStyles, packSamples, copyGoRuntime, compileCore, compileSigstore, compileDetached, writeKernels, listFiles} {
		if err := step(os.Args[1]); err != nil {
			log.Fatal(err)
		}
	}
}

// copyPage copies the page's source, without the type declarations and the style sheets.
func copyPage(site string) error {
	page := os.DirFS("web/page")
	return fs.WalkDir(page, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".css") {
			return err
		}
		data, err := fs.ReadFile(page, name)
		if err != nil {
			return err
		}
		return write(filepath.Join(site, name), data)
	})
}

// packSamples makes a zip of each sample, since a static host cannot list a folder.
func packSamples(site string) error {
	samples, err := os.ReadDir("web/samples")
	if err != nil {
		return err
	}
	for _, sample := range samples {
		if !sample.IsDir() { // a sample's key
			if err := copyFile(filepath.Join("web/samples", sample.Name()), filepath.Join(site, "samples", sample.Name())); err != nil {
				return err
			}
			continue
		}
		files, readErr := pack.Read(filepath.Join("web/samples", sample.Name()), "")
		packed, err := files.Zip()
		if err = errors.Join(readErr, err, write(filepath.Join(site, "samples", sample.Name()+".zip"), packed)); err != nil {
			return fmt.Errorf("packing the sample %s: %w", sample.Name(), err)
		}
	}
	return nil
}

func writeKernels(site string) error {
	return errors.Join(write(filepath.Join(site, "worker/sha256.wasm"), kernel.Module()),
		write(filepath.Join(site, "worker/sha256x4.wasm"), kernel.LanesModule()))
}

func write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return write(to, data)
}
