// Package wording adapts the core's messages to the page. Where a message names a flag of the
// command, the page names the button or the policy field instead. Saved reports are not reworded.
package wording

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"
)

var plain = strings.NewReplacer(phrases...)

// Page rewords what is said about one report.
type Page struct{ replacer *strings.Replacer }

// For returns the Page for a report, which may be nil. It never rewords a file name, even one that contains a phrase.
func For(r *core.Report) Page {
	if r == nil {
		return Page{plain}
	}
	var kept []string
	keep := func(name string) {
		if strings.Contains(name, " ") && plain.Replace(name) != name {
			kept = append(kept, name, name, path.Base(name), path.Base(name))
		}
	}
	for _, f := range r.Files {
		keep(f.Path)
	}
	for _, c := range r.Claims {
		keep(c.Name)
	}
	return Page{strings.NewReplacer(append(kept, phrases...)...)}
}

// Text rewords a message.
func (p Page) Text(message string) string {
	if m := signerFlags.FindStringSubmatchIndex(message); m != nil {
		fields := "use " + trustOne + " with the identity " + unquoted(message[m[2]:m[3]])
		if issuer := unquoted(message[m[4]:m[5]]); m[6] < 0 {
			fields += " and the issuer " + issuer
		} else {
			fields += ", the issuer " + issuer + " and the repository " + unquoted(message[m[6]:m[7]])
		}
		return p.replacer.Replace(message[:m[0]]) + fields + p.Text(message[m[1]:])
	}
	return p.replacer.Replace(message)
}

func unquoted(word string) string {
	if !strings.HasPrefix(word, "'") {
		return word
	}
	return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
}

// prose names the fields of a reply that hold the core's sentences. The others hold paths, files' text and IDs.
var prose = []string{"headline", "meaning", "message", "notes", "remedy", "standing", "title", "limits"}

// JSON encodes a reply with its prose reworded. It works on a copy, since a reply shares memory with the report.
func (p Page) JSON(reply any) (string, error) {
	encoded, err := json.Marshal(reply)
	if err != nil {
		return "", err
	}
	var copied any
	if err := json.Unmarshal(encoded, &copied); err != nil {
		return "", err
	}
	encoded, err = json.Marshal(p.reworded("", copied))
	return string(encoded), err
}

func (p Page) reworded(field string, value any) any {
	switch v := value.(type) {
	case map[string]any:
		for name, inner := range v {
			v[name] = p.reworded(name, inner)
		}
	case []any:
		for i, inner := range v {
			v[i] = p.reworded(field, inner)
		}
	case string:
		if slices.Contains(prose, field) {
			return p.Text(v)
		}
	}
	return value
}
