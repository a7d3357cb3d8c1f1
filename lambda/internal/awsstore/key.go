package awsstore

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"
)

// Key returns a function that returns a signer for a P-256 key in KMS. The public key is fetched on first use.
func Key(cfg aws.Config, id string) func(context.Context) (crypto.Signer, error) {
	client := kms.NewFromConfig(cfg)
	var fetched atomic.Pointer[ecdsa.PublicKey]
	return func(ctx context.Context) (crypto.Signer, error) {
		if fetched.Load() == nil {
			got, err := client.GetPublicKey(ctx, &kms.GetPublicKeyInput{KeyId: &id})
			if err != nil {
				return nil, fmt.Errorf("get the receipt key: %w", err)
			}
			parsed, _ := x509.ParsePKIXPublicKey(got.PublicKey) // an error leaves no key
			public, ok := parsed.(*ecdsa.PublicKey)
			if !ok {
				return nil, errors.New("the receipt key is not a P-256 key")
			}
			fetched.Store(public)
		}
		return &kmsSigner{ctx, client, id, fetched.Load()}, nil
	}
}

type kmsSigner struct {
	ctx    context.Context
	client *kms.Client
	id     string
	public *ecdsa.PublicKey
}

func (s *kmsSigner) Public() crypto.PublicKey { return s.public }

func (s *kmsSigner) Sign(_ io.Reader, digest []byte, _ crypto.SignerOpts) ([]byte, error) {
	return s.sign(digest, types.MessageTypeDigest)
}

// SignMessage lets KMS hash a receipt, which is always far below the 4,096 bytes that it takes.
func (s *kmsSigner) SignMessage(_ io.Reader, message []byte, _ crypto.SignerOpts) ([]byte, error) {
	return s.sign(message, types.MessageTypeRaw)
}

func (s *kmsSigner) sign(message []byte, kind types.MessageType) ([]byte, error) {
	signed, err := s.client.Sign(s.ctx, &kms.SignInput{KeyId: &s.id, Message: message, MessageType: kind, SigningAlgorithm: types.SigningAlgorithmSpecEcdsaSha256})
	if err != nil {
		return nil, err
	}
	return signed.Signature, nil
}
