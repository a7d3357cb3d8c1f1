package stated

import (
	"net/url"
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// pathsIn returns the local links of a passage, and its words that could be a data file, a folder or the prefix of some
// file names.
func pathsIn(passage writeup.Passage) (paths []string) {
	for _, span := range passage {
		if span.Link != "" {
			if link, err := url.Parse(span.Link); err == nil && link.Host == "" && link.Scheme == "" && link.Path != "" {
				paths = append(paths, link.Path)
			}
		}
		if !strings.Contains(span.Text, ".") && span.Style&writeup.Literal == 0 {
			continue
		}
		for word := range strings.FieldsSeq(span.Text) {
			if span.Style&writeup.Literal == 0 && !strings.Contains(word, ".") {
				continue
			}
			word = strings.TrimRight(strings.TrimLeft(word, `(["'`), `)],;:."'`)
			if IsDataFile(word) || span.Style&writeup.Literal != 0 && strings.ContainsAny(word, "/_-") {
				paths = append(paths, word)
			}
		}
	}
	return paths
}

// IsDataFile reports whether a path has the extension of a data file.
func IsDataFile(name string) bool { return dataEndings[path.Ext(name)] }

var dataEndings = words.SetOf(`.json .jsonl .ndjson .csv .tsv .yaml .yml .toml .txt .log .out`)
