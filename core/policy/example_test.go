package policy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/policy"
)

// The README has no checksum. That withholds a pass, unless the policy allows it.
func Example() {
	in := core.Input{Files: []core.File{
		core.NewFile("SHA256SUMS", []byte("87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log\n")),
		core.NewFile("run.log", []byte("a\n")),
		core.NewFile("README.md", []byte("# One run\n")),
	}}
	for _, p := range []policy.Policy{
		{},
		{Allow: []string{policy.Uncovered + "=*.md"}},
		{Require: []string{policy.Signed}},
	} {
		result, err := core.Verify(context.Background(), in, core.Options{Policy: p})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Report.Verdict)
	}
	// Output:
	// qualified
	// pass
	// fail
}

func ExampleParse() {
	p, err := policy.Parse([]byte(`{"allow": ["absent=raw/**"], "checks": {"acme/has-seed": "warning"}}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Allows("absent", "raw/samples.bin"), p.Allows("absent", "run.log"))
	// Output: true false
}
