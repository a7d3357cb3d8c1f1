package find

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// A record is neighbouring lines of "key: value" or "key = value", or one line of key=value pairs.
type record struct {
	// claims holds the claims of one run of such lines, by line number. end is the index of the first line after the run.
	claims map[int][]claim.Claim
	// named holds the groups in which some claim names a file. The other claims of such a group are about files too.
	named map[int]bool
	end   int
}

type pair struct {
	key, value string
	// item says that the line starts an item of a list, and column is where its key starts.
	item   bool
	column int
}

var (
	pairPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^(\\s*(?:[-*] +)?)(`[^`]+`|\"[^\"]+\"|[\\pL\\pN*_][\\pL\\pN*_./\\\\ -]{0,80}?)\\s*[:=](?:\\*\\*)?\\s*")
	})
	inlinePairPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\w.-]+) ?= ?("[^"]*"|'[^']*'|[^\s,;)}]+)`)
	})
)

func parsePair(line string) (pair, bool) {
	const longest = 2048
	if len(line) > longest {
		return pair{}, false
	}
	m := pairPattern().FindStringSubmatch(line)
	if m == nil {
		return pair{}, false
	}
	// The value is left out of the pattern, which is slow over long text.
	value := strings.TrimRight(line[len(m[0]):], " \t\n\f\r")
	if strings.HasSuffix(value, ",") || strings.HasSuffix(value, ";") {
		value = value[:len(value)-1]
	}
	value, _, _ = strings.Cut(strings.Replace(value, " ;", " #", 1), " #")
	return pair{key: plainValue(strings.Trim(m[2], "*")), value: plainValue(value), item: strings.TrimSpace(m[1]) != "", column: len(m[1])}, true
}

// readRecord reads line i if the record around it names a file. Otherwise it returns 0, and the line is read as a sentence.
func (p *prose) readRecord(i int) int {
	var claims []claim.Claim
	if own, ok := parsePair(p.lines[i]); ok && isDigestValue(own.value) {
		if i >= p.record.end {
			p.record = p.parseRun(i)
		}
		claims = p.record.claims[p.lineNumber(i)]
	} else {
		claims = p.parseInline(i)
	}
	if !slices.ContainsFunc(claims, func(c claim.Claim) bool {
		return c.Tie > claim.Hinted || hasExtension(c.Name) || p.record.named[c.Group]
	}) {
		return 0
	}
	for _, c := range claims {
		p.doc.Add(c)
	}
	return 1
}

func isDigestValue(value string) bool {
	_, _, ok := cutDigest(value)
	return ok
}

// parseRun reads the run of pairs around line i. A repeated key starts the next record.
func (p *prose) parseRun(i int) record {
	// A run is held whole while it is read, so a very long one is cut between two records.
	const mostAbove, mostBelow = 32, 50_000
	first := i
	for ; first > max(p.record.end, i-mostAbove); first-- {
		if _, ok := parsePair(p.lines[first-1]); !ok && !p.isFiller(first-1) {
			break
		}
	}
	var builder tree.Builder
	builder.Object("")
	section := p.sectionAbove(first)
	if !isFileKey(section) {
		builder.Array(strings.ReplaceAll(section, ".", " "))
	}
	builder.Object(section)
	end, seen, previous := first, map[string]bool{}, pair{item: true}
	for ; end < len(p.lines) && !p.doc.stopped(); end++ {
		next, ok := parsePair(p.lines[end])
		if !ok && p.isFiller(end) {
			continue
		} else if !ok {
			break
		}
		if seen[next.key] || next.item && !previous.item || next.column < previous.column {
			if end-i > mostBelow {
				break
			}
			builder.Close()
			builder.Object("")
			clear(seen)
		}
		seen[next.key], previous = true, next
		builder.String(next.key, next.value, end-first+1)
	}
	run := record{claims: map[int][]claim.Claim{}, named: map[int]bool{}, end: end}
	for _, c := range p.claimsOf(&builder, first) {
		run.claims[c.Line], run.named[c.Group] = append(run.claims[c.Line], c), run.named[c.Group] || c.Tie >= claim.Stated
	}
	return run
}

// isFiller reports whether line i is a comment, or in a file of settings a blank, in the midst of a record.
func (p *prose) isFiller(i int) bool {
	if strings.TrimSpace(p.lines[i]) == "" {
		return resemblesSettings(p.src)
	}
	return !p.src.IsMarkdown() && isComment(p.lines[i]) && !digest.Contains(p.lines[i]) && strings.ContainsAny(p.lines[i][:1], "#;")
}

func resemblesSettings(head *syntax.Source) bool {
	return slices.Contains([]string{".ini", ".cfg", ".conf", ".env", ".properties"}, head.Extension())
}

// sectionAbove gives the name in a [section] line above line i, or "".
func (p *prose) sectionAbove(i int) string {
	if i > 0 && strings.HasPrefix(p.lines[i-1], "[") && strings.HasSuffix(p.lines[i-1], "]") {
		return strings.Trim(p.lines[i-1], `[]"`)
	}
	return ""
}

// parseInline reads a line such as "wrote path=a.json sha256=DIGEST".
func (p *prose) parseInline(i int) []claim.Claim {
	const mostPairs = 64
	if strings.Count(p.lines[i], "=") < 2 || strings.Count(p.lines[i], "=") > mostPairs {
		return nil
	}
	var builder tree.Builder
	builder.Object("")
	for _, m := range inlinePairPattern().FindAllStringSubmatch(p.lines[i], -1) {
		builder.String(m[1], plainValue(m[2]), 1)
	}
	return p.claimsOf(&builder, i)
}

// claimsOf gives the claims of a tree that was built from line first on.
func (p *prose) claimsOf(builder *tree.Builder, first int) []claim.Claim {
	found := p.doc.fresh()
	found.groups, found.mostClaims = p.doc.groups, math.MaxInt // not all of these are kept, so they do not count yet
	root, _ := builder.Finish(p.doc.ctx, p.src.Nesting+3)      // three levels cannot be too deep
	p.walker(&found).walk(root)
	p.doc.groups = found.groups
	claims := found.Finish().Claims
	for i := range claims {
		claims[i].Line += p.lineNumber(first) - 1
	}
	return claims
}
