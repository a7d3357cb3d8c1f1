package trace

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
)

// A locator estimates which files the figures of one write-up come from.
type locator struct {
	index   *index.Index
	dir     string
	origins map[originKey]*origin
	// itself is the write-up's index among the data files, or -1. A .txt file can be both.
	itself int32
	// folder is the nearest one that holds data.
	folder *index.Folder
	// linked holds the files and folders that the write-up names anywhere, and the files that are named after it.
	linked   []index.Scope
	resolved map[any][]index.Scope
	// used counts the figures that surely come from each file: by section under "#" and its heading, and in total under
	// "".
	used map[string]*fileCounts
	// rivalsByFile caches the part of rivalsIn that is the same for every figure.
	rivalsByFile map[int32]index.Bits
}

// fileCounts counts figures by the file that they come from. files is in the order of first use.
type fileCounts struct {
	byFile map[int32]int
	files  []int32
	total  int
}

// An origin is what is known about the files that one row's figures come from.
type origin struct {
	// named holds the files that an "assay: data" comment gives (isDeclared), or else those that the row or its block
	// names.
	named      []index.Scope
	isDeclared bool
	// namesMissing says that its block names data files, none of which is here.
	namesMissing bool
	// used has the counts of its section, and those of the whole write-up.
	used [2]*fileCounts
	// These cache likely, nearby and filesNear.
	likely, nearby []index.Scope
	files          []int32
}

// maxLinked limits how many of the files that a text names are searched.
const maxLinked = 64

func newLocator(x *index.Index, at string, text stated.Text) *locator {
	p := &locator{index: x, itself: -1, origins: map[originKey]*origin{}, dir: path.Dir(at), resolved: map[any][]index.Scope{}, used: map[string]*fileCounts{}, rivalsByFile: map[int32]index.Bits{}}
	if own, isData := x.Resolve(p.dir, path.Base(at)); isData && x.Files[own.First].Path == at {
		p.itself = own.First
	}
	p.folder, _ = x.Nearest(p.dir)
	if alike, ok := x.WithPrefix(strings.TrimSuffix(at, path.Ext(at))); ok {
		p.linked = append(p.linked, alike)
	}
	p.linked = append(p.linked, p.resolve(nil, text.Paths)...)
	return p
}

