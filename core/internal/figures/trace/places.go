package trace

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
)

// places knows where a write-up's data is likely to lie.
type places struct {
	index *index.Index
	dir   string
	rows  map[placeKey]*place
	// itself is the write-up's own number among the data files, or -1.
	itself int32
	// folder is the nearest one that holds data.
	folder *index.Folder
	// linked holds what the write-up names anywhere, and the files that share its own name.
	linked   []index.Scope
	resolved map[any][]index.Scope
	// drawn counts the figures that are surely from each file, in each section and, under "", in all.
	drawn map[string]*sources
	// general caches what holds of a file for the whole write-up.
	general map[int32]index.Bits
}

type sources struct {
	byFile map[int32]int
	files  []int32
	total  int
}

// A place is what is known of where the figures of one row are from.
type place struct {
	// nearby is what a comment gives as its data, or else what the row or its block names.
	nearby    []index.Scope
	isPointed bool
	// namesMissing says that its block names data files, none of which is here.
	namesMissing bool
	// drawn counts the sources of its section, and of the whole write-up.
	drawn [2]*sources
	// These are set when they are first asked for.
	likely, atHand []index.Scope
	files          []int32
}

// mostLinked bounds the files that are searched one by one for being named.
const mostLinked = 64

func newPlaces(x *index.Index, at string, text stated.Text) *places {
	p := &places{index: x, itself: -1, rows: map[placeKey]*place{}, dir: path.Dir(at), resolved: map[any][]index.Scope{}, drawn: map[string]*sources{}, general: map[int32]index.Bits{}}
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

// resolve gives the scopes of some paths, and keeps them under their owner.
func (p *places) resolve(owner any, paths []string) []index.Scope {
	if len(paths) == 0 {
		return nil
	}
	scopes, isKnown := p.resolved[owner]
	for i := 0; !isKnown && i < len(paths) && len(scopes) < mostLinked; i++ {
		if scope, ok := p.index.Resolve(p.dir, paths[i]); ok && !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	p.resolved[owner] = scopes
	return scopes
}

// of gives the place of a row. Rows that name nothing themselves share that of their block.
func (p *places) of(row *stated.Row) *place {
	b := row.Block
	own := p.resolve(row, row.Paths)
	if len(own) == 0 || b.Pointed != nil {
		row = nil
	}
	if known := p.rows[placeKey{b, row}]; known != nil {
		return known
	}
	at := &place{nearby: own, isPointed: b.Pointed != nil}
	if at.isPointed {
		at.nearby = p.resolve(&b.Pointed, b.Pointed)
	} else if row == nil {
		at.nearby = p.resolve(b, b.Paths)
		at.namesMissing = len(at.nearby) == 0 && slices.ContainsFunc(b.Paths, stated.IsDataFile)
	}
	for i, section := range []string{"#" + b.Section, ""} {
		if p.drawn[section] == nil {
			p.drawn[section] = &sources{byFile: map[int32]int{}}
		}
		at.drawn[i] = p.drawn[section]
	}
	p.rows[placeKey{b, row}] = at
	return at
}

type placeKey struct {
	block *stated.Block
	row   *stated.Row
}

// admits is false of the write-up itself, and of a file other than those that a comment gives as the figure's data.
func (p *places) admits(f *figure, file int32) bool {
	return file != p.itself && (!f.place.isPointed || slices.ContainsFunc(f.place.nearby, func(s index.Scope) bool { return s.Has(file) }))
}

// note records that a figure is surely from a file.
func (at *place) note(file int32) {
	for _, s := range at.drawn {
		if s.byFile[file] == 0 {
			s.files = append(s.files, file)
		}
		s.byFile[file]++
		s.total++
	}
}

// crowd gives among how many values one of a file stands, for all that is known of where the figure is from.
func (p *places) crowd(f *figure, file int32) index.Bits {
	crowd, isKnown := p.general[file]
	if !isKnown {
		crowd = min(p.crowdInFolders(file), crowdIn(p.linked, file)+bit)
		p.general[file] = crowd
	}
	crowd = min(crowd, crowdIn(f.place.nearby, file))
	for _, s := range f.place.drawn {
		others := s.byFile[file]
		if f.chosen != nil && f.chosen.File == file {
			others--
		}
		if others > 0 {
			crowd = min(crowd, index.Among(p.index.Files[file].Scope.Values*(s.total+1)/others))
		}
	}
	return crowd
}

// crowdInFolders takes the smallest folder that holds both the write-up and the file. Half of the time, data lies further away.
func (p *places) crowdInFolders(file int32) index.Bits {
	folder := p.folder
	for !folder.Has(file) {
		folder = folder.Parent
	}
	// A file of samples does not make each value of the summary beside it less likely, so a file counts as much as its size does.
	byFiles := index.Among(int(folder.End-folder.First)) + index.Among(p.index.Files[file].Scope.Values)
	return min(index.Among(p.index.Values), index.Among(folder.Values)+bit, byFiles+bit)
}

func crowdIn(scopes []index.Scope, file int32) index.Bits {
	crowd := 100 * bit
	for _, s := range scopes {
		if s.Has(file) {
			crowd = min(crowd, index.Among(s.Values*len(scopes))+bit/2)
		}
	}
	return crowd
}

// likely gives the scopes that a figure is most likely from: what stands next to it names, and what its section and its write-up draw on.
func (p *places) likely(f *figure) []index.Scope {
	const most = 24
	at := f.place
	if at.isPointed {
		return at.nearby
	} else if at.likely != nil {
		return at.likely
	}
	at.likely = append([]index.Scope{}, at.nearby...)
	add := func(scope index.Scope) {
		isInside := func(s index.Scope) bool { return s.Has(scope.First) && s.Has(scope.End-1) }
		if len(at.likely) < most && !slices.ContainsFunc(at.likely, isInside) {
			at.likely = append(at.likely, scope)
		}
	}
	for _, s := range at.drawn {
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

// atHand gives the scopes, of those that are likely and the write-up's own folder, in which names alone can single a value out.
func (p *places) atHand(f *figure) []index.Scope {
	at := f.place
	if at.atHand == nil {
		at.atHand = []index.Scope{}
		for _, scope := range append(p.likely(f), p.folder.Scope) {
			if scope.End > scope.First && (at.isPointed || index.Among(scope.Values) <= closeAtHand && p.crowd(&figure{place: at}, scope.First) <= closeAtHand+bit) {
				at.atHand = append(at.atHand, scope)
			}
		}
	}
	return at.atHand
}

// isBeside reports whether a file is among the few that the figure is likely from.
func (p *places) isBeside(f *figure, file int32) bool {
	return p.crowd(f, file) <= closeAtHand-decisive
}
