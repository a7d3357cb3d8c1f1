package unpack

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
)

const (
	errOverlap    disagreement = "overlaps what follows it"
	errGap        disagreement = "is followed by data that the list of files does not account for"
	errLeftOver   disagreement = "has data after the end of its compressed stream"
	errDescriptor disagreement = "has a data descriptor that disagrees with the list of files"
	errEarlyEnd   disagreement = "holds a data descriptor, at which a tool that reads from a pipe would end it"
)

func errLocal(what string) error {
	return disagreement(fmt.Sprintf("has another %s in its local header than in the list of files", what))
}

// A zipReader reads an entry's bytes. It reads the local header, the data and the descriptor in order through one
// buffer, so checking them takes no extra reads.
type zipReader struct {
	entry   *zipEntry
	source  *bufio.Reader
	content io.ReadCloser
	// descriptorSize is the room between the data and the next entry.
	descriptorSize uint64
	isZip64        bool

	left uint64
	crc  uint32
	err  error
}

func (z *zipArchive) open(e *zipEntry) (io.ReadCloser, error) {
	size := int64(e.end - e.offset)
	r := &zipReader{entry: e, left: e.size, source: recordBuffers.get(e, io.NewSectionReader(z.archive, int64(e.offset), size), size)}
	err := r.readLocalRecord()
	if err == nil {
		r.content, err = openZipData(e, r.source)
	}
	if err != nil {
		return nil, z.archive.errorIn(e.member.Path, err)
	}
	return memberReader{r, z.archive, e.member.Path}, nil
}

func (r *zipReader) readLocalRecord() error {
	e := r.entry
	var fixed [zipLocalSize]byte
	if _, err := io.ReadFull(r.source, fixed[:]); err != nil {
		return errOverlap
	} else if string(fixed[:4]) != zipLocalMagic {
		return errors.New("its local header is missing")
	}
	local, nameSize, extraSize := parseZipRecord(fixed[6:])
	used := uint64(zipLocalSize+nameSize+extraSize) + e.packed
	if used > e.end-e.offset {
		return errOverlap
	}
	rest := make([]byte, nameSize+extraSize)
	if _, err := io.ReadFull(r.source, rest); err != nil {
		return err
	}
	local.rawName = string(rest[:nameSize])
	fields, err := parseZipFields(rest[nameSize:])
	unicodeName, nameErr := fields.name(local.rawName)
	if err := cmp.Or(err, nameErr, fields.widen(&local.size, &local.packed), fields.checkKind(e.member.kind)); err != nil {
		return disagreement(err.Error())
	}
	// Without the field, every tool uses the header's name, like the tools that do not know the field.
	if unicodeName != "" && unicodeName != cmp.Or(e.unicodeName, e.rawName) {
		return errLocal("Unicode name")
	}
	r.descriptorSize, r.isZip64 = e.end-e.offset-used, fields.zip64 != nil
	return e.compare(local)
}

func (e *zipEntry) compare(local zipRecord) error {
	// 7z leaves out an entry whose flags differ in anything that could matter.
	flags := ^uint16(zipLevel)
	if isASCII(e.rawName) {
		flags &^= zipIsUTF8
	}
	// In an entry with a descriptor, the local header may leave these fields blank.
	agrees := func(stated, central uint64) bool {
		return stated == central || e.flags&zipHasDescriptor != 0 && (stated == 0 || stated == math.MaxUint32)
	}
	switch {
	case local.rawName != e.rawName:
		return errLocal("name")
	case local.method != e.method:
		return errLocal("method")
	case local.flags&flags != e.flags&flags:
		return errLocal("set of flags")
	case !agrees(local.size, e.size) || !agrees(local.packed, e.packed):
		return errLocal("size")
	case !agrees(uint64(local.crc), uint64(e.crc)):
		return errLocal("checksum")
	}
	return nil
}

// Read holds back the last bytes until the entry has passed its checks, since a caller may not ask for more.
func (r *zipReader) Read(p []byte) (n int, err error) {
	if r.err != nil {
		return 0, r.err
	}
	if r.left > 0 {
		n, err = r.content.Read(p[:min(uint64(len(p)), r.left)])
		r.crc, r.left = crc32.Update(r.crc, crc32.IEEETable, p[:n]), r.left-uint64(n)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		r.err = err
	case r.left == 0:
		if r.err = r.finish(); r.err == nil {
			r.err = io.EOF
			return n, nil
		}
	case err != nil:
		r.err = io.ErrUnexpectedEOF
	default:
		return n, nil
	}
	return 0, r.err
}

func (r *zipReader) Close() error {
	if r.source == nil {
		return nil
	}
	err := r.content.Close()
	recordBuffers.put(r.entry, r.source)
	r.source, r.err = nil, fs.ErrClosed
	return err
}

// mayStayOpen reports whether the entry's reader is small. The other decoders have large windows.
func (e *zipEntry) mayStayOpen() bool { return e.method == zipStored || e.method == zipDeflated }

func (r *zipReader) finish() error {
	var more [1]byte
	switch _, err := io.ReadFull(r.content, more[:]); {
	case err == nil:
		return disagreement("unpacks to more bytes than the list of files states")
	case !errors.Is(err, io.EOF):
		return err
	case r.crc != r.entry.crc:
		return errors.New("its checksum is wrong")
	}
	return r.checkDescriptor()
}

func (r *zipReader) checkDescriptor() error {
	const narrow, wide = 12, 20
	e := r.entry
	switch {
	case e.flags&zipHasDescriptor == 0 && r.descriptorSize == 0:
		return nil
	case e.flags&zipHasDescriptor == 0 || r.descriptorSize > wide+uint64(len(zipDescriptorMagic)):
		return errGap
	}
	descriptor, err := r.source.Peek(int(r.descriptorSize))
	if err != nil {
		return err
	}
	descriptor, hasMagic := bytes.CutPrefix(descriptor, []byte(zipDescriptorMagic))
	var stated zipSums
	switch {
	// In a pipe, only the magic shows where stored data ends, and only the zip64 field how long the descriptor is.
	case e.method == zipStored && !hasMagic:
		return errDescriptor
	case len(descriptor) == narrow && !r.isZip64:
		stated = zipSums{le32(descriptor), uint64(le32(descriptor[4:])), uint64(le32(descriptor[8:]))}
	case len(descriptor) == wide:
		stated = zipSums{le32(descriptor), le64(descriptor[4:]), le64(descriptor[12:])}
	default:
		return errDescriptor
	}
	if stated != e.zipSums {
		return errDescriptor
	}
	return nil
}
