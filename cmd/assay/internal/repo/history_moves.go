package repo

import (
	"bytes"
	"path"

	"github.com/go-git/go-git/v5/plumbing"
)

// removedFiles are those that one commit removed. A file that it added may have moved from one of them.
type removedFiles struct {
	byContent map[plumbing.Hash]removedFile
	byName    map[string][]removedFile
	all       []removedFile
}

type removedFile struct {
	path string
	id   plumbing.Hash
}

func (s *objectStore) removedBetween(parent, child *pastCommit) (*removedFiles, error) {
	const most = 100_000
	r := &removedFiles{byContent: map[plumbing.Hash]removedFile{}, byName: map[string][]removedFile{}}
	return r, treeComparison{s, func(string) bool { return len(r.all) < most }, func(at string, old, now plumbing.Hash) {
		if f := (removedFile{at, old}); now.IsZero() {
			r.byContent[old], r.byName[path.Base(at)], r.all = f, append(r.byName[path.Base(at)], f), append(r.all, f)
		}
	}}.compare("", parent.tree, child.tree)
}

// originOf finds where an added file moved from: a file with the same content, else
// the only one with the same name, else the one that has most of its lines.
func (s *objectStore) originOf(added string, id plumbing.Hash, removed *removedFiles) (origin removedFile, isFound bool) {
	const mostCompared = 16
	candidates := removed.byName[path.Base(added)]
	for _, f := range candidates {
		if f.id == id {
			return f, true
		}
	}
	if f, isSame := removed.byContent[id]; isSame {
		return f, true
	}
	if len(candidates) == 1 {
		return candidates[0], true
	} else if len(candidates) == 0 {
		candidates = removed.all
	}
	if len(candidates) == 0 || len(candidates) > mostCompared {
		return origin, false
	}
	content, err := s.read(id)
	if err != nil {
		return origin, false
	}
	best := 0.5
	for _, f := range candidates {
		if old, err := s.read(f.id); err == nil {
			if share := sharedLines(old, content); share > best {
				origin, isFound, best = f, true, share
			}
		}
	}
	return origin, isFound
}

// sharedLines gives the share of the longer text that is in lines of both. Only the start of a long text is compared.
func sharedLines(a, b []byte) float64 {
	const longest = 1 << 20
	a, b = a[:min(len(a), longest)], b[:min(len(b), longest)]
	unpaired, shared := map[string]int{}, 0
	for line := range bytes.Lines(a) {
		unpaired[string(bytes.TrimSpace(line))]++
	}
	for line := range bytes.Lines(b) {
		if key := string(bytes.TrimSpace(line)); unpaired[key] > 0 {
			unpaired[key]--
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}
