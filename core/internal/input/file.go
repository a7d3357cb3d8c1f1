package input

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
)

// File is one file of a bundle, with what its bytes show about it.
type File struct {
	Path   string
	Size   int64
	SHA256 string
	// Others holds the digests of other algorithms that claims turned out to use.
	Others map[digest.Algorithm]string
	// IsText and IsCompressed decide which explanations of a mismatch are tried.
	IsText, IsCompressed bool
	// Archive is zip, tar, 7z or RAR where the file is such an archive.
	Archive string
	// Added says that the user brought the file to the bundle afterwards.
	Added bool
	// WasLeftOut says that it is a system file or lies in .git, and is part of the bundle only because a claim names it.
	WasLeftOut bool
	// Content identifies the file's bytes. Links to one file have the same number.
	Content int
}

// Digest returns the file's digest in hex, or "" where it was not taken.
func (f *File) Digest(algorithm digest.Algorithm) string {
	if algorithm == digest.SHA256 {
		return f.SHA256
	}
	return f.Others[algorithm]
}

// Has reports whether a checksum matches the file.
func (f *File) Has(c digest.Checksum) bool { return f.Digest(c.Algorithm) == c.Hex }

// Folder is the folder that holds the file: "" for the root.
func (f *File) Folder() string {
	folder, _ := path.Split(f.Path)
	return strings.TrimSuffix(folder, "/")
}

// Link is a symbolic link or, where it has no target, a device or a FIFO.
type Link struct {
	Path string
	// Target is exactly as the link has it.
	Target string
}
