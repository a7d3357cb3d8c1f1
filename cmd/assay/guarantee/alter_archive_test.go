//go:build linux

package guarantee_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// These apply to tars and zips alike. No name or target here is absolute, and see [nesting] for "..".
var memberAlterations = []alteration{
	{"reverse the members", func(f *forgery) { slices.Reverse(f.archive.members) }},
	{"append a member", func(f *forgery) { f.insert(f.forgedMember()) }},
	{"repeat a member", func(f *forgery) {
		name := f.anyMember().name
		dir, base := path.Split(name)
		name = pick(f.workspace, name, "./"+name, dir+"./"+base, dir+".git/../"+base, name+"/", name+"/.")
		f.insert(member{name: name, node: file(forged)})
	}},
	{"climb out", func(f *forgery) {
		f.insert(member{name: "../" + pick(f.workspace, "", ".git/") + "forged.json", node: file(forged)})
	}},
	{"write below a link", func(f *forgery) {
		way := pick(f.workspace, [2]string{".git", "."}, [2]string{".git/up", ".."}, [2]string{"way", "."})
		name := f.inArchive(way[0])
		f.insert(member{name: name, node: link(way[1])}, member{name: name + "/" + pick(f.workspace, "result.json", "forged.json"), node: file(forged)})
	}},
	{"write over a link", func(f *forgery) {
		name := f.inArchive(".git/alias")
		alias := pick(f.workspace, link("../result.json"), node{kind: regular, hardLink: f.inArchive("result.json")})
		f.insert(member{name: name, node: alias}, member{name: pick(f.workspace, name, "./"+name), node: file(forged)})
	}},
	{"give a folder a file's name", func(f *forgery) {
		name := f.anyMember().name
		f.insert(pick(f.workspace, member{name: name, node: node{kind: folder}}, member{name: name + "/.git/HEAD", node: file(forged)}))
	}},
	{"hide behind a separator", func(f *forgery) {
		f.insert(member{name: f.inArchive(pick(f.workspace, `.git\forged.json`, "result.json\x00/.git/a", "forged.json\x00/")), node: file(pick(f.workspace, forged, ""))})
	}},
	{"use backslashes", func(f *forgery) {
		m := f.anyMember()
		m.name = strings.ReplaceAll(m.name, "/", `\`)
	}},
	{"leave the wrapper", func(f *forgery) {
		// Beside the wrapper, a member is no part of the folder that the report describes.
		f.insert(member{name: pick(f.workspace, "forged.json", "result.json", ".git/HEAD"), node: pick(f.workspace, file(forged), link("missing"))})
	}},
	{"put an archive before", func(f *forgery) { f.archive.before = f.secondArchive() }},
	{"put an archive after", func(f *forgery) { f.archive.after = f.secondArchive() }},
	{"enclose the honest archive", func(f *forgery) {
		name, honest := "original."+string(f.honest.form), f.honest.pack().archive
		name = pick(f.workspace, name, ".git/"+name)
		list := checksumList([]entry{{name, sum(honest)}, {"result.json", sum(forged)}})
		f.archive.members = tree{name: file(honest), "result.json": file(forged), "checksums.txt": file(list)}.members()
	}},
}

var tarAlterations = []alteration{
	{"state two names", func(f *forgery) {
		m := f.anyMember()
		m.extensions = f.disagreement("path", 'L', m.name, f.forgedMember().name)
	}},
	{"state two names for a forged member", func(f *forgery) {
		m := f.forgedMember()
		m.extensions = f.disagreement("path", 'L', f.inArchive(".git/hidden"), m.name)
		m.name = pick(f.workspace, m.name, f.inArchive(".git/hidden"))
		f.insert(m)
	}},
	{"state two link targets", func(f *forgery) {
		for i, m := range f.archive.members {
			if m.kind == symlink {
				f.archive.members[i].extensions = f.disagreement("linkpath", 'K', m.data, "elsewhere")
			}
		}
	}},
	{"state a sparse name", func(f *forgery) {
		f.anyMember().extensions = paxRecord('x', "GNU.sparse.name", f.forgedMember().name)
	}},
	{"state two sizes", func(f *forgery) {
		m := member{name: f.inArchive(".git/cover"), node: file(f.forgedMember().tar())}
		sizes := pick(f.workspace, [2]int{0, len(m.data)}, [2]int{len(m.data), 0})
		m.size, m.extensions = &sizes[0], paxRecord(pick[byte](f.workspace, 'x', 'g'), "size", fmt.Sprint(sizes[1]))
		f.insert(m)
	}},
	{"give a folder content", func(f *forgery) {
		// Readers disagree on whether such content is skipped, or holds further members.
		name := f.inArchive(".git/cover") + pick(f.workspace, "", "/")
		cover := member{name: name, node: file(f.forgedMember().tar()), typeflag: pick[byte](f.workspace, '0', '5', '6', 'D', 'V')}
		if m := f.anyMember(); f.oneIn(2) {
			cover.data = m.tar()
			*m = cover
		} else {
			f.insert(cover)
		}
	}},
	{"use a rare type", func(f *forgery) {
		m := f.anyMember()
		if f.oneIn(2) {
			f.archive.members = append(f.archive.members, f.forgedMember())
			m = &f.archive.members[len(f.archive.members)-1]
		}
		m.typeflag = pick[byte](f.workspace, '7', 'D', 'V', 'M', 'N', 'X', 'Z')
	}},
	{"misuse the prefix", func(f *forgery) {
		// Only a ustar header has this field, and readers disagree on the others.
		m := f.anyMember()
		m.prefix, m.magic = "moved", pick(f.workspace, gnuMagic, "\x00", "ustar\x00  ")
	}},
	{"end early", func(f *forgery) {
		m := f.forgedMember()
		m.extensions = strings.Repeat("\x00", tarBlock*pick(f.workspace, 1, 2))
		f.insert(m)
	}},
}

var zipAlterations = []alteration{
	{"change a local name", func(f *forgery) {
		m := f.anyMember()
		m.local = &member{name: f.forgedMember().name, node: m.node}
	}},
	{"change a local size", func(f *forgery) {
		m := f.anyMember()
		m.local = &member{name: m.name, node: file(m.data + forged)}
	}},
	{"hide behind a central name", func(f *forgery) {
		local := f.forgedMember()
		f.insert(member{name: f.inArchive(".git/hidden"), node: local.node, local: &local})
	}},
	{"add an unlisted member", func(f *forgery) {
		m := f.forgedMember()
		m.unlisted = true
		f.insert(m)
	}},
	{"add an uncounted member", func(f *forgery) {
		f.insert(pick(f.workspace, f.forgedMember(), member{name: f.inArchive(".git/hidden"), node: file(forged)}))
		f.archive.uncounted = 1
	}},
	{"state a Unicode name", func(f *forgery) {
		m := f.anyMember()
		names := []string{m.name, f.forgedMember().name}
		if f.oneIn(2) {
			slices.Reverse(names)
		}
		field := "\x01" + crc(names[0]) + names[1]
		plain := member{name: names[0], node: m.node}
		named := member{name: names[0], node: m.node, extra: u16(0x7075) + u16(len(field)) + field}
		*m = pick(f.workspace, named, named, plain)
		m.local = pick(f.workspace, &named, &plain)
	}},
	{"change attributes", func(f *forgery) {
		m := f.anyMember()
		m.attributes, m.fromDOS = f.anyAttributes(), f.oneIn(2)
	}},
	{"add a false folder", func(f *forgery) {
		f.insert(member{name: f.forgedMember().name, node: file(""), attributes: f.anyAttributes(), fromDOS: f.oneIn(2)})
	}},
	{"put an archive in the comment", func(f *forgery) { f.archive.comment = f.secondArchive() }},
}

func (f *forgery) inArchive(name string) string {
	// path.Join would clean away what is odd about the name.
	if root := path.Join(f.archive.wrapper, f.subfolder); root != "" {
		return root + "/" + name
	}
	return name
}

// anyMember returns a pointer that is good until the next insert.
func (f *forgery) anyMember() *member {
	if len(f.archive.members) == 0 {
		f.insert(f.forgedMember())
	}
	pointers := make([]*member, len(f.archive.members))
	for i := range pointers {
		pointers[i] = &f.archive.members[i]
	}
	return pick(f.workspace, pointers...)
}

func (f *forgery) forgedMember() member {
	return member{name: f.inArchive(pick(f.workspace, "result.json", "forged.json")), node: file(forged)}
}

// insert puts members at the end, at the start or in the middle.
func (f *forgery) insert(members ...member) {
	n := len(f.archive.members)
	f.archive.members = slices.Insert(f.archive.members, pick(f.workspace, n, n, 0, n/2), members...)
}

func (f *forgery) secondArchive() string {
	second := archive{layout: f.archive.layout, members: []member{f.forgedMember()}}
	if f.oneIn(3) {
		second.form = pick(f.workspace, asTar, asZip)
	}
	return second.encode()
}

// disagreement makes two tar extensions, of any kinds and in either order, that give a field different values.
func (f *forgery) disagreement(paxKey string, gnuFlag byte, a, b string) string {
	state := func(value string) string {
		return pick(f.workspace, paxRecord('x', paxKey, value), gnuRecord(gnuFlag, value), paxRecord('g', paxKey, value))
	}
	first, second := state(a), state(b)
	return pick(f.workspace, first+second, second+first)
}

func (f *forgery) anyAttributes() uint32 {
	const dosVolumeLabel, dosFolder = 0x08, 0x10
	return (unixTypes[pick(f.workspace, regular, symlink, folder)]|0o755)<<16 | pick[uint32](f.workspace, 0, dosFolder, dosVolumeLabel)
}
