package disk

import (
	"errors"

	"github.com/assay-verify/assay/core"
)

// A file is open, and knows how it looked when it was listed.
type file struct {
	descriptor
	listed stamp
}

func open(path string, listed stamp) (core.Content, error) {
	opened, err := openDescriptor(path)
	if err != nil {
		return nil, err
	}
	return file{opened, listed}, nil
}

func (f file) Close() error {
	now, err := f.stamp()
	if err == nil && now != f.listed {
		err = errors.New("it changed while it was read; verify again once nothing writes to it")
	}
	return errors.Join(err, f.close())
}
