// Package bundle describes how a program offers files to assay.
//
// A bundle is the set of files under test. Most programs never build these types by hand:
// core.FromFS offers a file system, and core.NewFile offers bytes that are in memory.
// Build a [File] yourself for other storage, such as an object store, or for an archive on disk.
package bundle

import "io"

// Input is the files under test.
type Input struct {
	// Files may stand in any order. They are opened roughly in this order, so slow storage can read ahead.
	Files []File
	// Loose says that the files were given one by one, not as a folder. If there is
	// only one, and it is a zip or a tar, its content is the bundle.
	Loose bool
}

// File is one file of an [Input]. Most need only Path, Size and Open.
type File struct {
	// Path is relative to the bundle's root, with forward slashes.
	Path string
	// Size is the number of bytes. Content that ends before it is an error. Content that goes on is read only up to it,
	// and is an error if it has a Stat method that shows this, as an *os.File does.
	Size int64
	// Added marks a file that the user brought to a bundle afterwards. It joins the
	// files of an archive, and an expected digest of the bundle need not include it.
	Added bool
	// Link is the target of a symbolic link, as it is written. Such a file has
	// Open and Size only if it leads to a regular file of the same input.
	Link string
	// Special marks a device, FIFO or socket, which has no content.
	Special bool
	// Open gives the bytes. It is called once for most files, and again where a mismatch
	// needs explaining or a check reads the file. Several files are opened at the same time.
	Open func() (Content, error)
	// SHA256, if set, gives the file's digest by a faster way that you have, and assay trusts it.
	// Only the first bytes of a binary file are then read.
	SHA256 func() ([32]byte, error)
	// Digest, if set, gives the file's digest of any algorithm, by its name in a report, so that the file
	// is not read again for it. The digests that are needed together are all asked for, even after an error.
	Digest func(algorithm string) ([]byte, error)
}

// Content is an open file, such as an *os.File. It is read from front to back in pieces of up to
// 1 MiB, except that a zip archive is read from its end first, and then by
// several workers at once. A worker may have several files open, unless the
// number of workers is set. Close may report that the file changed meanwhile.
type Content interface {
	io.ReaderAt
	io.Closer
}

// Refusal says that a bundle cannot be verified as it is: it is a damaged or
// ambiguous archive, or past a limit. Trying again will not help.
type Refusal struct {
	// Path names the file at fault; it is empty where the whole bundle is.
	Path string
	// Reason is the cause, in words for the user.
	Reason string
	// IsPastLimit says that the bundle may be sound, and only needs a higher limit.
	IsPastLimit bool
}

// Error gives the path and the reason.
func (r *Refusal) Error() string {
	if r.Path == "" {
		return r.Reason
	}
	return r.Path + ": " + r.Reason
}
