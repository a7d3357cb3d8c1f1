package unpack

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/policy"
)

func layoutOf(t *testing.T, in bundle.Input) []Entry {
	t.Helper()
	b, err := Open(in, policy.Limits{}.WithDefaults(), 1, nil)
	if err == nil {
		err = b.Each(t.Context(), func(Member) bool { return false }, func() Visitor { return Visitor{} })
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.Layout(func(index int) bool { return path.Base(b.listing[index].Path) == ".DS_Store" })
}

// tarOfEmpty packs files that have no bytes.
func tarOfEmpty(t *testing.T, files []bundle.File) bundle.Input {
	t.Helper()
	glue, err := TarGlue(files)
	if err != nil {
		t.Fatal(err)
	}
	return bundle.Input{Files: []bundle.File{InMemory("a.tar", bytes.Join(glue, nil))}, Loose: true}
}

func TestLinksAreResolvedAlikeInAFolderAndItsTar(t *testing.T) {
	var files []bundle.File
	for _, name := range []string{"a", "runs/1/deep/r", "runs/1/a", ".git/config", ".DS_Store"} {
		files = append(files, InMemory(name, nil))
	}
	want := []Entry{{Path: "a"}, {Path: "runs/1/deep/r", Content: 1}, {Path: "runs/1/a", Content: 2}, {Path: ".git/config", Content: 3}, {Path: ".DS_Store", Content: 4}}
	for _, c := range []struct {
		name, target string
		content      int
		// offered says that the system would find a regular file.
		offered bool
	}{
		{"plain", "./runs//1/deep/r", 1, true},
		{"best", "runs/1/deep", -1, false},
		{"through", "best/r", 1, true},
		{"above", "best/../a", 2, true},
		{"runs/1/deep/back", "../../../above", 2, true},
		{"missing", "nothing/../a", -1, false},
		{"slash", "a/", -1, false},
		{"part", "runs/1/de/r", -1, false},
		{"loop", "loop/a", -1, false},
		{"absolute", "/a", -1, false},
		{"out", "../bundle/a", -1, false},
		{"git", ".git/config", -1, true},
		{"via-git", ".git/../a", -1, true},
		{"litter", ".DS_Store", -1, true},
		{"runs/.git", "1", -1, false},
		{"via-link", "runs/.git/a", 2, true},
	} {
		link := bundle.File{Path: c.name}
		if c.offered {
			link = InMemory(c.name, nil)
		}
		link.Link = c.target
		files, want = append(files, link), append(want, Entry{Path: c.name, Content: c.content, Link: c.target})
	}
	files = append(files, bundle.File{Path: "pipe", Special: true}, bundle.File{Path: ".git/pipe", Special: true}, bundle.File{Path: ".git/link", Link: "../a"})
	want = append(want, Entry{Path: "pipe", Content: -1, Special: true})
	for _, in := range []bundle.Input{{Files: files}, tarOfEmpty(t, files)} {
		if got := layoutOf(t, in); !slices.Equal(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	}
}

func TestALongChainOfLinksEndsAtTheSystemsLimit(t *testing.T) {
	const length = 20_000
	var files []bundle.File
	for i := length; i > 0; i-- {
		files = append(files, bundle.File{Path: fmt.Sprint(i), Link: strings.Repeat("./", 40) + fmt.Sprint(i-1)})
	}
	entries := layoutOf(t, tarOfEmpty(t, append(files, InMemory("0", nil))))
	if first := slices.IndexFunc(entries, func(e Entry) bool { return e.Content >= 0 }); first != length-maxHops {
		t.Errorf("the first link with content is %d hops from the file", length-first)
	}
}
