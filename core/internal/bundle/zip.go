package bundle

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
)

type zipArchive struct {
	archive *archive
	members []Member
}

func openZip(a *archive) (container, error) {
	reader, err := zip.NewReader(a, a.file.Size)
	if errors.Is(err, zip.ErrFormat) {
		err = errors.New("its list of files is missing or broken, as when it is cut short")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, a.damaged(err)
	}
	reader.RegisterDecompressor(zip.Deflate, inflate)
	reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())

	z, gate := &zipArchive{archive: a}, a.newGate()
	for _, entry := range reader.File {
		name := zipName(entry)
		if strings.HasSuffix(name, "/") && entry.UncompressedSize64 == 0 {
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
		if entry.Mode()&fs.ModeSymlink != 0 {
			if m.link, err = readSymlink(m); err != nil {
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
	name := entry.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a reading
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func readSymlink(m Member) (string, error) {
	const longestTarget = 4096
	content, err := m.Open()
	if err != nil {
		return "", err
	}
	target, err := io.ReadAll(io.LimitReader(content, longestTarget))
	return symlinkTarget(m.Path, string(target)), errors.Join(err, content.Close())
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
