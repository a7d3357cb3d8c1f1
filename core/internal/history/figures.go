package history

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/report"
)

// These bound the search for figures. The figures are traced again for each earlier state of the data that might explain one.
const (
	mostVersions, mostVersionBytes = 5000, 64 << 20
	mostTracings, mostTracedValues = 24, 8_000_000
	// alwaysTraced is how many of the latest states are traced even if no value in them resembles a figure, which may be an aggregate.
	alwaysTraced = 2
)

var errSpent = errors.New("the search for earlier versions of the data stopped at a limit: it reads at most 5,000 versions or 64 MiB, and compares at most 24 earlier states or 8,000,000 values")

// A rewind takes the data back one commit at a time.
type rewind struct {
	*figures.Past
	// commit ended the versions that were last put back. isChanged and isPromising are about those.
	commit                          string
	isChanged, isPromising          bool
	versions, bytes, traced, values int
	isSpent                         bool
}

// Figures finds the figures of a report that agreed with an earlier version of their data, and makes them differ.
// It asks the source only if a figure differs or is untraced.
func Figures(ctx context.Context, source bundle.History, in figures.Evidence, r *report.Figures) error {
	w := &rewind{Past: figures.NewPast(in, r)}
	if w.IsSettled() || len(in.Data) == 0 {
		return nil
	}
	paths := make([]string, len(in.Data))
	for i, file := range in.Data {
		paths[i] = file.Path
	}
	err := source.Versions(ctx, paths, func(v bundle.Version) bool {
		if v.ChangedIn != w.commit {
			w.trace(ctx)
		}
		w.commit, w.versions, w.bytes = v.ChangedIn, w.versions+1, w.bytes+len(v.Content)
		if w.IsSettled() || w.isSpent || w.versions > mostVersions || w.bytes > mostVersionBytes {
			w.isSpent = !w.IsSettled()
			return false
		}
		if file := data.Read(parse(v.File, v.Content)); file != nil {
			isChanged, isPromising := w.PutBack(v.File, file, earlierOf(v))
			w.isChanged, w.isPromising = w.isChanged || isChanged, w.isPromising || isPromising
		}
		return true
	})
	w.trace(ctx)
	w.Conclude(func(field, old, now string) string { return quoted(movement(field, old, now)) })
	if w.isSpent {
		return cmp.Or(err, errSpent)
	}
	return err
}

func (w *rewind) trace(ctx context.Context) {
	isWorthIt := w.isPromising || w.isChanged && w.traced < alwaysTraced
	if w.isChanged, w.isPromising = false, false; !isWorthIt || w.IsSettled() {
		return
	}
	if w.traced >= mostTracings || w.values >= mostTracedValues {
		w.isSpent = true
		return
	}
	w.traced, w.values = w.traced+1, w.values+w.Trace(ctx)
}
