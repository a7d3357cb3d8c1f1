package core_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/assay-verify/assay/core"
)

// An archiveCase has the reason that it must be refused with, or none if it must open.
type archiveCase struct{ what, archive, reason string }

func TestAmbiguousArchivesAreRefusedWithTheirReason(t *testing.T) {
	for name, cases := range map[string][]archiveCase{"a.tar": tarCases(), "a.zip": zipCases()} {
		for _, c := range cases {
			_, err := core.Verify(t.Context(), alone(name, c.archive), core.Options{})
			refusal, _ := errors.AsType[*core.Refusal](err)
			if c.reason == "" && err != nil || c.reason != "" && (refusal == nil || !strings.Contains(refusal.Reason, c.reason)) {
				t.Errorf("%s, %s: got %v, want %q", name, c.what, err, c.reason)
			}
		}
	}
}

func tarCases() []archiveCase {
	tar, a := tarOfEntries, tarFile("a")
	longName := func(name string) string { return tarEntry('L', "long", name+"\x00") }
	sparse := func(name, size, pieces string) string {
		return paxHeader("GNU.sparse.major=1", "GNU.sparse.minor=0", "GNU.sparse.name=s", "GNU.sparse.realsize="+size) + tarEntry('0', name, padded(pieces)+"data")
	}
	zip := zipOfEntries(zipEntry{name: "forged"})
	return []archiveCase{
		{"a file below a link", tar(tarSymlink("l", "."), tarFile("l/a")), "l/a lies below the link l"},
		{"the link comes last", tar(tarFile("l/a"), tarFile("l-"), tarSymlink("l", ".")), "l/a lies below the link l"},
		{"a link named .git", tar(a, tarSymlink(".git", "."), tarFile(".git/a")), "below the link .git"},
		{"a link in .git", tar(a, tarSymlink(".git/l", ".."), tarFile(".git/l/a")), "below the link .git/l"},
		{"a folder below a link", tar(tarSymlink("l", "."), tarFolder("l/d/")), "below the link l"},
		{"a link in another case", tar(tarSymlink(".git/L", ".."), tarFile(".git/l/a")), "below the link .git/L"},
		{"a link in another form", tar(tarSymlink("é", "."), tarFile("e\u0301/a")), "below the link é"},
		{"a link with a dot at its end", tar(tarSymlink("l.", "."), tarFile(`l\a`)), "below the link l."},
		{"a file over a link in another case", tar(a, tarSymlink(".git/l", "../a"), tarFile(".git/L")), "one name on macOS"},
		{"a file over a hard link in another case", tar(a, tarHardLink(".git/l", "a"), tarFile(".git/L")), "one name on macOS"},
		{"an empty folder in another case", tar(a, tarFolder("A/")), "one name on macOS"},
		{"evidence in two cases", tar(tarFile("BUILD"), tarFolder("build/"), tarFile("build/a"), tarFile("build/A"), tarFile(".git/x"), tarFile(".git/X")), ""},
		{"a file below a file", tar(a, tarFile("a/.git/b")), "below the file a"},
		{"a file and a folder", tar(a, tarFolder("./a/")), "a file and a folder named a"},
		{"a folder twice", tar(tarFolder("./"), tarFolder("d/"), tarFolder("d")), ""},
		{"a folder that climbs", tar(a, tarFolder("d/../../e/")), "climbs out"},
		{"a backslash that climbs", tar(a, tarFile(`.git/..\a`)), "climbs out"},
		{"a drive letter", tar(a, tarFolder("c:a/")), "absolute path"},
		{"a file with a slash", tar(tarFile("a/")), "name of a folder"},
		{"an old folder with data", tar(tarEntry(0, "d/", a)), "yet has data"},
		{"an old folder by its short name", tar(longName("b"), tarEntry(0, "d/", a)), "a folder by one of its names"},
		{"a folder with a size", tar(tarEntry('5', "d/", a)), "yet has data"},
		{"a link with a size", tar(tarEntry('2', "l", a, map[int]string{157: "a"})), "yet has data"},
		{"a FIFO with a size", tar(tarEntry('6', "p", a)), "yet has data"},
		{"a link with no target", tar(tarSymlink("l", "")), "no system can store"},
		{"a hard link to nothing", tar(a, tarHardLink("h", "b")), "no earlier file"},
		{"a hard link to a later file", tar(tarHardLink("h", "a"), a), "no earlier file"},
		{"a hard link to a link", tar(a, tarSymlink("l", "a"), tarHardLink("h", "l")), "no earlier file"},
		{"a hard link that climbs", tar(a, tarHardLink("h", "l/../a")), "climbs out"},
		{"a hard link into .git", tar(tarFile(".git/a"), tarHardLink("h", ".git/a")), "which is left out"},
		{"a hard link to litter", tar(tarFile("._a"), tarHardLink("h", "._a")), "which is left out"},
		{"hard links within .git", tar(a, tarFile(".git/a"), tarHardLink("sub/.git/a", ".git/a"), tarHardLink("h", "./a")), ""},
		{"a global path", tar(tarEntry('g', "g", paxRecords("path=b")), a), "sets path"},
		{"a global size", tar(tarEntry('g', "g", paxRecords("size=0")), a), "sets size"},
		{"a global comment", tar(tarEntry('g', "g", paxRecords("comment=c")), a), ""},
		{"a global header between", tar(paxHeader("path=b"), tarEntry('g', "g", ""), a), "more than one"},
		{"two pax headers", tar(paxHeader("path=b"), paxHeader("mtime=1"), a), "more than one"},
		{"two long names", tar(longName("b"), longName("c"), a), "more than one"},
		{"a pax and a long name", tar(paxHeader("path=b"), longName("c"), a), "two names"},
		{"a pax and a long target", tar(paxHeader("linkpath=b"), tarEntry('K', "long", "c"), tarSymlink("l", "a")), "two targets"},
		{"a repeated record", tar(paxHeader("path=b", "path=c"), a), "empty or repeated"},
		{"a blank before a key", tar(paxHeader(" path=b"), a), "malformed pax record"},
		{"a record in the padding", tar(tarEntry('x', "x", paxRecords("uid=1", "path=b"), map[int]string{124: "00000000010"}), a), "stray data"},
		{"a record in a global header's padding", tar(tarEntry('g', "g", paxRecords("uid=1", "path=b"), map[int]string{124: "00000000010"}), a), "stray data"},
		{"a pax size", tar(paxHeader("size=1024"), tarEntry('0', "b", ""), a), "two sizes"},
		{"star's size", tar(paxHeader("SCHILY.realsize=9"), a), "sets SCHILY.realsize"},
		{"a size after a NUL", tar(tarEntry('0', "b", a, map[int]string{124: "\x00"})), "malformed number"},
		{"a prefix outside ustar", tar(tarEntry('0', "b", "", map[int]string{257: "\x00", 345: "d"})), "prefix"},
		{"a sparse file", tar(sparse("GNUSparseFile.0/s", "9", "1\n5\n4\n")), ""},
		{"a sparse file that ends early", tar(sparse("GNUSparseFile.0/s", "99", "1\n5\n4\n")), "map does not fit"},
		{"sparse pieces within a block", tar(sparse("GNUSparseFile.0/s", "9", "2\n0\n2\n7\n2\n")), "map does not fit"},
		{"a sparse file over another", tar(a, sparse("a", "9", "1\n5\n4\n")), "two names"},
		{"a sparse name alone", tar(paxHeader("GNU.sparse.name=b"), a), "map does not fit"},
		{"a sparse size on a plain file", tar(tarEntry('0', "a", "data", map[int]string{257: "ustar  \x00", 483: "1"})), "fields of a sparse file"},
		{"an unknown type", tar(a, tarEntry('X', "b", "")), "unknown type"},
		{"a dump of a folder", tar(tarEntry('D', "d/", "Ya\x00\x00")), "incremental"},
		{"a label", tar(tarEntry('V', "b", ""), a), "labelled"},
		{"a lone blank block", tar(a, padded("\x00"), tarFile("b")), "data after the end"},
		{"gzip's magic", tar(tarFolder("\x1f\x8b\x08/"), a), "both a tar and"},
		{"lz4's magic, compressed", gzipped(tar(tarFolder("\x04\x22\x4d\x18/"), a)), "both a tar and"},
		{"a name that starts as bzip2", tar(tarFile("BZh9.txt")), ""},
		{"a zip's magic", tar(tarEntry('0', "PK\x03\x04", zip)), "both a tar and a zip"},
		{"a zip in .git", tar(a, tarEntry('0', ".git/z", zip)), "both a tar and a zip"},
		{"a zip among the files", tar(a, tarEntry('0', "z.zip", zip)), ""},
	}
}

