package repository_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^ *```.*?^ *```+$")
	codeSpan     = regexp.MustCompile("`[^`\n]*`")
	relativeLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#{1,6} +(.*?) *$`)
	linkTarget   = regexp.MustCompile(`\]\([^)]*\)`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pM\pN_ -]`)
	makeTarget   = regexp.MustCompile("(?m)(?:^|`)make ([a-z][a-z0-9-]*)")
)

// manual returns the text of each page by its path in the repository.
func manual(t *testing.T) map[string]string {
	repository, pages := os.DirFS("../.."), map[string]string{}
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		names, _ := fs.Glob(repository, pattern)
		if len(names) == 0 {
			t.Fatalf("no page matches %s", pattern)
		}
		for _, name := range names {
			text, err := fs.ReadFile(repository, name)
			if err != nil {
				t.Fatal(err)
			}
			pages[name] = string(text)
		}
	}
	return pages
}

// anchors returns the names that GitHub gives to a page's headings: the text in lower case, without punctuation, with a
// hyphen for each space, and with a number if an earlier heading has the same name.
func anchors(page string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		text := notInAnchor.ReplaceAllString(linkTarget.ReplaceAllString(found[1], ""), "")
		plain := strings.ReplaceAll(strings.ToLower(text), " ", "-")
		name := plain
		for n := 1; slices.Contains(names, name); n++ {
			name = fmt.Sprint(plain, "-", n)
		}
		names = append(names, name)
	}
	return names
}

func TestAnchorsAreNamedAsOnGitHub(t *testing.T) {
	got := anchors("# What's `--only` for?\n```sh\n# a comment\n```\n## Limits\n### Limits\n## [Größe](a.md) & a_b.c\n")
	if want := []string{"whats---only-for", "limits", "limits-1", "größe--a_bc"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	pages, linked := manual(t), map[string]bool{"README.md": true}
	for name, page := range pages {
		prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(page, ""), "")
		for _, link := range relativeLink.FindAllStringSubmatch(prose, -1) {
			target := name
			if link[1] != "" {
				target = path.Join(path.Dir(name), link[1])
				linked[target] = true
			}
			if _, err := os.Stat("../../" + target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, target)
			} else if link[2] != "" && !slices.Contains(anchors(pages[target]), link[2]) {
				t.Errorf("%s links to #%s, which is no heading of %s", name, link[2], target)
			}
		}
	}
	for name := range pages {
		if !linked[name] {
			t.Errorf("no page links to %s", name)
		}
	}
}

func TestEveryMakeTargetOfTheManualExists(t *testing.T) {
	// This prints the rules and runs none. Its exit code only says that the default target is out of date.
	rules, _ := exec.Command("make", "-C", "../..", "--print-data-base", "--question").Output()
	for name, page := range manual(t) {
		for _, target := range makeTarget.FindAllStringSubmatch(codeOf(page), -1) {
			if !strings.Contains(string(rules), "\n"+target[1]+":") {
				t.Errorf("%s says make %s, which the Makefile does not have", name, target[1])
			}
		}
	}
}

// codeOf returns a page's code blocks and code spans, since a line of prose can start with "make" too.
func codeOf(page string) string {
	return strings.Join(append(codeBlock.FindAllString(page, -1), codeSpan.FindAllString(page, -1)...), "\n")
}
