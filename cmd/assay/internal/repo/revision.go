package repo

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"
)

// plainRevision is the syntax that is read. go-git passes over the rest, such as @{1}, and would give another commit than git does.
var plainRevision = regexp.MustCompile(`^([^~^:{}]+)((?:[~^][0-9]*)*)$`)

func (r *Repository) commitAt(revision string) (*object.Commit, error) {
	parts := plainRevision.FindStringSubmatch(revision)
	if parts == nil {
		return nil, fmt.Errorf("the revision %q is not understood; give a branch, a tag or a commit, with ~ and ^ if needed", revision)
	}
	switch starts := r.objectsNamed(parts[1]); len(starts) {
	case 0:
		return nil, fmt.Errorf("the repository has no revision %q; if it is a shallow clone, fetch more of it", revision)
	case 1:
		hash, err := r.git.ResolveRevision(plumbing.Revision(starts[0].String() + parts[2]))
		if err != nil {
			return nil, fmt.Errorf("the repository has no commit at %q; if it is a shallow clone, fetch more of it", revision)
		}
		return r.git.CommitObject(*hash)
	}
	return nil, fmt.Errorf("several commits start with %s; give more digits", parts[1])
}

// objectsNamed prefers a branch or tag to a commit that starts with the same digits, as git does.
func (r *Repository) objectsNamed(name string) []plumbing.Hash {
	if plumbing.IsHash(name) {
		return []plumbing.Hash{plumbing.NewHash(name)}
	}
	if name == "@" {
		name = "HEAD"
	}
	for _, rule := range plumbing.RefRevParseRules {
		if ref, err := r.git.Reference(plumbing.ReferenceName(fmt.Sprintf(rule, name)), true); err == nil && !ref.Hash().IsZero() {
			return []plumbing.Hash{ref.Hash()}
		}
	}
	const fewestDigits = 4
	start, err := hex.DecodeString(name[:len(name)&^1])
	storage, isOnDisk := r.git.Storer.(*filesystem.Storage)
	if err != nil || len(name) < fewestDigits || !isOnDisk {
		return nil
	}
	hashes, _ := storage.HashesWithPrefix(start) // where the objects cannot be listed, none is found
	plumbing.HashesSort(hashes)
	return slices.DeleteFunc(slices.Compact(hashes), func(hash plumbing.Hash) bool {
		_, err := r.git.CommitObject(hash)
		return err != nil || !strings.HasPrefix(hash.String(), strings.ToLower(name))
	})
}
