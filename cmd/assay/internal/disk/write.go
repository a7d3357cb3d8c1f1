package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Create writes a file that must not exist yet.
func Create(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return errors.New(path + " exists already, and is left as it is")
	} else if err != nil {
		return unwritable(path, err)
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return unwritable(path, errors.Join(err, os.Remove(path)))
	}
	return nil
}

// Replace writes a file whole or not at all, and follows no link that stands in its place.
func Replace(path string, data []byte) error {
	staged := path + "." + rand.Text()
	if err := Create(staged, data, 0o644); err != nil {
		return unwritable(path, errors.Unwrap(err))
	}
	if err := os.Rename(staged, path); err != nil {
		return unwritable(path, errors.Join(errors.Unwrap(err), os.Remove(staged)))
	}
	return nil
}

func unwritable(path string, err error) error {
	return fmt.Errorf("%s cannot be written: %w", path, Cause(err))
}
