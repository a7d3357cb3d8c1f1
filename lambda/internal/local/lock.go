package local

import (
	"errors"
	"os"
	"path/filepath"
)

// The service and a backup are two processes, which take turns through these empty files.
const (
	// writeLock is held to write or to copy the database.
	writeLock = "write.lock"
	// cleanLock is held to delete or to copy uploads.
	cleanLock = "clean.lock"
)

var errLocked = errors.New("another process holds the lock")

// lockAsService takes a lock, and makes its file if need be.
func lockAsService(folder, name string, wait bool) (unlock func(), _ error) {
	return lock(filepath.Join(folder, name), os.O_CREATE, wait)
}

// lockAsBackup waits for a lock. It does not create the file, because the service's user might then be unable to open
// it.
func lockAsBackup(folder, name string) (unlock func(), _ error) {
	if !exists(filepath.Join(folder, name)) {
		return func() {}, nil
	}
	return lock(filepath.Join(folder, name), 0, true)
}

func lock(path string, flag int, wait bool) (unlock func(), _ error) {
	file, err := os.OpenFile(path, os.O_RDONLY|flag, 0o600)
	if err != nil {
		return nil, err
	}
	if err := lockFile(file, wait); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() { release(file) }, nil
}
