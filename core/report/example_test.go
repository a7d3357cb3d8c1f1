package report_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// A file that no longer has its checksum is a claim with the status Changed. It is not among the findings.
func Example() {
	in := core.Input{Files: []core.File{
		core.NewFile("SHA256SUMS", []byte("87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log\n")),
		core.NewFile("run.log", []byte("edited\n")),
		core.NewFile("notes.txt", []byte("added later\n")),
	}}
	result, err := core.Verify(context.Background(), in, core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r := result.Report
	fmt.Println("verdict:", r.Verdict)
	for _, claim := range r.Claims {
		if claim.Status == report.Changed {
			fmt.Printf("%s is not what %s:%d lists\n", claim.Target, claim.Source, claim.Line)
		}
	}
	for _, file := range r.Files {
		if file.Status == report.FileUncovered {
			fmt.Println("nothing vouches for", file.Path)
		}
	}
	// Output:
	// verdict: fail
	// run.log is not what SHA256SUMS:1 lists
	// nothing vouches for notes.txt
}
