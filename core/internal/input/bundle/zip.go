package bundle

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"

	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/deflate64"
)

type zipArchive struct {
	archive *archive
	members []Member
}

const zipDeflate64 = 9

var zipMethods = map[string]uint16{"bzip2": 12, "zstd": 93, "xz": 95}

func decompressor(method compression.Method) zip.Decompressor {
	return func(r io.Reader) io.ReadCloser {
		content, err := method.Open(bufio.NewReaderSize(r, 64<<10))
		if err != nil {
			return io.NopCloser(failing{err})
		}
		return content
	}
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

func openZip(a *archive) (container, error) {
	reader, err := zip.NewReader(a, a.file.Size)
	if errors.Is(err, zip.ErrFormat) {
		err = errors.New("its list of files is missing or broken, as when it is cut short")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, a.damaged(err)
	}
	reader.RegisterDecompressor(zip.Deflate, inflate)
	reader.RegisterDecompressor(zipDeflate64, func(r io.Reader) io.ReadCloser { return io.NopCloser(deflate64.NewReader(buffered(r, a.file.Size))) })
	for _, method := range compression.Methods {
		if number, ok := zipMethods[method.Name]; ok {
			reader.RegisterDecompressor(number, decompressor(method))
		}
	}

	z, gate := &zipArchive{archive: a}, a.newGate()
	for _, entry := range reader.File {
		name := zipName(entry)
		if (strings.HasSuffix(name, "/") || entry.Mode().IsDir()) && entry.UncompressedSize64 == 0 {
			continue
		}
		m := Member{Index: len(z.members), Size: int64(entry.UncompressedSize64)}
		if m.Path, err = gate.admit(name, m.Size); err != nil {
			return nil, err
		}
		const encrypted = 1
		if entry.Flags&encrypted != 0 {
			return nil, a.refuse("%s is encrypted; unpack the archive with its password, and verify the folder", m.Path)
		}
		m.Open = func() (io.ReadCloser, error) { return z.open(entry, m.Path) }
		if m.hasBytes = entry.Mode()&fs.ModeSymlink == 0; !m.hasBytes {
			m.kind = symbolicLink
			if m.target, err = readSymlink(m); err != nil {
				return nil, err
			}
		}
		z.members = append(z.members, m)
	}
	return z, nil
}

func (z *zipArchive) list(_ func(Member) bool, yield func(Member) error) error {
	for _, m := range z.members {
		if err := yield(m); err != nil {
			return err
		}
	}
	return nil
}

func (z *zipArchive) open(entry *zip.File, path string) (io.ReadCloser, error) {
	content, err := entry.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, z.archive.refuse("%s is packed with method %d, which assay does not read; unpack the archive, and verify the folder", path, entry.Method)
	} else if err != nil {
		return nil, z.archive.damaged(err)
	}
	return memberReader{content, z.archive, path}, nil
}

func zipName(entry *zip.File) string {
	name := cmp.Or(unicodeName(entry), entry.Name)
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a reading
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// unicodeName reads Info-ZIP's field 0x7075, which counts only while it has the checksum of the entry's name.
func unicodeName(entry *zip.File) string {
	const tag, header = 0x7075, 4
	for extra := entry.Extra; len(extra) >= header; {
		field := extra[header:min(len(extra), header+int(binary.LittleEndian.Uint16(extra[2:])))]
		if binary.LittleEndian.Uint16(extra) == tag && len(field) > 5 && field[0] == 1 &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) && utf8.Valid(field[5:]) {
			return string(field[5:])
		}
		extra = extra[header+len(field):]
	}
	return ""
}

func readSymlink(m Member) (string, error) {
	content, err := m.Open()
	if err != nil {
		return "", err
	}
	target, err := io.ReadAll(io.LimitReader(content, longestName))
	return string(target), errors.Join(err, content.Close())
}

// An inflater is reused, since making one costs more than unpacking a small file.
type inflater struct{ io.Reader }

var inflaters = sync.Pool{New: func() any { return &inflater{flate.NewReader(nil)} }}

func inflate(r io.Reader) io.ReadCloser {
	if section, ok := r.(*io.SectionReader); ok {
		r = buffered(r, section.Size())
	}
	i := inflaters.Get().(*inflater)
	_ = i.Reader.(flate.Resetter).Reset(r, nil) // it cannot fail
	return i
}

func (i *inflater) Close() error {
	inflaters.Put(i)
	return nil
}
