package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// compileSigstore builds with a patched view of a module that sigstore-go imports, which calls
// unix.Access in code that verifying never reaches. A replace in go.mod would break go install.
func compileSigstore(site string) error {
	const module, stub = "github.com/in-toto/in-toto-golang", "package in_toto\n\nfunc isWritable(string) error { return nil }\n"
	// Only the overlay has this folder. Its path gets into the build, and so must not vary.
	const patched = "./bin/in-toto"
	scratch, err := os.MkdirTemp("", "assay-sigstore")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	overlay, err := overlayOf(module, patched)
	if err != nil {
		return err
	}
	overlay[patched+"/in_toto/util_unix.go"] = scratch + "/stub.go"
	encoded, err := json.Marshal(map[string]any{"Replace": overlay})
	if err = errors.Join(err, write(scratch+"/overlay.json", encoded), write(scratch+"/stub.go", []byte(stub)),
		copyFile("go.mod", scratch+"/build.mod"), copyFile("go.sum", scratch+"/build.sum")); err != nil {
		return err
	}
	if _, err := goTool("mod", "edit", "-replace", module+"="+patched, scratch+"/build.mod"); err != nil {
		return err
	}
	return compile(filepath.Join(site, sigstoreModule), "./wasm/sigstore", quick, "-tags=sigstore,grpcnotrace", "-modfile="+scratch+"/build.mod", "-overlay="+scratch+"/overlay.json")
}

// overlayOf puts each file of a module under another folder.
func overlayOf(module, folder string) (map[string]string, error) {
	if _, err := goTool("mod", "download", module); err != nil {
		return nil, err
	}
	source, err := goTool("list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return nil, err
	}
	overlay := map[string]string{}
	return overlay, fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			overlay[folder+"/"+name] = filepath.Join(source, name)
		}
		return err
	})
}
