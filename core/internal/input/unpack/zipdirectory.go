package unpack

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const (
	zipLocalMagic      = "PK\x03\x04"
	zipDescriptorMagic = "PK\x07\x08"
	zipCentralMagic    = "PK\x01\x02"
	zip64EndMagic      = "PK\x06\x06"
	zip64LocatorMagic  = "PK\x06\x07"
	zipEndMagic        = "PK\x05\x06"

	zipLocalSize, zipCentralSize, zipEndSize = 30, 46, 22
	zip64EndSize, zip64LocatorSize           = 56, 20
)

var (
	le16 = binary.LittleEndian.Uint16
	le32 = binary.LittleEndian.Uint32
	le64 = binary.LittleEndian.Uint64

	errNoDirectory = errors.New("its list of files is missing or broken, as when it is cut short")
)

// A zipDirectory is the central directory, as the end records describe it.
type zipDirectory struct {
	offset, size, entries uint64
}

// findZipEnd returns the offset of the end record that a reader of zips would find, or -1.
func (a *archive) findZipEnd() (int64, error) {
	// This covers the longest comment, and the distance that unzip searches.
	const reach = 80 << 10
	start := max(0, a.file.Size-reach)
	tail, err := a.read(start, a.file.Size-start)
	if at := bytes.LastIndex(tail[:max(0, len(tail)-zipEndSize+len(zipEndMagic))], []byte(zipEndMagic)); at >= 0 {
		return start + int64(at), nil
	}
	return -1, err
}

// findZipDirectory locates the central directory. The end records must follow it directly and end the file, because
// otherwise some tools shift every offset and others do not.
func (a *archive) findZipDirectory() (d zipDirectory, err error) {
	at, err := a.findZipEnd()
	if err != nil {
		return d, err
	} else if at < 0 {
		return d, a.damaged(errNoDirectory)
	}
	start := max(0, at-zip64EndSize-zip64LocatorSize)
	tail, err := a.read(start, a.file.Size-start)
	if err != nil {
		return d, err
	}
	before, end, after := tail[:at-start], tail[at-start:][:zipEndSize], tail[at-start+zipEndSize:]
	d = zipDirectory{offset: uint64(le32(end[16:])), size: uint64(le32(end[12:])), entries: uint64(le16(end[10:]))}
	comment := int(le16(end[20:]))
	switch {
	case comment > len(after):
		return d, a.damaged(io.ErrUnexpectedEOF)
	// bsdtar pads what it writes to a pipe.
	case !isBlank(after[comment:]) || bytes.Contains(after, []byte(zipEndMagic)):
		return d, a.dataAfterEnd()
	case le32(end[4:]) != 0 && le32(end[4:]) != math.MaxUint32 || le16(end[8:]) != le16(end[10:]):
		return d, a.refuse("the file is one part of a split archive; join the parts with zip -s 0, or unpack them and verify the folder")
	}
	if len(before) >= zip64LocatorSize && bytes.HasPrefix(before[len(before)-zip64LocatorSize:], []byte(zip64LocatorMagic)) {
		var ok bool
		if d, ok = d.widened(before, start); !ok {
			return d, a.ambiguous("the archive's two end records disagree")
		}
		at = start
	}
	if d.offset > uint64(at) || d.size != uint64(at)-d.offset {
		return d, a.ambiguous("the archive's list of files is not where its end record says, as when another archive stands before it")
	}
	return d, nil
}

// widened reads the zip64 end record and its locator, which stand at an offset, and reports whether they agree with d.
func (d zipDirectory) widened(records []byte, offset int64) (wide zipDirectory, ok bool) {
	if len(records) != zip64EndSize+zip64LocatorSize || !bytes.HasPrefix(records, []byte(zip64EndMagic)) {
		return d, false
	}
	wide = zipDirectory{entries: le64(records[32:]), size: le64(records[40:]), offset: le64(records[48:])}
	locator := records[zip64EndSize:]
	return wide, le64(records[4:]) == zip64EndSize-12 && le64(records[16:]) == 0 && le64(records[24:]) == wide.entries &&
		le32(locator[4:]) == 0 && le64(locator[8:]) == uint64(offset) && le32(locator[16:]) <= 1 &&
		(d.entries == wide.entries || d.entries == math.MaxUint16) &&
		(d.size == wide.size || d.size == math.MaxUint32) &&
		(d.offset == wide.offset || d.offset == math.MaxUint32)
}

// A zipRecord is what the central and the local record of an entry both state.
type zipRecord struct {
	rawName       string
	flags, method uint16
	zipSums
}

type zipSums struct {
	crc          uint32
	packed, size uint64
}

// parseZipRecord reads the fields that both records have in the same order, from the flags on.
func parseZipRecord(fields []byte) (r zipRecord, nameSize, extraSize int) {
	r = zipRecord{flags: le16(fields), method: le16(fields[2:]),
		zipSums: zipSums{crc: le32(fields[8:]), packed: uint64(le32(fields[12:])), size: uint64(le32(fields[16:]))}}
	return r, int(le16(fields[20:])), int(le16(fields[22:]))
}

// A centralRecord is one entry of the directory.
type centralRecord struct {
	zipRecord
	creator    byte
	attributes uint32
	offset     uint64
	extra      []byte
}

func readCentralRecord(r *bufio.Reader) (c centralRecord, err error) {
	var fixed [zipCentralSize]byte
	if _, err := io.ReadFull(r, fixed[:]); err != nil || string(fixed[:4]) != zipCentralMagic {
		return c, errNoDirectory
	}
	if part := le16(fixed[34:]); part != 0 && part != math.MaxUint16 {
		return c, errors.New("it lists a file that is in another part of a split archive")
	}
	record, nameSize, extraSize := parseZipRecord(fixed[8:])
	rest := make([]byte, nameSize+extraSize+int(le16(fixed[32:])))
	if _, err := io.ReadFull(r, rest); err != nil {
		return c, errNoDirectory
	}
	record.rawName = string(rest[:nameSize])
	return centralRecord{record, fixed[5], le32(fixed[38:]), uint64(le32(fixed[42:])), rest[nameSize:][:extraSize]}, nil
}
