package bundle_test

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/bundle"
)

// An archive on disk is offered as one loose file. It is read as it is needed, and never unpacked to disk.
func ExampleFile() {
	path := writeZip()
	defer os.Remove(path)

	info, err := os.Stat(path)
	if err != nil {
		log.Print(err)
		return
	}
	in := bundle.Input{Loose: true, Files: []bundle.File{{
		Path: "evidence.zip",
		Size: info.Size(),
		Open: func() (bundle.Content, error) { return os.Open(path) },
	}}}
	result, err := core.Verify(context.Background(), in, core.Options{})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(result.Report.Verdict, result.Report.Bundle.Files, "files")
	// Output: pass 2 files
}

func ExampleRefusal() {
	in := bundle.Input{Files: []bundle.File{core.NewFile("a.log", nil), core.NewFile("b.log", nil)}}
	_, err := core.Verify(context.Background(), in, core.Options{Policy: core.Policy{Limits: core.Limits{Files: 1}}})
	if refusal, ok := errors.AsType[*bundle.Refusal](err); ok {
		fmt.Println("past a limit:", refusal.IsPastLimit)
	}
	// Output: past a limit: true
}

// writeZip saves a log and its checksum list, and returns the archive's path.
func writeZip() string {
	file, err := os.CreateTemp("", "evidence")
	if err != nil {
		log.Fatal(err)
	}
	archive := zip.NewWriter(file)
	entry, _ := archive.Create("run.log")
	_, _ = io.WriteString(entry, "a\n")
	entry, _ = archive.Create("SHA256SUMS")
	_, _ = io.WriteString(entry, "87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log\n")
	if err := errors.Join(archive.Close(), file.Close()); err != nil {
		log.Fatal(err)
	}
	return file.Name()
}
