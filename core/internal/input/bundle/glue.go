package bundle

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
)

// TarGlue gives what stands between files in a tar of them: one piece before each file, and
// one after the last. Verifying that tar gives the report of the files themselves.
func TarGlue(files []File) ([][]byte, error) {
	glue := make([][]byte, 0, len(files)+1)
	padding := int64(0)
	for _, f := range files {
		piece := bytes.NewBuffer(make([]byte, padding))
		// The wrapping folder is what keeps a lone folder of the bundle's own from being taken off.
		header := &tar.Header{Name: "bundle/" + f.Path, Size: f.Size, Mode: 0o644, Format: tar.FormatGNU}
		if err := tar.NewWriter(piece).WriteHeader(header); err != nil {
			return nil, fmt.Errorf("%s cannot be packed: %w", f.Path, err)
		}
		glue, padding = append(glue, piece.Bytes()), -f.Size&(tarBlock-1)
	}
	// The folder's own entry makes a tar of no files one that can be recognised.
	end := bytes.NewBuffer(make([]byte, padding))
	archive := tar.NewWriter(end)
	err := errors.Join(archive.WriteHeader(&tar.Header{Name: "bundle/", Typeflag: tar.TypeDir, Mode: 0o755, Format: tar.FormatGNU}), archive.Close())
	return append(glue, end.Bytes()), err
}
