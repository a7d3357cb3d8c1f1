package main

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/assay-verify/assay/core"
)

// receiptFlags name a service's receipt, and the key to check it by.
type receiptFlags struct{ file, key string }

func (f *receiptFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.file, "receipt", "", "fail unless the receipt in `FILE` shows that an assay service recorded exactly these files")
	flags.StringVar(&f.key, "receipt-key", "", "check --receipt with the service's public key: a PEM `FILE` from its /v1/key")
}

func (f *receiptFlags) addTo(policy core.Policy) (core.Policy, error) {
	if f.file == "" && f.key == "" {
		return policy, nil
	}
	if f.file == "" || f.key == "" {
		return policy, errors.New("give both --receipt and --receipt-key, or neither")
	}
	receipt, err := load("receipt", f.file, asIs)
	if err != nil {
		return policy, err
	}
	return load("key", f.key, func(key []byte) (core.Policy, error) { return policy.WithReceipt(string(receipt), string(key)) })
}

func asIs(data []byte) ([]byte, error) { return data, nil }
