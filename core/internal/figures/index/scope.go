package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// Scope is a range of consecutive files, such as one file or all files under a folder.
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

// Nearest returns the deepest folder with data that is dir or lies above it, and reports whether it is dir.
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

// Resolve returns the data file or folder that a name refers to, in a write-up that lies in dir.
func (x *Index) Resolve(dir, name string) (Scope, bool) {
	for _, whole := range []string{path.Join(dir, name), path.Join(".", name)} {
		if i := x.firstFrom(whole); i < len(x.Files) && x.Files[i].Path == whole {
			return x.Files[i].Scope, true
		}
		if folder, isItself := x.Nearest(whole); isItself && folder != x.root {
			return folder.Scope, true
		}
	}
	if sameName := x.byName[path.Base(name)]; len(sameName) == 1 {
		return x.Files[sameName[0]].Scope, true
	}
	return x.namedAfter(name)
}

// namedAfter returns the files whose names start with a run's name, as my_run_dev.json does with my_run. Most of them
// must lie in one folder.
func (x *Index) namedAfter(run string) (Scope, bool) {
	const maxFiles = 64
	first, _ := slices.BinarySearch(x.names, run)
	var files []int32
	for _, name := range x.names[first:] {
		if !strings.HasPrefix(name, run) || len(files) > maxFiles {
			break
		}
		files = append(files, x.byName[name][:min(len(x.byName[name]), maxFiles+1)]...)
	}
	if len(files) == 0 || len(files) > maxFiles {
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

// WithPrefix returns the files whose paths have a prefix, as report.json and report-data/a.csv have "report".
func (x *Index) WithPrefix(prefix string) (Scope, bool) {
	const maxCounted = 1000
	scope := Scope{First: int32(x.firstFrom(prefix))}
	for scope.End = scope.First; int(scope.End) < len(x.Files) && strings.HasPrefix(x.Files[scope.End].Path, prefix) && scope.End-scope.First < maxCounted; scope.End++ {
		scope.Values += x.Files[scope.End].Scope.Values
	}
	return scope, scope.End > scope.First
}

// Within returns those of the values that lie in a scope. The values must be in the order of the files.
func Within(values []Ref, scope Scope) []Ref {
	byFile := func(at Ref, file int32) int { return cmp.Compare(at.File, file) }
	first, _ := slices.BinarySearchFunc(values, scope.First, byFile)
	end, _ := slices.BinarySearchFunc(values, scope.End, byFile)
	return values[first:end]
}
