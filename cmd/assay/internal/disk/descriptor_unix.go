//go:build unix

package disk

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// A descriptor is an open file without what os.File adds, which for a small file costs as much as reading it.
type descriptor int

// A stamp differs once a file has been replaced or written to, unless the writer puts its time back.
// It leaves out the inode's own time, which a backup that only makes a link moves too.
type stamp struct {
	device, inode uint64
	size          int64
	modified      unix.Timespec
}

func stampOf(info *unix.Stat_t) stamp {
	return stamp{uint64(info.Dev), info.Ino, info.Size, info.Mtim} //nolint:unconvert // its type depends on the system
}

// retried repeats a call that a signal interrupts, as one to a network file system can be.
func retried(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func stampAt(path string) (stamp, error) {
	var info unix.Stat_t
	err := retried(func() error { return unix.Stat(path, &info) })
	return stampOf(&info), err
}

func openDescriptor(path string) (descriptor, error) {
	var fd int
	err := retried(func() (err error) {
		// Should a FIFO have taken the file's place, opening it must not wait.
		fd, err = unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
		return err
	})
	return descriptor(fd), err
}

func (d descriptor) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) && err == nil {
		err = retried(func() error {
			more, err := unix.Pread(int(d), p[n:], offset+int64(n))
			if n += max(more, 0); more == 0 && err == nil {
				return io.EOF
			}
			return err
		})
	}
	return n, err
}

func (d descriptor) stamp() (stamp, error) {
	var info unix.Stat_t
	err := retried(func() error { return unix.Fstat(int(d), &info) })
	return stampOf(&info), err
}

func (d descriptor) close() error { return unix.Close(int(d)) }
