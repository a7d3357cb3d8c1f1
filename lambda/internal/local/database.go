package local

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// ErrInUse says that another process has the records open.
var ErrInUse = errors.New("another assay serve is using it")

// errDamaged marks damage to the database that a repair can fix.
var errDamaged = errors.New("damaged")

func damaged(cause any) error { return fmt.Errorf("%w (%v)", errDamaged, cause) }

// explainDamage adds the file's name to an error and, if the file is damaged, what to do about it.
func explainDamage(path string, err error) error {
	switch {
	case errors.Is(err, errDamaged):
		return fmt.Errorf("%s is %w; with the service stopped, run assay repair --data %q to save what can be read, or restore a backup", path, err, filepath.Dir(path))
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// A database wraps a bbolt file so that damage gives an error and never a panic. After damage it refuses all reads and
// writes, since a write could destroy what a repair would save.
type database struct {
	// mutex admits one transaction at a time: a panic can leave bbolt's own locks held, and any other would wait for ever.
	mutex  sync.Mutex
	path   string
	bolt   *bolt.DB
	file   *os.File
	opened fs.FileInfo
	damage error
}

func openDatabase(path string) (*database, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if err := whileUnused(path, func() error { return eachStored(path, func(result.Result) {}) }); err != nil {
			return nil, explainDamage(path, err)
		}
	}
	d := &database{path: path}
	var err error
	d.bolt, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, OpenFile: func(name string, flag int, mode fs.FileMode) (_ *os.File, err error) {
		d.file, err = os.OpenFile(name, flag, mode)
		return d.file, err
	}})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrInUse
	} else if err == nil {
		if d.opened, err = d.file.Stat(); err != nil {
			err = errors.Join(err, d.bolt.Close())
		}
	}
	return d, explainDamage(path, err)
}

// whileUnused runs a task while holding the database's lock, or returns [ErrInUse] if a service holds it.
func whileUnused(path string, task func() error) error {
	// To open a file for reading, bbolt takes the lock and reads no more than the headers.
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, ReadOnly: true})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return ErrInUse
	} else if err == nil {
		defer db.Close()
	}
	return task() // the task will report any other problem with the file
}

// eachStored visits the results in a file that nobody is writing, up to the first damage.
func eachStored(path string, visit func(result.Result)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var ofRecord error
	stored, linked := map[string]bool{}, []string{}
	err = walkPages(file, info.Size(), func(bucket string, key, value []byte) error {
		if bucket == string(linksBucket) {
			linked = append(linked, string(value))
			return nil
		}
		if bucket != string(resultsBucket) {
			if _, err := decode(key, value); err == nil {
				return errors.New("the name of the results' bucket has changed")
			}
			return nil
		}
		var r result.Result
		if r, ofRecord = decode(key, value); ofRecord == nil {
			stored[r.ID] = true
			visit(r)
		}
		return ofRecord
	})
	if err != nil {
		return cmp.Or(ofRecord, damaged(err))
	}
	for _, id := range linked {
		if !stored[id] {
			return damaged(fmt.Sprintf("the record %.40q is gone", id))
		}
	}
	return nil
}

// View reads in one transaction.
func (d *database) View(read func(*bolt.Tx) error) error {
	return d.guard(func() error { return d.bolt.View(read) })
}

// Update writes in one transaction.
func (d *database) Update(write func(*bolt.Tx) error) error {
	unlock, err := lockAsService(filepath.Dir(d.path), writeLock, true)
	if err != nil {
		return err
	}
	defer unlock()
	return d.guard(func() error { return d.bolt.Update(write) })
}

func (d *database) guard(transaction func() error) (err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.damage != nil {
		return d.damage
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // the file is mapped into memory
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("a page cannot be read")
		}
		if errors.Is(err, errDamaged) {
			d.damage = explainDamage(d.path, err)
			err = d.damage
		}
	}()
	if now, err := os.Stat(d.path); errors.Is(err, fs.ErrNotExist) || err == nil && (!os.SameFile(now, d.opened) || now.Size() < d.opened.Size()) {
		return damaged("it was removed, replaced or cut short while the service ran")
	} else if err == nil {
		d.opened = now
	}
	return transaction()
}

// Close releases the file.
func (d *database) Close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.damage != nil {
		release(d.file) // bbolt's Close would wait for its locks
		return nil
	}
	return d.bolt.Close()
}
