package transcript

import (
	"regexp"
	"slices"
	"strings"
)

const elision = "…"

func matches(shown, printed []string) bool {
	var pattern strings.Builder
	for _, line := range shown {
		if line == elision {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), elision, ".*") + `\n`)
		}
	}
	// The last, empty element ends each line with a newline.
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(strings.Join(append(slices.Clip(printed), ""), "\n"))
}

// elideLike returns the printed lines, with those parts left out that were left out of the lines shown before.
// It finds the two lines that are most alike, and treats what is above them and what is below them in the same way.
func elideLike(shown, printed []string) []string {
	if matches(shown, printed) {
		return shown
	}
	if s, p, ok := mostAlike(shown, printed); ok {
		return slices.Concat(
			elideLike(shown[:s], printed[:p]),
			[]string{elideLineLike(shown[s], printed[p])},
			elideLike(shown[s+1:], printed[p+1:]),
		)
	}
	// Nothing is recognised, so as many lines are shown above the first elision and below the last as before.
	above, below := len(shown), 0
	if first := slices.Index(shown, elision); first >= 0 {
		for above = first; shown[len(shown)-1-below] != elision; {
			below++
		}
		// Lines between two elisions were picked to show something. They stay, and fail until someone picks others.
		if slices.ContainsFunc(shown[above:len(shown)-below], func(line string) bool { return line != elision }) {
			return shown
		}
		if above+below < len(printed) {
			return slices.Concat(
				elideEachLike(shown[:above], printed[:above]),
				[]string{elision},
				elideEachLike(shown[len(shown)-below:], printed[len(printed)-below:]),
			)
		}
	}
	return elideEachLike(shown[:above], printed)
}

func elideEachLike(shown, printed []string) []string {
	lines := slices.Clone(printed)
	for i := range min(len(shown), len(printed)) {
		lines[i] = elideLineLike(shown[i], printed[i])
	}
	return lines
}

// mostAlike returns the indexes of the first pair of lines that are most alike, if any two share a third of their words.
func mostAlike(shown, printed []string) (s, p int, ok bool) {
	best := 0.3
	for i, before := range shown {
		for j, after := range printed {
			if score := likeness(before, after); score > best {
				s, p, ok, best = i, j, true, score
			}
		}
	}
	return s, p, ok
}

// likeness is 1 for a line that still fits, and otherwise the share of words that the two have in common.
func likeness(shown, printed string) float64 {
	before, after := strings.Fields(strings.ReplaceAll(shown, elision, " ")), strings.Fields(printed)
	if len(before) == 0 {
		return 0
	}
	if matches([]string{shown}, []string{printed}) {
		return 1
	}
	shared := 0
	for _, word := range before {
		if slices.Contains(after, word) {
			shared++
		}
	}
	if strings.Contains(shown, elision) {
		return float64(shared) / float64(len(before)+1)
	}
	return float64(2*shared) / float64(len(before)+len(after)+1)
}

// elideLineLike returns the printed line, cut where the shown one was cut.
func elideLineLike(shown, printed string) string {
	pieces := strings.Split(shown, elision)
	if len(pieces) == 1 {
		return printed
	}
	if matches([]string{shown}, []string{printed}) {
		return shown
	}
	head := headLike(pieces[0], printed)
	rest, kept := printed[len(head):], []string{head}
	if rest == "" {
		return printed
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if _, after, found := strings.Cut(rest, piece); found {
			rest, kept = after, append(kept, piece)
		}
	}
	tail := pieces[len(pieces)-1]
	if !strings.HasSuffix(rest, tail) {
		tail = ""
	}
	return strings.Join(append(kept, tail), elision)
}

var (
	lastWord    = regexp.MustCompile(`\S+\s*$`)
	shortDigest = regexp.MustCompile(`\b[0-9a-f]{6,}$`)
	digest      = regexp.MustCompile(`\b[0-9a-f]{12,}\b`)
)

// headLike returns the start of the printed line that corresponds to head, which stood before an elision.
func headLike(head, printed string) string {
	if strings.HasPrefix(printed, head) {
		return head
	}
	if short, at := shortDigest.FindString(head), digest.FindStringIndex(printed); short != "" && at != nil {
		return printed[:min(at[0]+len(short), at[1])]
	}
	if word := lastWord.FindString(head); word != "" && strings.Count(printed, word) == 1 {
		return printed[:strings.Index(printed, word)+len(word)]
	}
	if len(head) < len(printed) {
		if space := strings.IndexByte(printed[len(head)-1:], ' '); space >= 0 {
			return printed[:len(head)+space]
		}
	}
	return printed
}
