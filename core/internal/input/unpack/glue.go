package unpack

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/bundle"
)

// TarGlue returns the headers and padding that turn some files into a tar: one piece before each file, and one after the
// last. Verifying that tar gives the same report as verifying the files.
//
// A special file or a symbolic link consists of its piece alone. The exception is a link that has content but would not
// resolve inside the tar, such as an absolute one. It is packed as a regular file. Each piece ends with the next file's
// header, so a caller can tell the cases apart with [tar.Reader].
func TarGlue(files []bundle.File) ([][]byte, error) {
	glue := make([][]byte, 0, len(files)+1)
	wrapper, padding := wrapperFor(files), int64(0)
	for _, m := range packedAs(files) {
		header := &tar.Header{Name: wrapper + m.Path, Mode: 0o644, Format: tar.FormatGNU}
		switch m.kind {
		case symbolicLink:
			header.Typeflag, header.Linkname = tar.TypeSymlink, m.target
		case special:
			header.Typeflag = tar.TypeFifo
		default:
			header.Size = m.Size
		}
		piece := bytes.NewBuffer(make([]byte, padding))
		if err := tar.NewWriter(piece).WriteHeader(header); err != nil {
			return nil, fmt.Errorf("%s cannot be packed: %w", m.Path, err)
		}
		glue, padding = append(glue, piece.Bytes()), -header.Size&(tarBlock-1)
	}
	// The entry for the folder makes the tar recognisable even if it has no files.
	end := bytes.NewBuffer(make([]byte, padding))
	archive := tar.NewWriter(end)
	err := errors.Join(archive.WriteHeader(&tar.Header{Name: wrapper, Typeflag: tar.TypeDir, Mode: 0o755, Format: tar.FormatGNU}), archive.Close())
	return append(glue, end.Bytes()), err
}

// wrapperFor returns the folder that wraps the tar. Without one, a bundle that consists of a single folder would lose it
// when it is read. No link may mention the name, or a link that leaves the bundle could lead back in.
func wrapperFor(files []bundle.File) string {
	named := map[string]bool{}
	for _, f := range files {
		for name := range strings.SplitSeq(f.Link, "/") {
			named[name] = true
		}
	}
	wrapper := "bundle"
	for n := 2; named[wrapper]; n++ {
		wrapper = fmt.Sprint("bundle-", n)
	}
	return wrapper + "/"
}

// packedAs returns the member that each file becomes in the tar.
func packedAs(files []bundle.File) []Member {
	members := make([]Member, len(files))
	for i, f := range files {
		members[i] = memberOf(f, i)
	}
	if !slices.ContainsFunc(members, func(m Member) bool { return m.kind == symbolicLink }) {
		return members
	}
	links, packed := newResolver(members, nil), slices.Clone(members)
	for i, m := range members {
		if m.kind != symbolicLink || !m.hasBytes {
			continue
		}
		if file, inGit := links.fileOf(links.find(m.Path).member()); !inGit && (file == nil || file.Size != m.Size) {
			packed[i].kind = regular
		}
	}
	return packed
}
