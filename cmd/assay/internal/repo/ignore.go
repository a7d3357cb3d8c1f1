package repo

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/storage/filesystem"
)

// An ignoreRule is a line of a .gitignore, as a glob that starts in the folder of that file.
type ignoreRule struct {
	folder, glob          string
	isNegated, isOfFolder bool
}

// ignoring is what holds for the entries of one folder.
type ignoring struct {
	rules []ignoreRule
	// tracked holds the paths in the index of the repository whose working copy starts at top.
	tracked   map[string]bool
	top       string
	isIgnored bool
}

type ignorer struct {
	root    string
	folders map[string]*ignoring
}

// Ignored gives those of some files in a folder that git ignores, by the .gitignore files in and above
// the folder and by .git/info/exclude. A tracked file is never ignored. The user's global excludes are
// not read, so that the answer does not depend on who asks. Outside a repository, only the folder's own files count.
func Ignored(folder string, files []string) ([]string, error) {
	g, prefix := &ignorer{root: folder, folders: map[string]*ignoring{}}, ""
	if r, err := Around(folder); err == nil {
		g.root, prefix = r.Root, r.Prefix
	} else if !errors.Is(err, ErrNone) {
		return nil, err
	}
	var ignored []string
	for _, file := range files {
		if slices.Contains(strings.Split(file, "/"), ".git") {
			continue
		}
		name := path.Join(prefix, file)
		in, err := g.folder(path.Dir(name))
		if err != nil {
			return nil, err
		}
		if in.ignores(name, false) {
			ignored = append(ignored, file)
		}
	}
	return ignored, nil
}

func (g *ignorer) folder(name string) (*ignoring, error) {
	if known := g.folders[name]; known != nil {
		return known, nil
	}
	in, place := new(ignoring), filepath.Join(g.root, filepath.FromSlash(name))
	if name != "." {
		above, err := g.folder(path.Dir(name))
		if err != nil {
			return nil, err
		}
		*in = *above
		in.isIgnored = above.ignores(name, true)
	}
	if g.folders[name] = in; in.isIgnored {
		return in, nil
	}
	// A submodule or a nested clone has its own index, and the rules above do not reach into it.
	if _, err := os.Lstat(filepath.Join(place, ".git")); err == nil {
		if err := in.startRepository(place, name); err != nil {
			return nil, err
		}
	}
	// Git does not follow a .gitignore that is a link.
	if info, err := os.Lstat(filepath.Join(place, ".gitignore")); err == nil && info.Mode().IsRegular() {
		text, err := os.ReadFile(filepath.Join(place, ".gitignore"))
		if err != nil {
			return nil, err
		}
		in.rules = slices.Concat(in.rules, parseIgnoreRules(name, string(text)))
	}
	return in, nil
}

func (in *ignoring) startRepository(place, name string) error {
	r, err := Around(place)
	if errors.Is(err, ErrNone) {
		return nil
	} else if err != nil {
		return err
	}
	tracked, err := r.Tracked()
	if err != nil {
		return err
	}
	*in = ignoring{top: name, tracked: make(map[string]bool, len(tracked))}
	for _, file := range tracked {
		in.tracked[file] = true
	}
	storage, isOnDisk := r.git.Storer.(*filesystem.Storage)
	if !isOnDisk {
		return nil
	}
	const exclude = "info/exclude"
	if info, err := storage.Filesystem().Stat(exclude); err == nil && info.Mode().IsRegular() {
		file, err := storage.Filesystem().Open(exclude)
		if err != nil {
			return err
		}
		text, err := io.ReadAll(file)
		in.rules = parseIgnoreRules(name, string(text))
		return errors.Join(err, file.Close())
	}
	return nil
}

// Tracked gives the paths in the index, from the top of the working copy.
func (r *Repository) Tracked() ([]string, error) {
	index, err := r.git.Storer.Index()
	if err != nil {
		return nil, fmt.Errorf("git's index cannot be read, so it is not known which files are tracked: %w", err)
	}
	paths := make([]string, len(index.Entries))
	for i, entry := range index.Entries {
		paths[i] = entry.Name
	}
	return paths, nil
}

// ignores goes by the last rule that matches. Nothing in an ignored folder can be taken in again.
func (in *ignoring) ignores(name string, isFolder bool) bool {
	if isTracked := in.tracked[strings.TrimPrefix(name, in.top+"/")]; isTracked || in.isIgnored {
		return !isTracked
	}
	for _, rule := range slices.Backward(in.rules) {
		if (isFolder || !rule.isOfFolder) && doublestar.MatchUnvalidated(rule.glob, strings.TrimPrefix(name, rule.folder+"/")) {
			return !rule.isNegated
		}
	}
	return false
}

// parseIgnoreRules stands in for go-git's matcher, which lets a negated folder take in the ignored files below it.
func parseIgnoreRules(folder, text string) (rules []ignoreRule) {
	plainBraces := strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
			line = line[:len(line)-1]
		}
		if line == "" || line[0] == '#' {
			continue
		}
		rule := ignoreRule{folder: folder}
		line, rule.isNegated = strings.CutPrefix(line, "!")
		line, rule.isOfFolder = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		if strings.HasSuffix(line, "/**") { // it matches what a folder holds, and not the folder
			line += "/*"
		}
		if rule.glob = plainBraces.Replace(strings.TrimPrefix(line, "/")); doublestar.ValidatePattern(rule.glob) {
			rules = append(rules, rule)
		}
	}
	return rules
}
