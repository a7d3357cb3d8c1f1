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

// TarGlue gives what stands between files in a tar of them: one piece before each file, and
// one after the last. Verifying that tar gives the report of the files themselves.
//
// A special file or a symbolic link is all in its piece, and no bytes follow. The exception is a link
// with content that its target would not lead to in the tar, such as an absolute one: it goes as a plain
// file. The piece before a file ends with its header, so [tar.Reader] tells which is which.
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
	// The folder's own entry makes a tar of no files one that can be recognised.
	end := bytes.NewBuffer(make([]byte, padding))
	archive := tar.NewWriter(end)
	err := errors.Join(archive.WriteHeader(&tar.Header{Name: wrapper, Typeflag: tar.TypeDir, Mode: 0o755, Format: tar.FormatGNU}), archive.Close())
	return append(glue, end.Bytes()), err
}

// wrapperFor names the wrapping folder, which keeps a lone folder of the bundle's own from being
// taken off. No link names it, or one that leads out of the bundle could lead back in.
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

// packedAs gives the member that each file becomes in the tar.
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
