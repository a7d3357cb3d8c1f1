//go:build !js

package detached_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log"
	"strings"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/report"
)

func ExampleVerify() {
	public, private, _ := ed25519.GenerateKey(nil)
	encoded, _ := x509.MarshalPKIXPublicKey(public)
	signature := ed25519.Sign(private, []byte("recall 0.947\n"))

	for _, content := range []string{"recall 0.947\n", "recall 0.974\n"} {
		answers, err := detached.Verify(detached.Question{
			Signatures: []detached.Signature{{Kind: detached.Cosign, Bytes: signature}},
			SHA256:     fmt.Sprintf("%x", sha256.Sum256([]byte(content))),
			Keys:       []string{string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: encoded}))},
		}, strings.NewReader(content))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q is signed by a trusted key: %t\n", content, answers[0].Status == report.Trusted)
	}
	// Output:
	// "recall 0.947\n" is signed by a trusted key: true
	// "recall 0.974\n" is signed by a trusted key: false
}
