package policy

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// InScope reports whether the file at a path must be accounted for. Without a scope, every file must.
// A glob that matches a folder takes in all that the folder holds.
func (p Policy) InScope(file string) bool {
	if len(p.Only) == 0 {
		return true
	}
	for ; file != "." && file != "/"; file = path.Dir(file) {
		if slices.ContainsFunc(p.Only, func(glob string) bool { return matches(glob, file) }) {
			return true
		}
	}
	return false
}

// matches holds a glob without a slash against the base name, as .gitignore does, and any other against the whole path.
func matches(glob, file string) bool {
	switch {
	case !strings.Contains(glob, "/"):
		return doublestar.MatchUnvalidated(glob, path.Base(file))
	case strings.HasSuffix(glob, "/"):
		glob += "**"
	}
	return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), file)
}

func checkGlob(glob string) error {
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return fmt.Errorf("%q is not a glob", glob)
	}
	return nil
}

// checkScope refuses a glob that would match nothing, or not what its writer means, since that would leave files out of the scope unnoticed.
func checkScope(glob string) error {
	switch err := checkGlob(glob); {
	case err != nil:
		return err
	case strings.HasPrefix(glob, "!") || strings.Contains(glob, "/!") || strings.Contains(glob, "{!") || strings.Contains(glob, ",!"):
		return errors.New(`a glob cannot be negated; name the files that must be accounted for with --only, or write \! for the character`)
	case path.IsAbs(glob) || slices.Contains(strings.Split(glob, "/"), ".."):
		return errors.New(`a glob is matched from the bundle's root, so it cannot start with "/" or hold ".."`)
	}
	return nil
}
