package unpack

import (
	"io"

	"github.com/assay-verify/assay/core/bundle"
)

// Member is one file of a bundle while it is visited.
type Member struct {
	// Index is the same each time that the bundle is read.
	Index int
	// Path still has the folder that may wrap an archive.
	Path  string
	Size  int64
	Added bool
	// Open may be called once. The reader gives Size bytes, or an error that names the file.
	Open func() (io.ReadCloser, error)
	// SHA256 asks the host for the digest. It is nil if the host cannot supply one.
	SHA256 func() ([32]byte, error)
	// MayStayOpen says that the reader can be used after the visit, and holds little memory.
	MayStayOpen bool

	kind kind
	// target is a symbolic link's target as written, or the path of the member that a hard link refers to.
	target string
	// hasBytes says that the member can be opened.
	hasBytes bool
	// mustBeRead says that the archive is fully checked only once this member has been read.
	mustBeRead bool
	// randomAccess opens the bytes for reading in any order, and is nil where they are compressed.
	randomAccess func() (bundle.Content, error)
	// digest asks the host for a digest of any algorithm. It may be nil.
	digest func(algorithm string) ([]byte, error)
	// inTurn says that the member must be read before the next one is listed.
	inTurn bool
}

type kind uint8

const (
	regular kind = iota
	// A directory is an archive's entry for a folder. It has no index, and is never visited.
	directory
	hardLink
	special
	symbolicLink
)
