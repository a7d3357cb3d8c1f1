//go:build linux

package guarantee_test

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"strings"
	"unicode/utf8"
)

// Archives are written by hand here, because the standard library refuses to write malformed ones.

type form string

const (
	asFolder  form = "folder"
	asTar     form = "tar"
	asTarGzip form = "tar.gz"
	asZip     form = "zip"
)

// A layout says how a tree is handed over.
type layout struct {
	form form
	// wrapper is the folder that holds all of an archive, if there is one.
	wrapper string
}

// packed is a bundle as the user gets it: the files of a folder, or an archive made from them.
type packed struct {
	form    form
	files   tree
	archive string
}

func (p packed) equal(other packed) bool {
	return p.archive == other.archive && maps.Equal(p.files, other.files)
}

// pack lets edit change an archive before it is encoded.
func (l layout) pack(files tree, edit func(*archive)) packed {
	if l.form == asFolder {
		return packed{form: l.form, files: files}
	}
	a := archive{layout: l, members: files.below(l.wrapper).members()}
	edit(&a)
	return packed{l.form, files, a.before + a.encode() + a.after}
}

type archive struct {
	layout
	members []member
	// before and after stand outside the archive, and comment at the end of a zip.
	before, after, comment string
	// uncounted is the number of a zip's central records that its end record leaves out.
	uncounted int
}

// A member is written as an honest one unless a field after node is set.
type member struct {
	name string
	node

	// In a tar, extensions stand before the header, and the other fields replace the header's own.
	extensions, prefix, magic string
	typeflag                  byte
	size                      *int

	// In a zip, local replaces the local record, and an unlisted member has no central one.
	local      *member
	unlisted   bool
	extra      string
	attributes uint32
	fromDOS    bool
}

func (a archive) encode() string {
	if a.form == asZip {
		return a.zip()
	}
	var blocks strings.Builder
	for _, m := range a.members {
		blocks.WriteString(m.tar())
	}
	blocks.Write(make([]byte, 2*tarBlock))
	if a.form == asTar {
		return blocks.String()
	}
	var compressed strings.Builder
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write([]byte(blocks.String())) // A Builder accepts every write.
	_ = writer.Close()
	return compressed.String()
}

const (
	tarBlock     = 512
	tarNameBytes = 100
)

func padded(data string) string { return data + strings.Repeat("\x00", -len(data)&(tarBlock-1)) }

func (m member) tar() string {
	typeflag := map[kind]byte{regular: '0', symlink: '2', folder: '5', fifo: '6'}[m.kind]
	data, target := m.data, ""
	if m.hardLink != "" {
		typeflag, data, target = '1', "", m.hardLink
	} else if m.kind == symlink {
		data, target = "", m.data
	}
	size := len(data)
	if m.size != nil {
		size = *m.size
	}
	if len(m.name) > tarNameBytes {
		m.extensions += gnuRecord('L', m.name)
	}
	header := make([]byte, tarBlock)
	copy(header[:tarNameBytes], m.name)
	copy(header[100:], fmt.Sprintf("%07o\x00%07o\x00%07o\x00%011o\x00%011o\x00        ", m.permissions(), 0, 0, size, 1<<30))
	header[156] = cmp.Or(m.typeflag, typeflag)
	copy(header[157:257], target)
	copy(header[257:], cmp.Or(m.magic, "ustar\x0000"))
	copy(header[345:], m.prefix)
	checksum := 0
	for _, b := range header {
		checksum += int(b)
	}
	copy(header[148:], fmt.Sprintf("%06o\x00", checksum))
	return m.extensions + string(header) + padded(data)
}

const gnuMagic = "ustar  \x00"

// gnuRecord states a long name (L) or a long link target (K).
func gnuRecord(typeflag byte, value string) string {
	return member{name: "././@LongLink", node: file(value + "\x00"), typeflag: typeflag, magic: gnuMagic}.tar()
}

// paxRecord states a field of the next member (x) or of all that follow (g).
func paxRecord(typeflag byte, key, value string) string {
	// The length counts its own digits.
	line := " " + key + "=" + value + "\n"
	length := len(line)
	for length != len(fmt.Sprint(length))+len(line) {
		length++
	}
	return member{name: "PaxHeader", node: file(fmt.Sprint(length) + line), typeflag: typeflag}.tar()
}

func u16(n int) string { return string(binary.LittleEndian.AppendUint16(nil, uint16(n))) }
func u32(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }

func crc(data string) string { return u32(int(crc32.ChecksumIEEE([]byte(data)))) }

func (a archive) zip() string {
	var locals, directory string
	count := -a.uncounted
	for _, m := range a.members {
		if !m.unlisted {
			directory += m.zipCentral(len(locals))
			count++
		}
		locals += cmp.Or(m.local, &m).zipLocal()
	}
	end := "PK\x05\x06" + u32(0) + u16(count) + u16(count) + u32(len(directory)) + u32(len(locals))
	return locals + directory + end + u16(len(a.comment)) + a.comment
}

func isASCII(name string) bool { return utf8.RuneCountInString(name) == len(name) }

func (m member) zipName() string {
	if m.kind == folder {
		return m.name + "/"
	}
	return m.name
}

// zipFields is the part that the local and the central record share.
func (m member) zipFields() string {
	const version, utf8Names, stored, midnight, date = 20, 1 << 11, 0, 0, 0x5021
	flags := utf8Names
	if isASCII(m.name) {
		flags = 0 // Tools ignore a Unicode name field beside this flag.
	}
	return u16(version) + u16(flags) + u16(stored) + u16(midnight) + u16(date) +
		crc(m.data) + u32(len(m.data)) + u32(len(m.data)) + u16(len(m.zipName())) + u16(len(m.extra))
}

func (m member) zipLocal() string {
	return "PK\x03\x04" + m.zipFields() + m.zipName() + m.extra + m.data
}

var unixTypes = map[kind]uint32{regular: 0o100000, symlink: 0o120000, folder: 0o040000, fifo: 0o010000}

func (m member) zipCentral(offset int) string {
	madeBy := "\x1e\x03"
	// unzip garbles any other name from DOS, in an honest archive too.
	if m.fromDOS && isASCII(m.name) {
		madeBy = "\x1e\x00"
	}
	attributes := cmp.Or(m.attributes, (unixTypes[m.kind]|m.permissions())<<16)
	return "PK\x01\x02" + madeBy + m.zipFields() + u16(0) + u16(0) + u16(0) + u32(int(attributes)) + u32(offset) + m.zipName() + m.extra
}
