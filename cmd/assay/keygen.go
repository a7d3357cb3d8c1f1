package main

import (
	"cmp"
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
