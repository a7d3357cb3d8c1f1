package bundle

import (
	"archive/tar"
	"bytes"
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
	return append(glue, make([]byte, padding+2*tarBlock)), nil
}
