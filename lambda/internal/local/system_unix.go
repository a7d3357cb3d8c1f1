//go:build unix

package local

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// diskSpace returns the bytes that this user can still write to a folder's disk, and the disk's size.
func diskSpace(folder string) (free, total int64, err error) {
	var disk unix.Statfs_t
	err = unix.Statfs(folder, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), int64(disk.Blocks) * int64(disk.Bsize), err //nolint:unconvert // the types differ between systems
}

func lockFile(file *os.File, wait bool) error {
	how := unix.LOCK_EX
	if !wait {
		how |= unix.LOCK_NB
	}
	for {
		if err := unix.Flock(int(file.Fd()), how); errors.Is(err, unix.EWOULDBLOCK) {
			return errLocked
		} else if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// release unlocks and closes a file. Closing alone keeps the lock of one that is mapped into memory.
func release(file *os.File) {
	_ = unix.Flock(int(file.Fd()), unix.LOCK_UN)
	_ = file.Close()
}
