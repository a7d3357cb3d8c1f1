package main

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

func keygenCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "keygen [NAME]",
		Short: "Make a key pair for signing with assay seal",
		Long: `Make an Ed25519 key pair in PEM: NAME.key and NAME.pub. NAME is assay unless you give one.
Keep NAME.key secret. Give NAME.pub to reviewers separately from the files that you sign.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := cmp.Or(strings.TrimSuffix(strings.Join(args, ""), ".key"), "assay")
			if err := writeKeyPair(name); err != nil {
				return err
			}
			name = core.Visible(name)
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s.key is the private key: keep it secret, and seal with it (assay seal DIR --key %[1]s.key)\n"+
				"%[1]s.pub is the public key: give it to reviewers (assay verify DIR --key %[1]s.pub)\n", name)
			return err
		},
	}
}

func writeKeyPair(name string) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	privateDER, _ := x509.MarshalPKCS8PrivateKey(private) // Ed25519 keys always encode
	publicDER, _ := x509.MarshalPKIXPublicKey(public)
	if err := disk.Create(name+".key", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: privateDER}), 0o600); err != nil {
		return err
	}
	if err := disk.Create(name+".pub", pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: publicDER}), 0o644); err != nil {
		return errors.Join(err, os.Remove(name+".key"))
	}
	return nil
}

func parsePrivateKey(data []byte) (crypto.Signer, error) {
	block, rest := pem.Decode(bytes.TrimPrefix(data, []byte("\ufeff")))
	if block != nil && block.Type == "EC PARAMETERS" { // openssl ecparam writes these first
		block, _ = pem.Decode(rest)
	}
	var key any
	switch {
	case block == nil:
	case strings.Contains(block.Type, "PUBLIC"):
		return nil, errors.New("it is a public key; sealing takes the private one")
	case strings.Contains(block.Type, "ENCRYPTED") || block.Headers["DEK-Info"] != "":
		return nil, errors.New("it is encrypted; give it decrypted, as in --key <(openssl pkey -in FILE)")
	case strings.HasPrefix(block.Type, "OPENSSH"):
		return nil, errors.New("it is in OpenSSH's own format, and sealing takes PKCS #8; assay keygen makes such a key")
	case block.Type == "EC PRIVATE KEY":
		if parsed, err := x509.ParseECPrivateKey(block.Bytes); err == nil {
			key = parsed
		}
	case block.Type == "RSA PRIVATE KEY":
		if parsed, err := x509.ParsePKCS1PrivateKey(block.Bytes); err == nil {
			key = parsed
		}
	default:
		key, _ = x509.ParsePKCS8PrivateKey(block.Bytes) // an error leaves no key
	}
	if signer, ok := key.(crypto.Signer); ok {
		return signer, nil
	}
	return nil, errors.New("it is not an Ed25519, ECDSA or RSA private key in PEM; assay keygen makes one")
}
