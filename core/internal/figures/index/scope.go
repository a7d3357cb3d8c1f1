package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// Scope is some files that follow one another: one file, or all under a folder.
type Scope struct {
	First, End int32
	Values     int
}

// Has reports whether a file is in the scope.
func (s Scope) Has(file int32) bool { return s.First <= file && file < s.End }

// Folder is a folder that holds data, itself or further down.
type Folder struct {
	Scope
	Name    terms.Name
	Parent  *Folder
	folders map[string]*Folder
	weight  int
}

// add counts a file in its folder and in those above, and gives that folder.
func (f *Folder) add(dir string, file int32, values int) *Folder {
	if f.End, f.Values = file+1, f.Values+values; dir == "." || dir == "" {
		return f
	}
	name, rest, _ := strings.Cut(dir, "/")
	if f.folders[name] == nil {
		f.folders[name] = &Folder{Scope: Scope{First: file}, Name: terms.Of(name), Parent: f, folders: map[string]*Folder{}}
	}
	return f.folders[name].add(rest, file, values)
}

func (f *Folder) each(visit func(*Folder)) {
	visit(f)
	for _, inner := range f.folders {
		inner.each(visit)
	}
}

// All is the scope of every file.
func (x *Index) All() Scope { return x.root.Scope }

// Nearest gives the deepest folder with data on the way to a path, and whether that is the path itself.
func (x *Index) Nearest(dir string) (folder *Folder, isItself bool) {
	folder = x.root
	for name := range strings.SplitSeq(dir, "/") {
		if inner := folder.folders[name]; inner != nil {
			folder = inner
		} else if name != "." {
			return folder, false
		}
	}
	return folder, true
}

// Resolve gives the data file or folder that a write-up in one folder means by a name.
func (x *Index) Resolve(dir, name string) (Scope, bool) {
	for _, whole := range []string{path.Join(dir, name), path.Join(".", name)} {
		if i := x.firstFrom(whole); i < len(x.Files) && x.Files[i].Path == whole {
			return x.Files[i].Scope, true
		}
		if folder, isItself := x.Nearest(whole); isItself && folder != x.root {
			return folder.Scope, true
		}
	}
	if namesakes := x.byName[path.Base(name)]; len(namesakes) == 1 {
		return x.Files[namesakes[0]].Scope, true
	}
	return x.namedAfter(name)
}

// namedAfter gives the files whose names start with that of a run, as in my_run_dev.json and my_run_test.json. Most of them must lie in one folder.
func (x *Index) namedAfter(run string) (Scope, bool) {
	const mostFiles = 64
	first, _ := slices.BinarySearch(x.names, run)
	var files []int32
	for _, name := range x.names[first:] {
		if !strings.HasPrefix(name, run) || len(files) > mostFiles {
			break
		}
		files = append(files, x.byName[name][:min(len(x.byName[name]), mostFiles+1)]...)
	}
	if len(files) == 0 || len(files) > mostFiles {
		return Scope{}, false
	}
	slices.Sort(files)
	all, middle := len(files), x.Files[files[len(files)/2]].Folder
	files = slices.DeleteFunc(files, func(file int32) bool { return x.Files[file].Folder != middle })
	scope := Scope{First: files[0], End: files[len(files)-1] + 1}
	for _, file := range files {
		scope.Values += x.Files[file].Scope.Values
	}
	return scope, 2*len(files) > all
}

func (x *Index) firstFrom(prefix string) int {
	i, _ := slices.BinarySearchFunc(x.Files, prefix, func(f File, prefix string) int { return strings.Compare(f.Path, prefix) })
	return i
}

// WithPrefix gives the files whose paths start alike, as those of report.json and report-data/ do.
func (x *Index) WithPrefix(prefix string) (Scope, bool) {
	const mostCounted = 1000
	scope := Scope{First: int32(x.firstFrom(prefix))}
	for scope.End = scope.First; int(scope.End) < len(x.Files) && strings.HasPrefix(x.Files[scope.End].Path, prefix) && scope.End-scope.First < mostCounted; scope.End++ {
		scope.Values += x.Files[scope.End].Scope.Values
	}
	return scope, scope.End > scope.First
}

// Within gives the part of some values, which are in the order of the files, that lies in a scope.
func Within(values []Ref, scope Scope) []Ref {
	byFile := func(at Ref, file int32) int { return cmp.Compare(at.File, file) }
	first, _ := slices.BinarySearchFunc(values, scope.First, byFile)
	end, _ := slices.BinarySearchFunc(values, scope.End, byFile)
	return values[first:end]
}
