package core_test

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log"

	"github.com/assay-verify/assay/core"
)

func ExampleVerify() {
	in := core.Input{Files: []core.File{
		core.NewFile("run.log", []byte("a\n")),
		core.NewFile("SHA256SUMS", []byte("87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log\n")),
	}}
	result, err := core.Verify(context.Background(), in, core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Verdict, "-", result.Report.Headline)
	// Output: pass - 1 of 2 files is vouched for by SHA256SUMS, which is not signed.
}

func ExampleSeal() {
	_, key, _ := ed25519.GenerateKey(nil)
	in := core.Input{Files: []core.File{core.NewFile("run.log", []byte("a\n"))}}
	sealed, err := core.Seal(context.Background(), in, core.SealOptions{Key: key})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(sealed.Files[core.SealList]), sealed.Report.Signatures[0].Status)
	// Output:
	// 87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log
	// trusted
}

func ExampleCompare() {
	var results []*core.Result
	for _, document := range []string{`{"tokens_per_s": 200}`, `{"tokens_per_s": 250}`} {
		result, err := core.Verify(context.Background(), core.Input{Files: []core.File{core.NewFile("run.json", []byte(document))}}, core.Options{})
		if err != nil {
			log.Fatal(err)
		}
		results = append(results, result)
	}
	difference, err := core.Compare(context.Background(), results[0], results[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, section := range difference.Sections(10) {
		fmt.Println(section.Title, section.Lines)
	}
	// Output:
	// Files [changed  run.json]
	// Figures [changed  run.json: tokens_per_s: 200 → 250 (+25.0%)]
}
