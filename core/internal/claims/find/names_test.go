package find

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNameSpansAreThoseOfTheirPattern(t *testing.T) {
	pattern := regexp.MustCompile(`\[[^\]]*\]\((<[^>]*>|[^)\s]*)\)` + "|`[^`\n]+`|\"[^\"\n]+\"|[^\\s`\"'*()<>\\[\\]{}|,;=]+")
	pieces := rapid.SampledFrom([]string{"[", "]", "](", "[a](", "(", ")", "<", ">", ">)", "`", `"`, " ", "\n", "a.b", "é", "\xff", "="})
	rapid.Check(t, func(t *rapid.T) {
		passage := strings.Join(rapid.SliceOfN(pieces, 20, 200).Draw(t, "pieces"), "")
		var got [][]int
		for start, end := range nameSpans(passage) {
			got = append(got, []int{start, end})
		}
		if want := pattern.FindAllStringIndex(passage, -1); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q: got %v, want %v", passage, got, want)
		}
	})
}
