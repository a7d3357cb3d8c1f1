package render

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/policy"
)

// listsFiles reports whether a group's items are only the paths of files.
func listsFiles(id string) bool {
	return id == policy.Uncovered || id == policy.Unsigned || id == policy.Unpinned
}

var (
	dataExtensions = words.SetOf(`.json .jsonl .ndjson .csv .tsv .log .out .parquet .arrow .feather .npy .npz .h5 .hdf5 .pkl .pt .safetensors .sqlite .db .gz .zst`)
	settingsFiles  = words.SetOf(`package.json package-lock.json tsconfig.json jsconfig.json composer.json renovate.json`)
)

// isData reports whether a file looks like data, as opposed to source code, settings or prose. It only affects the
// order of a list.
func isData(file string) bool {
	isHidden := strings.HasPrefix(file, ".") || strings.Contains(file, "/.")
	return dataExtensions[strings.ToLower(path.Ext(file))] && !settingsFiles[path.Base(file)] && !isHidden
}

func dataFirst(items []Item) []Item {
	var data, others []Item
	for _, item := range items {
		if isData(item.File) {
			data = append(data, item)
		} else {
			others = append(others, item)
		}
	}
	return append(data, others...)
}

// rootFolder names the bundle's root in a row.
const rootFolder = "./"

// A folder is some files that lie in it, at any depth.
type folder struct {
	// path ends with a slash, or is empty for the bundle's root.
	path  string
	files []Item
	data  int
}

// split sorts a folder's files by the next folder on their way. Those that lie directly in it stay together.
func (f folder) split() []folder {
	var parts []folder
	index := map[string]int{}
	for _, item := range f.files {
		next := item.File[:len(f.path)+strings.IndexByte(item.File[len(f.path):], '/')+1]
		i, seen := index[next]
		if !seen {
			i, index[next], parts = len(parts), len(parts), append(parts, folder{path: next})
		}
		if parts[i].files = append(parts[i].files, item); isData(item.File) {
			parts[i].data++
		}
	}
	if len(parts) == 1 && parts[0].path != f.path {
		return parts[0].split()
	}
	return parts
}

// folderRows gives a row for each folder, and those with the most data first. A folder is split while the rows stay few.
// One with most of the files is always split, since its row would only repeat the title.
func folderRows(items []Item) []row {
	const fewRows, fewFiles = 10, 3
	folders := folder{files: items}.split()
	for i := 0; i < len(folders); {
		slices.SortFunc(folders[i:], byData)
		parts := folders[i].split()
		if len(parts) == 1 {
			folders[i] = parts[0]
		}
		size := len(folders[i].files)
		if len(parts) == 1 || size <= fewFiles || len(folders)+len(parts)-1 > fewRows && 2*size <= len(items) {
			if i++; i >= fewRows {
				break
			}
			continue
		}
		folders = slices.Replace(folders, i, i+1, parts...)
	}
	slices.SortFunc(folders, byData)
	rows := make([]row, len(folders))
	for i, f := range folders {
		rows[i] = row{f.item(), f.files, len(f.files)}
	}
	return rows
}

func byData(a, b folder) int {
	return cmp.Or(cmp.Compare(b.data, a.data), cmp.Compare(len(b.files), len(a.files)), strings.Compare(a.path, b.path))
}

func (f folder) item() Item {
	if len(f.files) == 1 {
		return f.files[0]
	}
	message := phrase.Number(len(f.files)) + " files"
	switch {
	case f.data == len(f.files):
		message = phrase.Number(f.data) + " data files"
	case f.data > 0:
		message += ", " + phrase.Number(f.data) + " of them data"
	}
	first, second := f.files[0].File[len(f.path):], f.files[1].File[len(f.path):]
	switch {
	case len(f.files) == 2:
		message += ", " + first + " and " + second
	case screenHeight(f.path+message+first+second+":   , such as  and ") == 1:
		message += ", such as " + first + " and " + second
	default:
		message += ", such as " + first
	}
	return Item{File: cmp.Or(f.path, rootFolder), Message: message}
}
