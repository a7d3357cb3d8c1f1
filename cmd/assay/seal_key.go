package main

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"strings"
)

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