// resolve returns the scopes of some paths, and caches them under owner.
func (p *locator) resolve(owner any, paths []string) []index.Scope {
	if len(paths) == 0 {
		return nil
	}
	scopes, isKnown := p.resolved[owner]
	for i := 0; !isKnown && i < len(paths) && len(scopes) < maxLinked; i++ {
		if scope, ok := p.index.Resolve(p.dir, paths[i]); ok && !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	p.resolved[owner] = scopes
	return scopes
}

// originOf returns the origin of a row. Rows that name no file share the origin of their block.
func (p *locator) originOf(row *stated.Row) *origin {
	b := row.Block
	own := p.resolve(row, row.Paths)
	if len(own) == 0 || b.Declared != nil {
		row = nil
	}
	if known := p.origins[originKey{b, row}]; known != nil {
		return known
	}
	at := &origin{named: own, isDeclared: b.Declared != nil}
	if at.isDeclared {
		at.named = p.resolve(&b.Declared, b.Declared)
	} else if row == nil {
		at.named = p.resolve(b, b.Paths)
		at.namesMissing = len(at.named) == 0 && slices.ContainsFunc(b.Paths, stated.IsDataFile)
	}
	for i, section := range []string{"#" + b.Section, ""} {
		if p.used[section] == nil {
			p.used[section] = &fileCounts{byFile: map[int32]int{}}
		}
		at.used[i] = p.used[section]
	}
	p.origins[originKey{b, row}] = at
	return at
}

type originKey struct {
	block *stated.Block
	row   *stated.Row
}

// admits reports whether a figure may come from a file. It may not come from the write-up itself, or from outside the
// files that an "assay: data" comment gives.
func (p *locator) admits(f *figure, file int32) bool {
	return file != p.itself && (!f.origin.isDeclared || slices.ContainsFunc(f.origin.named, func(s index.Scope) bool { return s.Has(file) }))
}

// recordUse records that a figure surely comes from a file.
func (at *origin) recordUse(file int32) {
	for _, s := range at.used {
		if s.byFile[file] == 0 {
			s.files = append(s.files, file)
		}
		s.byFile[file]++
		s.total++
	}
}

// rivalsIn returns, in bits, how many values are as likely a source of the figure as one in this file, judging by
// location alone.
func (p *locator) rivalsIn(f *figure, file int32) index.Bits {
	rivals, isKnown := p.rivalsByFile[file]
	if !isKnown {
		rivals = min(p.rivalsByFolder(file), rivalsInScopes(p.linked, file)+bit)
		p.rivalsByFile[file] = rivals
	}
	rivals = min(rivals, rivalsInScopes(f.origin.named, file))
	for _, s := range f.origin.used {
		others := s.byFile[file]
		if f.firstGuess != nil && f.firstGuess.File == file {
			others--
		}
		if others > 0 {
			rivals = min(rivals, index.Among(p.index.Files[file].Scope.Values*(s.total+1)/others))
		}
	}
	return rivals
}

// rivalsByFolder counts the values of the smallest folder that holds both the write-up and the file. It adds one bit,
// because about half of the time the data lies elsewhere.
func (p *locator) rivalsByFolder(file int32) index.Bits {
	folder := p.folder
	for !folder.Has(file) {
		folder = folder.Parent
	}
	// A large file of samples should not make the values of a small summary beside it less likely. So also count as if a
	// file were picked first, and then a value in it.
	byFiles := index.Among(int(folder.End-folder.First)) + index.Among(p.index.Files[file].Scope.Values)
	return min(index.Among(p.index.Values), index.Among(folder.Values)+bit, byFiles+bit)
}

// rivalsInScopes counts the values of the smallest scope that has the file, times the number of scopes. If none has it,
// the result is too large to matter.
func rivalsInScopes(scopes []index.Scope, file int32) index.Bits {
	rivals := 100 * bit
	for _, s := range scopes {
		if s.Has(file) {
			rivals = min(rivals, index.Among(s.Values*len(scopes))+bit/2)
		}
	}
	return rivals
}

// likely returns the scopes that a figure most likely comes from: those named next to it, the files that its section and
// its write-up use, and those that the write-up links.
func (p *locator) likely(f *figure) []index.Scope {
	const most = 24
	at := f.origin
	if at.isDeclared {
		return at.named
	} else if at.likely != nil {
		return at.likely
	}
	at.likely = append([]index.Scope{}, at.named...)
	add := func(scope index.Scope) {
		isInside := func(s index.Scope) bool { return s.Has(scope.First) && s.Has(scope.End-1) }
		if len(at.likely) < most && !slices.ContainsFunc(at.likely, isInside) {
			at.likely = append(at.likely, scope)
		}
	}
	for _, s := range at.used {
		for _, file := range s.files[:min(len(s.files), most)] {
			add(p.index.Files[file].Scope)
		}
	}
	for _, scope := range p.linked {
		add(scope)
	}
	at.likely = slices.Clip(at.likely)
	return at.likely
}

// nearby returns those of the likely scopes, and of the write-up's own folder, that are small enough to be searched by
// name alone.
func (p *locator) nearby(f *figure) []index.Scope {
	at := f.origin
	if at.nearby == nil {
		at.nearby = []index.Scope{}
		for _, scope := range append(p.likely(f), p.folder.Scope) {
			if scope.End > scope.First && (at.isDeclared || index.Among(scope.Values) <= nearbyRivals && p.rivalsIn(&figure{origin: at}, scope.First) <= nearbyRivals+bit) {
				at.nearby = append(at.nearby, scope)
			}
		}
	}
	return at.nearby
}

// isVeryNear reports whether location alone narrows the figure's source down to a few hundred values, this file's among
// them.
func (p *locator) isVeryNear(f *figure, file int32) bool {
	return p.rivalsIn(f, file) <= nearbyRivals-decisive
}
