package unpack

import (
	"errors"
	"math"
)

// zipFields are the extra fields of a record that affect an entry's name, kind or size. An absent one is nil.
type zipFields struct {
	zip64, unicodeName, asiUnix, libarchive []byte
}

var errZipFields = errors.New("has a malformed or repeated extra field")

func parseZipFields(extra []byte) (f zipFields, err error) {
	// Tools that align entries leave up to three stray bytes.
	for len(extra) >= 4 {
		tag, size := le16(extra), int(le16(extra[2:]))
		if extra = extra[4:]; size > len(extra) {
			return f, errZipFields
		}
		field := new([]byte)
		switch tag {
		case 0x0001:
			field = &f.zip64
		case 0x7075:
			field = &f.unicodeName
		case 0x756e:
			field = &f.asiUnix
		case 0x6c78:
			field = &f.libarchive
		}
		if *field != nil {
			return f, errZipFields
		}
		*field, extra = extra[:size], extra[size:]
	}
	return f, nil
}

// widen replaces, in order, the numbers that were too large for their record.
func (f zipFields) widen(numbers ...*uint64) error {
	wide := f.zip64
	for _, n := range numbers {
		if *n != math.MaxUint32 || f.zip64 == nil {
			continue
		}
		if len(wide) < 8 {
			return errZipFields
		}
		*n, wide = le64(wide), wide[8:]
	}
	return nil
}

const (
	creatorUnix = 3

	dosVolumeLabel, dosFolder = 0x08, 0x10

	unixType, unixFIFO, unixFolder, unixFile, unixLink = 0o170000, 0o010000, 0o040000, 0o100000, 0o120000
)

// zipKind returns an entry's kind, where its name and its attributes leave no doubt about it.
func zipKind(creator byte, attributes uint32, hasSlash bool) (kind, error) {
	mode := attributes >> 16 & unixType
	switch {
	case mode == unixLink && (creator != creatorUnix || hasSlash):
		return 0, errors.New("is a link to some tools only")
	case hasSlash:
		return directory, nil
	case mode == unixFolder || attributes&dosFolder != 0:
		return 0, errors.New("is a folder by its attributes, and a file by its name")
	case attributes&dosVolumeLabel != 0:
		return 0, errors.New("is marked as a volume label, which only some tools unpack")
	case mode == unixLink:
		return symbolicLink, nil
	// zip gives the mode of a FIFO to what it has read from a pipe, and every tool makes a file of that.
	case creator == creatorUnix && mode != 0 && mode != unixFile && mode != unixFIFO:
		return 0, errors.New("is a device or socket to some tools, and a file to others")
	}
	return regular, nil
}

// checkKind looks at the fields that carry a mode of their own, which unzip or bsdtar prefers.
func (f zipFields) checkKind(want kind) error {
	var stated []uint32
	if len(f.asiUnix) >= 6 {
		stated = append(stated, uint32(le16(f.asiUnix[4:]))<<16)
	}
	if len(f.libarchive) > 0 {
		// A bitmap says which of the creator, the internal and the external attributes follow.
		const hasCreator, hasInternal, hasExternal, goesOn = 1, 2, 4, 0x80
		bitmap := int(f.libarchive[0])
		at := 1 + 2*(bitmap&hasCreator) + bitmap&hasInternal
		if bitmap&goesOn != 0 || bitmap&hasExternal != 0 && len(f.libarchive) < at+4 {
			return errZipFields
		} else if bitmap&hasExternal != 0 {
			stated = append(stated, le32(f.libarchive[at:]))
		}
	}
	for _, attributes := range stated {
		if k, err := zipKind(creatorUnix, attributes, want == directory); err != nil || k != want {
			return errors.New("has an extra field that makes it another kind of file")
		}
	}
	return nil
}
