package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Voucher is one node of the map of what vouches for what. Each file stands in the map at most once as a node.
type Voucher struct {
	// Kind is signature, digest, manifest, receipt, document or nothing.
	Kind string `json:"kind"`
	// Title is a file's path, or says what else the node is.
	Title string `json:"title"`
	// IsFile says that Title is a path.
	IsFile bool `json:"isFile"`
	// Standing says how far the node itself can be trusted, such as "not signed".
	Standing string `json:"standing"`
	// Leaves are the files that the node has claims on and that vouch for no others, grouped by status, worst first.
	Leaves   []Leaves   `json:"leaves"`
	Vouchers []*Voucher `json:"vouchers"`
}

// Leaves are the files under one node that have the same status.
type Leaves struct {
	// Status is that of a file, or absent.
	Status string `json:"status"`
	// Label counts them in words.
	Label string `json:"label"`
	// Examples are the first few paths.
	Examples []string `json:"examples"`
	Count    int      `json:"count"`
}

var leafKinds = []struct{ status, one, many string }{
	{"changed", "has changed", "have changed"}, {"absent", "is missing", "are missing"}, {"redacted", "is redacted", "are redacted"},
	{"explained", "was converted", "were converted"}, {"covered", "is unchanged", "are unchanged"}, {"uncovered", "could have been edited", "could have been edited"},
}

type mapper struct {
	// targetsOf holds, for each source, the status of each file that it has a claim on.
	targetsOf  map[string]map[string]string
	isReceipt  map[string]bool
	isManifest map[string]bool
	placed     map[string]bool
}

// Map gives the trees of what vouches for what: signatures and expected digests first, then unsigned documents.
func Map(r *report.Report) []*Voucher {
	m := newMapper(r)
	trees := m.signers(r)
	var unsigned []*Voucher
	// Roots come first, so that a covered document stands under what covers it.
	for _, isRoot := range []bool{true, false} {
		for _, f := range r.Files {
			if m.targetsOf[f.Path] != nil && !m.placed[f.Path] && f.Covered != isRoot {
				standing := "not signed"
				if f.Covered {
					standing = "vouched for"
				}
				unsigned = append(unsigned, m.document(f.Path, standing, 0))
			}
		}
	}
	slices.SortStableFunc(unsigned, func(a, b *Voucher) int {
		return cmp.Or(cmp.Compare(b.count("changed"), a.count("changed")), cmp.Compare(b.count(""), a.count("")))
	})

	nothing := map[string]string{}
	for _, f := range r.Files {
		if f.Status == report.FileUncovered && !m.placed[f.Path] {
			nothing[f.Path] = string(f.Status)
		}
	}
	if len(nothing) > 0 {
		unsigned = append(unsigned, m.fill(&Voucher{Kind: "nothing", Title: "Nothing", Standing: "no checksum, no signature"}, nothing, 0))
	}
	return append(trees, unsigned...)
}

func newMapper(r *report.Report) *mapper {
	m := &mapper{map[string]map[string]string{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	files := make(map[string]report.File, len(r.Files))
	for _, f := range r.Files {
		files[f.Path] = f
	}
	for _, c := range r.Claims {
		file, status := cmp.Or(c.Target, c.Wanted), string(c.Status)
		if target := files[file]; c.Status == report.Match && target.Covered {
			status = string(report.FileCovered)
		} else if c.Status == report.Match { // it matches a line that may have been edited with it
			status = string(target.Status)
		}
		if file == "" {
			continue
		}
		if m.targetsOf[c.Source] == nil {
			m.targetsOf[c.Source], m.isManifest[c.Source] = map[string]string{}, c.Name != ""
		}
		if known := m.targetsOf[c.Source][file]; known == "" || known == string(report.FileCovered) {
			m.targetsOf[c.Source][file] = status
		}
		if c.Receipt != "" {
			m.isReceipt[c.Receipt] = true
		}
	}
	for _, s := range r.Signatures {
		if title, isJudged := signerTitles[s.Status]; isJudged && s.Target != "" {
			if m.targetsOf[s.Source] == nil {
				m.targetsOf[s.Source] = map[string]string{}
			}
			m.targetsOf[s.Source][s.Target] = title[1]
		}
	}
	return m
}

var signerTitles = map[report.SignatureStatus][2]string{
	report.Trusted:       {"A signer whom you trust", "covered"},
	report.UnknownSigner: {"A signer whom you do not know", "covered"},
	report.Invalid:       {"An invalid signature", "changed"},
}

func signerOf(s report.Signature) string {
	if digest, isKey := strings.CutPrefix(s.Signer, "key sha256:"); isKey {
		return "key " + phrase.Short(digest)
	}
	return s.Signer
}

func (m *mapper) signers(r *report.Report) []*Voucher {
	type signer struct{ kind, title, standing string }
	var order []signer
	signed := map[signer]map[string]string{}
	add := func(s signer, file, status string) {
		if signed[s] == nil {
			order, signed[s] = append(order, s), map[string]string{}
		}
		signed[s][file] = status
	}
	for _, s := range r.Signatures {
		if title, ok := signerTitles[s.Status]; ok {
			add(signer{"signature", title[0], signerOf(s)}, s.Source, title[1])
		}
	}
	for _, q := range r.Requirements {
		// A stored report may name no file.
		has := func(f report.File) bool { return f.Path == q.File || f.SHA256 == q.Digest }
		isOfAll := q.Digest != "" && !slices.ContainsFunc(r.Files, has)
		for _, f := range r.Files {
			if q.Met && f.Covered && (isOfAll || has(f)) {
				add(signer{"digest", "The checksum that you gave", phrase.Short(q.Digest)}, f.Path, string(report.FileCovered))
			}
		}
	}
	trees := []*Voucher{}
	for _, s := range order {
		trees = append(trees, m.fill(&Voucher{Kind: s.kind, Title: s.title, Standing: s.standing}, signed[s], 0))
	}
	return trees
}

func (m *mapper) document(file, standing string, depth int) *Voucher {
	v := &Voucher{Kind: "document", Title: file, IsFile: true, Standing: standing}
	if m.placed[file] = true; m.isReceipt[file] {
		v.Kind = "receipt"
	} else if m.isManifest[file] {
		v.Kind = "manifest"
	}
	return m.fill(v, m.targetsOf[file], depth)
}

func (m *mapper) fill(v *Voucher, files map[string]string, depth int) *Voucher {
	const deepest, mostExamples = 4, 3
	v.Leaves, v.Vouchers = []Leaves{}, []*Voucher{}
	byStatus := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if files[file] == string(report.FileCovered) && m.targetsOf[file] != nil && !m.placed[file] && depth < deepest {
			v.Vouchers = append(v.Vouchers, m.document(file, "unchanged", depth+1))
		} else {
			byStatus[files[file]] = append(byStatus[files[file]], file)
		}
	}
	for _, kind := range leafKinds {
		if paths := byStatus[kind.status]; paths != nil {
			label := phrase.Count(len(paths), "file "+kind.one, "files "+kind.many)
			v.Leaves = append(v.Leaves, Leaves{kind.status, label, paths[:min(len(paths), mostExamples)], len(paths)})
		}
	}
	return v
}

// count gives the files under the node that have a status, or any for "".
func (v *Voucher) count(status string) int {
	n := 0
	for _, leaves := range v.Leaves {
		if status == "" || leaves.Status == status {
			n += leaves.Count
		}
	}
	for _, inner := range v.Vouchers {
		n += inner.count(status)
	}
	return n
}
