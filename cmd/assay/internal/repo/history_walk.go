package repo

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/assay-verify/assay/core/bundle"
)

const mostCommits = 100_000

var (
	errCommitsSpent = errors.New("the search of history stopped at its limit of 100,000 commits")
	errShallowClone = errors.New("earlier history is missing, because this is a shallow clone; git fetch --unshallow gets it")
)

// A historyWalk goes back through the commits, newest first, and visits each version of a file that a commit
// replaced or removed.
type historyWalk struct {
	objects *objectStore
	visit   func(bundle.Version) bool
	// wanted holds the bundle's paths of which more versions are wanted.
	wanted map[string]bool
	// followed leads from a path in the repository to the bundle's paths that it is, or was moved to.
	followed map[string][]string
	// folders holds those on the way to a followed path, each with its final slash.
	folders map[string]bool
	// missing lists, by folder, the paths that were asked for and that the newest commit lacks.
	missing map[string][]string
	offered map[versionOf]bool
	// merged holds the versions that a merge replaced with another parent's. Usually
	// a commit on that other branch ended them too, and is the better one to name.
	merged []endedVersion
	// gap is the first reason that some history was passed over.
	gap error
}

type versionOf struct {
	file string
	id   plumbing.Hash
}

// An endedVersion is a version of a file that was later replaced: a blob at a path in a commit. The child commit,
// which is nil for the working copy, has other content there.
type endedVersion struct {
	path          string
	id            plumbing.Hash
	commit, child *pastCommit
}

func newHistoryWalk(objects *objectStore, prefix string, files []string, visit func(bundle.Version) bool) *historyWalk {
	w := &historyWalk{objects: objects, visit: visit, wanted: map[string]bool{}, followed: map[string][]string{}, folders: map[string]bool{}, offered: map[versionOf]bool{}}
	for _, file := range files {
		if at := path.Join(prefix, file); fs.ValidPath(at) {
			w.wanted[file] = true
			w.follow(at, file)
		}
	}
	return w
}

func (w *historyWalk) follow(at, file string) {
	if !slices.Contains(w.followed[at], file) {
		w.followed[at] = append(w.followed[at], file)
	}
	for i := range len(at) {
		if at[i] == '/' {
			w.folders[at[:i+1]] = true
		}
	}
}

// differences calls found for each followed path that differs between two trees.
func (w *historyWalk) differences(oldTree, newTree plumbing.Hash, found func(at string, old, now plumbing.Hash)) error {
	return treeComparison{w.objects, func(folder string) bool { return w.folders[folder] }, func(at string, old, now plumbing.Hash) {
		if slices.ContainsFunc(w.followed[at], func(file string) bool { return w.wanted[file] }) {
			found(at, old, now)
		}
	}}.compare("", oldTree, newTree)
}

// start offers the versions that an uncommitted edit ended.
func (w *historyWalk) start(tip *pastCommit, isCurrent func(at string, id plumbing.Hash) bool) error {
	isCommitted := map[string]bool{}
	err := w.differences(tip.tree, plumbing.ZeroHash, func(at string, id, _ plumbing.Hash) {
		if isCommitted[at] = true; !isCurrent(at, id) {
			w.offer(endedVersion{at, id, tip, nil})
		}
		for _, file := range w.followed[at] {
			w.offered[versionOf{file, id}] = true
		}
	})
	w.missing = map[string][]string{}
	for at := range w.followed {
		if folder, _ := path.Split(at); !isCommitted[at] {
			w.missing[folder] = append(w.missing[folder], at)
		}
	}
	return err
}

func (w *historyWalk) run(ctx context.Context, tip *pastCommit, shallow []plumbing.Hash) (err error) {
	queue, known := []*pastCommit{tip}, map[plumbing.Hash]*pastCommit{tip.id: tip}
	for len(queue) > 0 && len(w.wanted) > 0 && err == nil {
		commit := queue[len(queue)-1]
		if queue = queue[:len(queue)-1]; slices.Contains(shallow, commit.id) {
			w.gap = cmp.Or(w.gap, errShallowClone)
			continue
		}
		parents := make([]*pastCommit, len(commit.parents))
		for i, id := range commit.parents {
			if known[id] == nil {
				if known[id], err = w.objects.readCommit(id); err != nil {
					break
				}
				at, _ := slices.BinarySearchFunc(queue, known[id].time, func(c *pastCommit, time int64) int { return cmp.Compare(c.time, time) })
				queue = slices.Insert(queue, at, known[id])
			}
			parents[i] = known[id]
		}
		if err == nil {
			err = cmp.Or(w.step(commit, parents), ctx.Err())
		}
		if err == nil && len(known) > mostCommits {
			err = errCommitsSpent
		}
	}
	for _, v := range w.merged {
		w.offer(v)
	}
	if len(w.wanted) == 0 && errors.Is(w.gap, errShallowClone) {
		return nil
	}
	return cmp.Or(err, w.gap)
}

// step offers the versions that one commit ended, and follows the files that it moved.
func (w *historyWalk) step(commit *pastCommit, parents []*pastCommit) error {
	type change struct {
		endedVersion
		now plumbing.Hash
	}
	var changes []change
	differing := map[string]int{}
	for _, parent := range parents {
		err := w.differences(parent.tree, commit.tree, func(at string, old, now plumbing.Hash) {
			changes = append(changes, change{endedVersion{at, old, parent, commit}, now})
			differing[at]++
		})
		if err != nil {
			return err
		}
	}
	removed := map[*pastCommit]*removedFiles{}
	for _, c := range changes {
		switch isOwn := differing[c.path] == len(parents); {
		case !c.id.IsZero() && isOwn:
			w.offer(c.endedVersion)
		case !c.id.IsZero() && len(w.merged) < mostCommits:
			w.merged = append(w.merged, c.endedVersion)
		case c.id.IsZero() && isOwn:
			if removed[c.commit] == nil {
				var err error
				if removed[c.commit], err = w.objects.removedBetween(c.commit, commit); err != nil {
					return err
				}
			}
			if origin, isMoved := w.objects.originOf(c.path, c.now, removed[c.commit]); isMoved {
				w.followMove(origin.path, c.path)
				w.offer(endedVersion{origin.path, origin.id, c.commit, commit})
			}
		}
	}
	return nil
}

// followMove follows a file to its earlier path. If its folder moved, the files
// that were removed from that folder before the move are looked for there too.
func (w *historyWalk) followMove(from, to string) {
	for _, file := range w.followed[to] {
		w.follow(from, file)
	}
	oldFolder, oldName := path.Split(from)
	newFolder, newName := path.Split(to)
	if oldName != newName {
		return
	}
	for _, at := range w.missing[newFolder] {
		for _, file := range w.followed[at] {
			w.follow(oldFolder+path.Base(at), file)
		}
	}
}

func (w *historyWalk) offer(v endedVersion) {
	for _, file := range w.followed[v.path] {
		if !w.wanted[file] || w.offered[versionOf{file, v.id}] {
			continue
		}
		w.offered[versionOf{file, v.id}] = true
		content, err := w.objects.read(v.id)
		if err != nil {
			w.gap = cmp.Or(w.gap, err)
			continue
		}
		version := bundle.Version{File: file, Commit: v.commit.id.String(), Path: v.path, Content: content}
		if v.child != nil {
			version.ChangedIn, version.Subject = v.child.id.String(), v.child.subject
		}
		if !w.visit(version) {
			delete(w.wanted, file)
		}
	}
}
