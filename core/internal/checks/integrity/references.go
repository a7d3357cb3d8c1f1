package integrity

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

// dataExtensions mark evidence, as against source code and the other pages of a manual.
var dataExtensions = words.SetOf(`.json .jsonl .ndjson .log .csv .tsv .txt .parquet .png .jpg .jpeg .svg .pdf .wav .mp4 .gz .zip`)

func isData(name string) bool { return dataExtensions[strings.ToLower(path.Ext(name))] }

// namedFiles are the files that a JSON document names as its evidence.
type namedFiles []link

var evidenceKeys = words.SetOf(`evidence artifact artifacts`)

func scanReferences(s *check.Scan) {
	scanLinks(s)
	if typed.IsTyped(*s.Facts) { // a format's own checks know what it names
		return
	}
	for node := range s.Root.All() {
		if raw := node.Raw(); node.Kind() != tree.String || len(raw) > 300 || strings.LastIndexByte(raw, '.') < len(raw)-len(`.parquet"`) {
			continue
		}
		name := strings.ReplaceAll(node.Text(), `\`, "/")
		if isData(name) && !strings.ContainsAny(name, " *{<$") && !strings.Contains(name, "://") && evidenceKeys.HasAny(words.Of(cmp.Or(node.Key(), node.Parent().Key()))) {
			evidence.Update(s.Facts, func(named *namedFiles) {
				*named = append(*named, link{node.Line(), strings.Clone(name)})
			})
		}
	}
}

// reportReferences reports, once for each document, the data files that it refers to and that have a fault.
func reportReferences(p *check.Pass, fault, faults string, hasFault func(target *evidence.File) bool) {
	baseNames := sync.OnceValue(func() map[string]bool {
		names := make(map[string]bool, len(p.Files))
		for _, f := range p.Files {
			names[path.Base(f.Path)] = true
		}
		return names
	})
	for _, file := range p.Files {
		var links []link
		if linked := evidence.Fact[linkedFiles](file); linked != nil {
			links = *linked
		}
		named := evidence.Fact[namedFiles](file)
		if named != nil {
			links = *named
		}
		if len(links) == 0 {
			continue
		}
		seen := map[string]bool{}
		for _, c := range file.Claims { // a file that has a claim is reported through that claim instead
			seen[path.Base(strings.ReplaceAll(c.Name, `\`, "/"))] = true
		}
		var names []string
		line := 0
		for _, link := range links {
			if !isData(link.path) || seen[link.path] || seen[path.Base(link.path)] {
				continue
			}
			p.Examined()
			seen[link.path] = true
			target := p.Find(file, strings.TrimPrefix(link.path, "/"))
			// A name that a program wrote may be relative to another folder. If some file has that base name, it is unclear
			// which is meant, so nothing is reported.
			if target == nil && named != nil && baseNames()[path.Base(link.path)] {
				continue
			}
			if target != file && hasFault(target) {
				names, line = append(names, path.Base(link.path)), cmp.Or(line, link.line)
			}
		}
		if len(names) > 0 {
			p.Reportf(file, check.Line(line, names), "it refers to %s, %s", phrase.List(names, 2), phrase.Agree(len(names), fault, faults))
		}
	}
}

var missingReference = &check.Check{
	ID:       "missing-reference",
	Severity: report.Warning,
	Title:    "Documents that refer to data which is not here",
	Remedy:   "Add those files, or ask the author for them.",
	Doc: `A Markdown link, or a JSON field with "evidence" or "artifact" in its key, points to a data file that is not in the
bundle. Statements based on that file cannot be checked. Badges and links to source code or other pages are ignored. A missing
file whose checksum the document states is reported as absent instead.`,
	Scan: scanReferences,
	Run: func(p *check.Pass) {
		reportReferences(p, "which is not here", "which are not here", func(target *evidence.File) bool { return target == nil })
	},
}

var unvouchedReference = &check.Check{
	ID:       "unvouched-reference",
	Severity: report.Note,
	Title:    "Documents that rely on data which has no checksum",
	Remedy:   "Of the files without a checksum, these matter most. Ask the author for their checksums first.",
	Doc: `A Markdown link, or a JSON field with "evidence" or "artifact" in its key, points to a data file that is here, but that
has no checksum or signature. The file may have been edited since the document was written.`,
	Run: func(p *check.Pass) {
		vouches := make([]bool, len(p.Files))
		for _, c := range p.Claims {
			vouches[c.Source.Index()] = vouches[c.Source.Index()] || c.Target != nil && c.Tie == claim.Listed
		}
		reportReferences(p, "which no checksum covers", "which no checksum covers", func(target *evidence.File) bool {
			return target != nil && !p.HasDigest(target) && !vouches[target.Index()]
		})
	},
}
