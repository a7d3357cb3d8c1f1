package history

import (
	"bytes"
	"context"
	"maps"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// Claims gives each changed or absent claim the version that has its digest. It asks the source only if there is such a claim.
// current gives a file's content in the bundle, or nil if that is not at hand.
func Claims(ctx context.Context, source bundle.History, claims []report.Claim, current func(path string) []byte) error {
	open := map[string][]*report.Claim{}
	for i := range claims {
		for _, file := range filesMeantBy(&claims[i]) {
			open[file] = append(open[file], &claims[i])
		}
	}
	if len(open) == 0 {
		return nil
	}
	return source.Versions(ctx, slices.Sorted(maps.Keys(open)), func(v bundle.Version) bool {
		digests := map[string][]string{}
		var changes []string
		open[v.File] = slices.DeleteFunc(open[v.File], func(c *report.Claim) bool {
			if c.Earlier != nil {
				return true
			}
			if digests[c.Algorithm] == nil {
				digests[c.Algorithm] = digestsOf(digest.Algorithm(c.Algorithm), v.Content)
			}
			form := slices.Index(digests[c.Algorithm], c.Digest)
			if form < 0 {
				return false
			}
			if changes == nil {
				changes = changesBetween(v.File, v.Content, current(v.File))
			}
			earlier := earlierOf(v)
			earlier.Converted, earlier.Changes, c.Earlier = form > 0, changes, &earlier
			return true
		})
		return len(open[v.File]) > 0
	})
}

// filesMeantBy gives the paths whose earlier versions might match a changed or absent claim.
func filesMeantBy(c *report.Claim) []string {
	if c.Status != report.Changed && c.Status != report.Absent || !digest.Algorithm(c.Algorithm).Computed() {
		return nil
	}
	files := []string{c.Target, c.Namesake, c.Wanted}
	if c.Status == report.Absent && c.Name != "" && !path.IsAbs(c.Name) {
		files = append(files, path.Join(path.Dir(c.Source), c.Name), path.Clean(c.Name))
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool { return file == "" })
}

// digestsOf gives the digest of some content and then, for a text, its digests with LF and with CRLF.
func digestsOf(algorithm digest.Algorithm, content []byte) []string {
	plain := algorithm.New()
	plain.Write(content)
	digests := []string{digest.Hex(plain)}
	if !isText(content) {
		return digests
	}
	for _, newline := range [][]byte{[]byte("\n"), []byte("\r\n")} {
		converted := algorithm.New()
		for line := range bytes.Lines(content) {
			if body, isEnded := bytes.CutSuffix(line, []byte("\n")); isEnded {
				converted.Write(bytes.TrimSuffix(body, []byte("\r")))
				line = newline
			}
			converted.Write(line)
		}
		digests = append(digests, digest.Hex(converted))
	}
	return digests
}

func isText(content []byte) bool { return text.Is(content[:min(len(content), text.HeadSize)]) }
