// Buildsite writes the page as static files into the folder that it is given.
// It runs in the repository's root and needs nothing but Go.
package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/assay-verify/assay/web/internal/kernel"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("buildsite: ")
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./web/internal/buildsite FOLDER")
	}
	for _, step := range []func(site string) error{copyPage, packSamples, copyGoRuntime, compileCore, writeKernel, listFiles} {
		if err := step(os.Args[1]); err != nil {
			log.Fatal(err)
		}
	}
}

func copyPage(site string) error {
	page := os.DirFS("web/page")
	return fs.WalkDir(page, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".d.ts") {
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
			key, err := os.ReadFile(filepath.Join("web/samples", sample.Name()))
			if err = errors.Join(err, write(filepath.Join(site, "samples", sample.Name()), key)); err != nil {
				return err
			}
			continue
		}
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		files := os.DirFS(filepath.Join("web/samples", sample.Name()))
		if err := errors.Join(archive.AddFS(files), archive.Close()); err != nil {
			return fmt.Errorf("packing the sample %s: %w", sample.Name(), err)
		}
		if err := write(filepath.Join(site, "samples", sample.Name()+".zip"), packed.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// copyGoRuntime takes wasm_exec.js from the toolchain, whose compiler it must match.
func copyGoRuntime(site string) error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"))
	if err != nil {
		return err
	}
	return write(filepath.Join(site, "worker/wasm_exec.js"), data)
}

// Inlining adds a tenth to the download, so only the packages that touch every byte or allocation have it.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/byteorder", "math/bits", "encoding/binary", "hash/crc32",
	"crypto/internal/fips140deps/byteorder", "crypto/internal/fips140/sha256", "crypto/internal/fips140/sha512", "crypto/md5", "crypto/sha1",
	"github.com/klauspost/compress/flate", "github.com/klauspost/compress/internal/...", "github.com/go-json-experiment/json/...",
}

func compileCore(site string) error {
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	build := exec.Command("go", append(args, "-o", filepath.Join(site, "worker/core.wasm"), "./wasm")...)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("compiling the core to WebAssembly: %w", err)
	}
	return nil
}

func writeKernel(site string) error {
	return write(filepath.Join(site, "worker/sha256.wasm"), kernel.Module())
}

// listFiles tells the service worker what to keep for offline use.
func listFiles(site string) error {
	const list = "offline-files.js"
	var files []string
	version := sha256.New()
	err := fs.WalkDir(os.DirFS(site), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".") || name == list {
			return err
		}
		data, err := os.ReadFile(filepath.Join(site, name))
		files = append(files, name)
		version.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(map[string]any{"version": hex.EncodeToString(version.Sum(nil)), "files": files})
	if err != nil {
		return err
	}
	return write(filepath.Join(site, list), fmt.Appendf(nil, "self.assaySite = %s;\n", encoded))
}

func write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
