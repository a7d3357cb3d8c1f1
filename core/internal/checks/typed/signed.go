package typed

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/pyjson"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// signedClaims finds the claims in the signed members of a document, and gives the digest of those members.
//
// Such a signature is over the values, so anyone can reorder the keys or spell a string with
// other escapes. The claims are therefore looked for in a form that depends on the values alone.
func signedClaims(members []tree.Node, nesting int) ([]claim.Claim, string) {
	var form canonicalForm
	form.object(members)
	claims := find.InText(syntax.Parse("signed.json", string(form.text), nesting), len(form.text)).Claims
	for i := range claims {
		claims[i].Line = form.values[max(claims[i].Line-2, 0)].Line()
	}
	return claims, digest.Sum(form.text)
}

// A canonicalForm is JSON with sorted keys and one value on each line, from the second line on.
type canonicalForm struct {
	text []byte
	// values holds the original of each line's value.
	values []tree.Node
}

func (f *canonicalForm) object(members []tree.Node) {
	slices.SortStableFunc(members, func(a, b tree.Node) int { return strings.Compare(a.Key(), b.Key()) })
	f.list('{', members, '}')
}

func (f *canonicalForm) list(opener byte, values []tree.Node, closer byte) {
	f.text = append(f.text, opener)
	for i, value := range values {
		if i > 0 {
			f.text = append(f.text, ',')
		}
		f.text, f.values = append(f.text, '\n'), append(f.values, value)
		if opener == '{' {
			key, _ := json.Marshal(value.Key()) // a string always encodes
			f.text = append(append(f.text, key...), ':')
		}
		switch value.Kind() {
		case tree.Object:
			f.object(slices.Collect(value.Children()))
		case tree.Array:
			f.list('[', slices.Collect(value.Children()), ']')
		default:
			f.text = pyjson.Style{Unicode: true}.Append(f.text, value)
		}
	}
	f.text = append(f.text, closer)
}
