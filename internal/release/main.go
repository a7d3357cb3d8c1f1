// Release writes the archives of a release into a new folder, and runs assay seal on the folder to add their checksums.
// Run it in the repository's root, after the page is built. The same source and Go version always give the same bytes.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/internal/pack"
)

const everyTarget = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 lambda"

func main() {
	targets := flag.String("targets", everyTarget, "the programs to build; the static site is always included")
	key := flag.String("key", "", "sign the checksum list with the private key in this `file`")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./internal/release [-targets LIST] [-key FILE] FOLDER")
	}
	if err := release(flag.Arg(0), strings.Fields(*targets), *key); err != nil {
		log.Fatal("release: ", err)
	}
}

// A builder builds in a scratch folder, and writes archives to another.
type builder struct{ scratch, folder string }

func release(folder string, targets []string, key string) error {
	scratch, err := os.MkdirTemp("", "assay-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := builder{scratch, folder}
	assay, err := b.compile(runtime.GOOS+"/"+runtime.GOARCH, "./cmd/assay")
	if err != nil {
		return err
	}
	extras, err := extraFiles(assay)
	if err = errors.Join(err, os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	for _, target := range targets {
		if err := b.packProgram(target, extras); err != nil {
			return err
		}
	}
	site, err := pack.Read("web/dist", archiveName("site")+"/")
	if err = errors.Join(err, b.write(archiveName("site")+".tar.gz", site.TarGz)); err != nil {
		return err
	}
	seal := exec.Command(assay, "seal", folder, "--key="+key)
	seal.Stdout, seal.Stderr = os.Stdout, os.Stderr
	return seal.Run()
}

func archiveName(target string) string {
	return "assay-" + core.Version + "-" + strings.ReplaceAll(target, "/", "-")
}

func (b builder) compile(target, pkg string) (program string, err error) {
	system, architecture, _ := strings.Cut(target, "/")
	program = filepath.Join(b.scratch, system+architecture+path.Base(pkg)+".exe")
	if _, err := os.Stat(program); err == nil { // The command for this machine was built first, to write the completions.
		return program, nil
	}
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-tags=lambda.norpc,grpcnotrace", "-ldflags=-s -w -buildid=", "-o", program, pkg)
	build.Env, build.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return "", fmt.Errorf("building %s for %s: %w", pkg, target, err)
	}
	return program, nil
}

// extraFiles returns what each archive holds besides the command: the manual, the samples that it uses, the licence and shell completions.
func extraFiles(assay string) (pack.Files, error) {
	files, docsErr := pack.Read("docs", "docs/")
	samples, err := pack.Read("web/samples", "web/samples/")
	if err = errors.Join(docsErr, err); err != nil {
		return nil, err
	}
	maps.Copy(files, samples)
	for _, name := range []string{"README.md", "LICENSE"} {
		content, readErr := os.ReadFile(name)
		files[name], err = content, errors.Join(err, readErr)
	}
	for shell, name := range map[string]string{"bash": "assay.bash", "zsh": "_assay", "fish": "assay.fish", "powershell": "assay.ps1"} {
		script, runErr := exec.Command(assay, "completion", shell).Output()
		files["completions/"+name], err = script, errors.Join(err, runErr)
	}
	return files, err
}

func (b builder) packProgram(target string, extras pack.Files) error {
	platform, pkg, name, files := target, "./cmd/assay", archiveName(target)+"/assay", pack.Files{}
	if target == "lambda" {
		platform, pkg, name, extras = "linux/arm64", "./lambda/bootstrap", "bootstrap", nil
	} else if strings.HasPrefix(target, "windows/") {
		name += ".exe"
	}
	program, err := b.compile(platform, pkg)
	if err == nil {
		files[name], err = os.ReadFile(program)
	}
	if err != nil {
		return err
	}
	for extra, content := range extras {
		files[archiveName(target)+"/"+extra] = content
	}
	if target == "lambda" || strings.HasPrefix(target, "windows/") {
		return b.write(archiveName(target)+".zip", files.Zip)
	}
	return b.write(archiveName(target)+".tar.gz", files.TarGz)
}

func (b builder) write(name string, archive func() ([]byte, error)) error {
	content, err := archive()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(b.folder, name), content, 0o644)
}
