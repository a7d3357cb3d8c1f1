package core

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/typed/redaction"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// recordRedactions compares the published files with their originals, in each algorithm that a claim on them uses.
func recordRedactions(ctx context.Context, published *evidence.Bundle, opts SealOptions) ([]byte, error) {
	originals := Input{Files: slices.DeleteFunc(slices.Clone(opts.Originals.Files), func(f File) bool { return published.At(f.Path) == nil || f.Open == nil })}
	limits := Limits{}.WithDefaults()
	opened, err := unpack.Open(originals, limits, runtime.GOMAXPROCS(0), opts.Progress)
	if err != nil {
		return nil, err
	}
	wanted := map[*input.File][]digest.Algorithm{}
	for i, f := range originals.Files {
		wanted[&input.File{Path: f.Path, Content: i}] = slices.Sorted(maps.Keys(published.At(f.Path).Others))
	}
	if err := (&input.Reader{Bundle: opened, NewSHA256: sha256.New}).Digests(ctx, wanted); err != nil {
		return nil, fmt.Errorf("among the originals, %w", err)
	}
	record := redaction.Record{Schema: redaction.Schema}
	for private, algorithms := range wanted {
		public := published.At(private.Path)
		entry := redaction.File{Path: private.Path, Private: private.SHA256, Public: public.SHA256}
		for _, a := range algorithms {
			if a != digest.SHA256 {
				entry.Others = append(entry.Others, redaction.Digests{Algorithm: string(a), Private: private.Digest(a), Public: public.Digest(a)})
			}
		}
		if entry.Private != entry.Public {
			record.Files = append(record.Files, entry)
		}
	}
	if len(record.Files) == 0 {
		return nil, &Refusal{Reason: "no original differs from the file at its path in the folder; the two folders must be laid out alike"}
	}
	slices.SortFunc(record.Files, func(a, b redaction.File) int { return strings.Compare(a.Path, b.Path) })
	encoded, err := json.MarshalIndent(record, "", "  ")
	return append(encoded, '\n'), err
}
