package unpack

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
)

const (
	zipIsEncrypted   = 1<<0 | 1<<6 | 1<<13
	zipLevel         = 1<<1 | 1<<2
	zipHasDescriptor = 1 << 3
	zipIsPatch       = 1 << 5
	zipIsUTF8        = 1 << 11
)

// A zipArchive is read here and not by package zip, which hides the local records
// and lets anything stand around the entries.
type zipArchive struct {
	archive *archive
	entries []*zipEntry
	gate    *gate
}

type zipEntry struct {
	zipRecord
	member      Member
	unicodeName string
	// The local record, the data and the descriptor must fill the archive from offset to end.
	offset, end uint64
}

func openZip(a *archive) (container, error) {
	d, err := a.findZipDirectory()
	if err != nil {
		return nil, err
	}
	z := &zipArchive{archive: a, gate: a.newGate()}
	records, index := buffered(io.NewSectionReader(a, int64(d.offset), int64(d.size)), int64(d.size)), 0
	for _, err := records.Peek(1); !errors.Is(err, io.EOF); _, err = records.Peek(1) {
		record, err := readCentralRecord(records)
		if err != nil {
			return nil, a.damaged(err)
		}
		e, err := z.admit(record)
		if err != nil {
			return nil, err
		}
		if e.member.Index = index; e.member.kind != directory {
			index++
		}
		z.entries = append(z.entries, e)
	}
	// Some writers without zip64 let the count run over.
	if count := uint64(len(z.entries)); d.entries != count && d.entries != count%(1<<16) {
		return nil, a.ambiguous("the archive lists %d entries, and its end record counts %d", count, d.entries)
	}
	if err := cmp.Or(z.gate.checkTogether(), z.assignRanges(d.offset)); err != nil {
		return nil, err
	}
	z.gate.names = nil
	return z, nil
}

func (z *zipArchive) admit(c centralRecord) (*zipEntry, error) {
	e, name, aliases, err := newZipEntry(c)
	if err != nil {
		return nil, z.archive.ambiguousEntry(c.rawName, err)
	}
	if err := z.gate.admit(&e.member, name); err != nil {
		return nil, err
	}
	for _, alias := range aliases {
		if err := z.gate.admitAlias(&e.member, alias); err != nil {
			return nil, err
		}
	}
	switch {
	case e.flags&zipIsEncrypted != 0:
		return nil, z.archive.refuse("%s is encrypted; unpack the archive with its password, and verify the folder", e.member.Path)
	case e.flags&zipIsPatch != 0 || e.method != zipStored && zipDecoders[e.method] == nil:
		return nil, z.archive.refuse("%s is compressed with zip method %d, which assay does not read; unpack the archive, and verify the folder", e.member.Path, e.method)
	case e.member.kind == symbolicLink:
		err = z.gate.spendOnName(int(min(e.member.Size, longestName)))
	}
	return e, err
}

func newZipEntry(c centralRecord) (e *zipEntry, name string, aliases []string, err error) {
	fields, err := parseZipFields(c.extra)
	if err = cmp.Or(err, fields.widen(&c.size, &c.packed, &c.offset)); err != nil {
		return nil, "", nil, err
	}
	e = &zipEntry{zipRecord: c.zipRecord, offset: c.offset}
	if e.unicodeName, err = fields.name(c.rawName); err != nil {
		return nil, "", nil, err
	}
	if name, aliases, err = zipNames(c, e.unicodeName); err != nil {
		return nil, "", nil, err
	}
	k, err := zipKind(c.creator, c.attributes, strings.HasSuffix(name, "/"))
	e.member = Member{Size: int64(c.size), kind: k, hasBytes: k == regular}
	return e, name, aliases, cmp.Or(err, fields.checkKind(k))
}

// assignRanges returns each entry the bytes up to the next one, so that no bytes are left over or shared.
func (z *zipArchive) assignRanges(directory uint64) error {
	byOffset := slices.Clone(z.entries)
	slices.SortStableFunc(byOffset, func(a, b *zipEntry) int { return cmp.Compare(a.offset, b.offset) })
	end := directory
	for _, e := range slices.Backward(byOffset) {
		if e.offset >= end || e.packed > end-e.offset {
			return z.archive.ambiguousEntry(e.member.Path, errOverlap)
		}
		e.end, end = end, e.offset
	}
	if end > 0 {
		return z.archive.ambiguous("the archive starts with data that its list of files does not account for")
	}
	return nil
}

func (z *zipArchive) list(_ func(Member) bool, yield func(Member) error) error {
	for _, e := range z.entries {
		if e.member.kind == symbolicLink && e.member.target == "" {
			if err := z.readTarget(e); err != nil {
				return err
			}
		}
		m := e.member
		m.Open, m.mustBeRead = func() (io.ReadCloser, error) { return z.open(e) }, m.kind != symbolicLink
		m.MayStayOpen = e.mayStayOpen()
		if err := yield(m); err != nil {
			return err
		}
	}
	return nil
}

func (z *zipArchive) readTarget(e *zipEntry) error {
	content, err := z.open(e)
	if err != nil {
		return err
	}
	target, err := io.ReadAll(io.LimitReader(content, longestName+1))
	if err := cmp.Or(err, content.Close(), z.gate.checkTarget(&e.member, string(target))); err != nil {
		return err
	}
	e.member.target = string(target)
	return nil
}
