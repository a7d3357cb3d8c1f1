package local

import (
	"context"
	"crypto/ecdsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	databaseName  = "results.db"
	keyName       = "receipt-key.pem"
	publicKeyName = "receipt-key.pub"
	retiredName   = "retired-keys"
	objectsName   = "objects"
)

// Folder is a data folder that is open.
type Folder struct {
	Records *Records
	Bucket  *Bucket
	Key     *ecdsa.PrivateKey
	path    string
	log     *slog.Logger
}

// hasServed reports whether a service has run on a folder. The first start creates these paths after the database and
// the key, so it can be interrupted at any point. Tokens, bundles and a key do not count, since they may be put there
// beforehand.
func hasServed(folder string) bool {
	return exists(filepath.Join(folder, publicKeyName)) || exists(filepath.Join(folder, objectsName, "staged")) || exists(filepath.Join(folder, objectsName, "receipts"))
}

func checkHasServed(folder string) error {
	if !hasServed(folder) && !exists(filepath.Join(folder, databaseName)) {
		return fmt.Errorf("%s is not a folder that assay serve has used; give the service's data folder with --data", folder)
	}
	return nil
}

// checkPresent reports a database that is missing or empty.
func checkPresent(path string) error {
	if !exists(path) {
		return damaged("it is missing, though the folder has been used")
	}
	if info, err := os.Stat(path); err != nil || info.Size() > 0 {
		return err
	}
	return damaged("it is empty, though the folder has been used")
}

// OpenFolder opens a data folder, or sets up a new one. If a used folder has lost its database or its key, it fails and
// does not make new ones.
func OpenFolder(path string, log *slog.Logger) (_ *Folder, err error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	if exists(filepath.Join(path, unfinishedRestore)) {
		return nil, fmt.Errorf("a restore into %s has not finished; if it was cut off, empty the folder and run it again", path)
	}
	f, database := &Folder{path: path, log: log}, filepath.Join(path, databaseName)
	if hasServed(path) {
		if err := checkPresent(database); err != nil {
			return nil, explainDamage(database, err)
		}
	}
	if f.Records, err = OpenRecords(database); err != nil {
		return nil, err
	}
	if err := f.openKeyAndBucket(); err != nil {
		return nil, errors.Join(err, f.Records.Close())
	}
	return f, nil
}

func (f *Folder) openKeyAndBucket() error {
	newest, err := f.Records.List(context.Background(), result.Query{Limit: 1})
	if err != nil {
		return err
	}
	if !hasServed(f.path) && len(newest) == 0 {
		if _, err := LoadKey(filepath.Join(f.path, keyName)); err != nil {
			return err
		}
	}
	if f.Key, err = ownKey(f.path); err != nil {
		return err
	}
	if err := notePublicKey(f.path, f.Key); err != nil {
		return err
	}
	if len(newest) == 0 {
		if receipt, _ := newestReceipt(f.path); receipt != nil {
			f.log.Warn("results.db has no results, though there are receipts; stop the service and run assay repair to rebuild them", "folder", f.path)
		}
	}
	private, _ := f.Key.Bytes() // a key that was parsed can be encoded
	secret := sha256.Sum256(append(private, "upload addresses"...))
	if f.Bucket, err = OpenBucket(filepath.Join(f.path, objectsName), secret[:]); err != nil {
		return err
	}
	f.Bucket.log = f.log
	if err := f.awaitAgain(); err != nil {
		return errors.Join(err, f.Bucket.Close())
	}
	return nil
}

// Close releases the folder.
func (f *Folder) Close() error { return errors.Join(f.Records.Close(), f.Bucket.Close()) }

// CheckKeyFile returns an error if the key file is gone. The key in memory would otherwise hide that until the next
// start.
func (f *Folder) CheckKeyFile() error {
	_, err := os.Stat(filepath.Join(f.path, keyName))
	return err
}
