package input

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// askHost gets the digests that the host can supply without a read, and returns the files that must still be read. It
// continues after a failure, so that the host learns in one call of every digest that is needed.
func (r *Reader) askHost(wanted map[*File][]digest.Algorithm) (left map[*File][]digest.Algorithm, err error) {
	left = maps.Clone(wanted)
	var first *File
	for f, algorithms := range wanted {
		ask, size := r.Bundle.HostDigest(f.Content)
		if ask == nil {
			continue
		}
		delete(left, f)
		taken := map[digest.Algorithm]string{}
		maps.Copy(taken, f.Others)
		var failure error
		for _, algorithm := range append([]digest.Algorithm{digest.SHA256}, algorithms...) {
			sum, askErr := hostDigest(ask, algorithm)
			taken[algorithm], failure = sum, errors.Join(failure, askErr)
		}
		if failure == nil && f.SHA256 != "" && f.SHA256 != taken[digest.SHA256] {
			failure = errors.New("it changed while it was read; verify again once nothing writes to it")
		}
		if failure != nil && (first == nil || f.Path < first.Path) {
			first, err = f, fmt.Errorf("%s cannot be read: %w", f.Path, failure)
		}
		f.SHA256, f.Size, f.Others = taken[digest.SHA256], size, taken
	}
	return left, err
}

func hostDigest(ask func(string) ([]byte, error), algorithm digest.Algorithm) (_ string, err error) {
	defer unpack.RecoverHost(&err)
	sum, err := ask(string(algorithm))
	if err == nil && 2*len(sum) != algorithm.HexLength() {
		err = fmt.Errorf("the host gave %d bytes as its %s", len(sum), algorithm.Title())
	}
	return hex.EncodeToString(sum), err
}

// Digests computes the wanted digests of some files, and their SHA-256 if the first read did not.
func (r *Reader) Digests(ctx context.Context, wanted map[*File][]digest.Algorithm) error {
	wanted, err := r.askHost(wanted)
	if err != nil {
		return err
	}
	sharers := byContent(slices.Collect(maps.Keys(wanted)))
	var files []*File
	for _, same := range sharers {
		files = append(files, same[0])
	}
	return r.Again(ctx, files, func(first *File, content io.Reader) error {
		hashes := map[digest.Algorithm]hash.Hash{digest.SHA256: r.NewSHA256()}
		writers := []io.Writer{hashes[digest.SHA256]}
		for _, f := range sharers[first.Content] {
			for _, algorithm := range wanted[f] {
				if hashes[algorithm] == nil {
					hashes[algorithm] = algorithm.New()
					writers = append(writers, hashes[algorithm])
				}
			}
		}
		size, err := Copy(io.MultiWriter(writers...), content)
		if err != nil {
			return err
		}
		sum := digest.Hex(hashes[digest.SHA256])
		for _, f := range sharers[first.Content] {
			if f.SHA256 != "" && f.SHA256 != sum {
				return errors.New(f.Path + " changed while it was read; verify again once nothing writes to it")
			}
			earlier := f.Others
			f.SHA256, f.Size, f.Others = sum, size, map[digest.Algorithm]string{digest.SHA256: sum}
			maps.Copy(f.Others, earlier)
			for _, algorithm := range wanted[f] {
				f.Others[algorithm] = digest.Hex(hashes[algorithm])
			}
		}
		return nil
	})
}
