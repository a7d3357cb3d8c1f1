//go:build !js

package sigstore_test

import (
	"fmt"
	"log"
	"os"

	"github.com/assay-verify/assay/core/sigstore"
)

// The two files come from a Sigstore instance that was made for this example.
func ExampleVerify() {
	bundle, err := os.ReadFile("testdata/run.log.sigstore.json")
	if err != nil {
		log.Fatal(err)
	}
	root, err := os.ReadFile("testdata/trusted_root.json")
	if err != nil {
		log.Fatal(err)
	}
	answer := sigstore.Verify(sigstore.Question{Bundle: string(bundle), TrustedRoot: string(root)})
	if answer.Broken != "" || answer.Undecided != "" {
		log.Fatal(answer.Broken, answer.Undecided)
	}
	// Whether to trust this signer, and whether a file has the signed digest, is for the caller to check.
	fmt.Println("signed by", answer.Identity, "at", answer.Issuer)
	// Output: signed by author@example.com at https://issuer.example.com
}