func zipCases() []archiveCase {
	type entry = zipEntry
	const unix, link, streamed = 3, 0o120777 << 16, 8
	zip, a := zipOfEntries, entry{name: "a", data: "data"}
	withLocal := func(change func(*entry)) string { return zip(a, entry{name: ".git/b", data: "data", local: change}) }
	one, hidden := zip(a), zip(entry{name: "forged"})
	early := "data" + descriptorOf("data") + hidden
	frame := string(must(zstd.NewWriter(nil)).EncodeAll([]byte("data"), nil))
	const bzip2Empty = "BZh9\x17\x72\x45\x38\x50\x90\x00\x00\x00\x00"
	return []archiveCase{
		{"a file below a link", zip(entry{name: "l", data: ".", creator: unix, attributes: link}, entry{name: "l/a"}), "below the link l"},
		{"a folder with data", zip(entry{name: "d/", data: "data"}), "yet has data"},
		{"a folder that climbs", zip(a, entry{name: "../d/"}), "climbs out"},
		{"another local name", withLocal(func(e *entry) { e.name = "forged" }), ".git/b has another name"},
		{"a folder's local name", zip(a, entry{name: "d/", local: func(e *entry) { e.name = "a" }}), "another name"},
		{"another local method", withLocal(func(e *entry) { e.method = 8 }), "another method"},
		{"other local flags", withLocal(func(e *entry) { e.flags = streamed }), "another set of flags"},
		{"another local size", withLocal(func(e *entry) { e.packed = "d" }), "another size"},
		{"another local checksum", withLocal(func(e *entry) { e.data = "atad" }), "another checksum"},
		{"a local Unicode name", withLocal(func(e *entry) { e.extra = unicodeField(e.name, "a") }), "another Unicode name"},
		{"libarchive's mode", withLocal(func(e *entry) { e.extra = zipField(0x6c78, littleEndian("\x05\x14\x03", uint32(link))) }), "another kind"},
		{"ASi's mode", zip(entry{name: "a", data: "b", extra: zipField(0x756e, littleEndian(uint32(0), uint16(link>>16)))}), "another kind"},
		{"a repeated field", zip(entry{name: "a", extra: zipField(1, "") + zipField(1, "")}), "repeated extra field"},
		{"an unlisted first entry", zip(entry{name: "b", unlisted: true}, a), "starts with data"},
		{"an unlisted last entry", zip(a, entry{name: "b", unlisted: true}), "a is followed by data"},
		{"shared data", zip(a, entry{name: "b", data: "data", borrowed: true}), "overlaps"},
		{"an archive before", hidden + one, "another archive stands before"},
		{"an archive in the comment", one[:len(one)-2] + littleEndian(uint16(len(hidden)), hidden), "another archive stands before"},
		{"an end record in the comment", one[:len(one)-2] + "\x04\x00PK\x05\x06", "data after the end"},
		{"data after the end", one + "more", "data after the end"},
		{"a comment and padding", one[:len(one)-2] + "\x02\x00hi\x00\x00\x00", ""},
		{"a wrong count", one[:len(one)-14] + "\x00\x00\x00\x00" + one[len(one)-10:], "counts 0"},
		{"data after Deflate", zip(entry{name: ".git/a", data: "data", method: 8, packed: deflated("data") + hidden}), "after the end of its compressed"},
		{"a byte after Deflate", zip(entry{name: "a", data: "data", method: 8, packed: deflated("data") + "P"}), "after the end of its compressed"},
		{"a byte after Deflate64", zip(entry{name: "a", data: "data", method: 9, packed: deflated("data") + "P"}), "after the end of its compressed"},
		{"one frame of zstd", zip(entry{name: "a", data: "data", method: 93, packed: frame}), ""},
		{"a skippable frame", zip(entry{name: "a", data: "data", method: 93, packed: frame + littleEndian("\x50\x2a\x4d\x18", uint32(len(hidden)), hidden)}), "after the end of its compressed"},
		{"two streams of bzip2", zip(entry{name: "a", method: 12, packed: bzip2Empty + bzip2Empty}), "after the end of its compressed"},
		{"more bytes than stated", zip(entry{name: "d/", method: 8, packed: deflated("hidden")}), "more bytes"},
		{"a wrong descriptor", zip(entry{name: "a", data: "data", flags: streamed, after: descriptorOf("atad")}), "descriptor that disagrees"},
		{"an early descriptor", zip(entry{name: "a", data: early, flags: streamed, after: descriptorOf(early)}), "reads from a pipe"},
		{"a descriptor in .git", zip(entry{name: ".git/a", data: "x" + early, flags: streamed, after: descriptorOf("x" + early)}), "reads from a pipe"},
		{"a streamed zip in another", zip(entry{name: "a", data: "x" + early, flags: streamed, after: descriptorOf("x" + early)}), ""},
		{"a NUL in a name", zip(a, entry{name: "a\x00/.git/b"}), "NUL"},
		{"quite another Unicode name", zip(entry{name: "a", extra: unicodeField("a", ".git/a")}), "the other name .git/a"},
		{"a header's name that is another's", zip(entry{name: "a_"}, entry{name: "a_", extra: unicodeField("a_", "aé")}), "two entries named a_"},
		{"a link from Windows", zip(entry{name: "l", data: "a", attributes: link}), "link to some tools"},
		{"a folder's attribute", zip(entry{name: "a", data: "data", attributes: 0x10}), "folder by its attributes"},
		{"a volume label", zip(entry{name: "a", attributes: 0x08}), "volume label"},
		{"a device", zip(entry{name: "a", creator: unix, attributes: 0o20644 << 16}), "device"},
		{"both slashes", zip(entry{name: `d/.git\a`}), "backslash"},
		{"backslashes from Unix", zip(entry{name: `.git\a`, creator: unix}), "backslash"},
		{"a backslash in a name from Unix", zip(entry{name: `d/a\x2db`, creator: unix}), ""},
		{"a tar that ends with a zip", tarOfEntries(tarEntry('0', "z.zip", one)), "both a tar and a zip"},
		{"a disc image", zip(entry{name: "a", data: strings.Repeat(" ", 32769-31) + "CD001\x01"}), "disc image"},
	}
}

type countingContent struct {
	core.Content
	reads *int
}

func (c countingContent) ReadAt(p []byte, offset int64) (int, error) {
	*c.reads++
	return c.Content.ReadAt(p, offset)
}

func TestAZipCostsOneReadForEachEntry(t *testing.T) {
	bundle, reads := files{}, 0
	for i := range 200 {
		bundle[fmt.Sprint("file", i)] = "data"
	}
	in := alone("a.zip", bundle.zip(""))
	open := in.Files[0].Open
	in.Files[0].Open = func() (core.Content, error) { return countingContent{must(open()), &reads}, nil }
	if verify(t, in, core.Options{Workers: 1}); reads > len(bundle)+10 {
		t.Errorf("%d entries took %d reads", len(bundle), reads)
	}
}
