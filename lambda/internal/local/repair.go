package local

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// Repaired says what a repair found and did.
type Repaired struct {
	// Saved counts the records that could be read, and Rebuilt those that were made again from a receipt.
	Saved, Rebuilt int
	// Incomplete counts the results whose report or receipt is missing or has changed.
	Incomplete int
	// UnusableReceipts counts those that are damaged, or that no known key of the folder signed.
	UnusableReceipts int
	// IsRewritten is false where the database needed no repair. KeptAt is where the old file is, if there was one.
	IsRewritten bool
	KeptAt      string
	// HasNewKey says that the key was changed. OldKeyAt is where the old public key is, if it was known.
	HasNewKey bool
	OldKeyAt  string
}

// Repair repairs the folder of a stopped service. It deletes nothing, and changes a lost or replaced key only if newKey
// is set.
func Repair(folder string, newKey bool) (done Repaired, _ error) {
	if err := checkHasServed(folder); err != nil {
		return done, err
	}
	path := filepath.Join(folder, databaseName)
	var records map[string]result.Result
	err := whileUnused(path, func() (err error) {
		if _, err = ownKey(folder); err != nil && newKey && !errors.Is(err, fs.ErrPermission) {
			done.OldKeyAt, err = changeKey(folder)
			done.HasNewKey = err == nil
		}
		if err == nil {
			records, err = done.salvage(folder)
		}
		return err
	})
	if errors.Is(err, ErrInUse) {
		return done, explainDamage(path, errors.New(err.Error()+"; stop that first"))
	}
	if err != nil || !done.IsRewritten {
		return done, err
	}
	return done, replaceFile(path, func(partial string) error {
		if err := writeDatabase(partial, records); err != nil || !exists(path) {
			return err
		}
		done.KeptAt = path + ".damaged-" + stamp()
		return os.Link(path, done.KeptAt)
	})
}

// salvage returns every record that can be read or rebuilt, and counts them.
func (done *Repaired) salvage(folder string) (map[string]result.Result, error) {
	path, records := filepath.Join(folder, databaseName), map[string]result.Result{}
	if eachStored(path, func(r result.Result) { records[r.ID] = r }) != nil {
		data, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		carved := carve(data)
		maps.Copy(carved, records)
		records, done.IsRewritten = carved, true
	}
	receipts, unusable, err := signedReceipts(folder)
	for id, signed := range receipts {
		r := records[id]
		isConfirmed := slices.ContainsFunc(signed, func(s storedReceipt) bool { return s.confirms(r) })
		// An interrupted job leaves a receipt that no record names. So a final record is kept if its own receipt is not
		// among these.
		own := slices.IndexFunc(signed, func(s storedReceipt) bool {
			return r.Final() && (s.digest == r.ReceiptDigest || r.ReceiptDigest != "" && s.Time.Equal(*r.Finished))
		})
		if isConfirmed || r.Final() && own < 0 {
			continue
		}
		chosen := slices.MaxFunc(signed, func(a, b storedReceipt) int { return a.Time.Compare(b.Time) })
		if own >= 0 {
			chosen = signed[own]
		}
		records[id], done.IsRewritten = chosen.rebuild(folder, r), true
		done.Rebuilt++
	}
	for _, r := range records {
		if !hasDocuments(folder, r) {
			done.Incomplete++
		}
	}
	done.Saved, done.UnusableReceipts = len(records)-done.Rebuilt, unusable
	return records, err
}

// writeDatabase writes a new database. It links each watched bundle to its record, so that the bundle does not get a
// second one.
func writeDatabase(path string, records map[string]result.Result) error {
	fresh, err := OpenRecords(path)
	if err != nil {
		return err
	}
	return errors.Join(fresh.Update(func(tx *bolt.Tx) error {
		links := map[string]string{}
		for _, id := range slices.Sorted(maps.Keys(records)) { // bbolt is slow to take many keys out of order
			r := records[id]
			if err := put(tx, r); err != nil {
				return err
			}
			if r.ETag != "" && job.IsBundle(r.Source, 1) {
				links[job.Upload{Key: r.Source, ETag: r.ETag}.Identity()] = id
			}
		}
		for _, identity := range slices.Sorted(maps.Keys(links)) {
			if err := tx.Bucket(linksBucket).Put([]byte(identity), []byte(links[identity])); err != nil {
				return err
			}
		}
		return nil
	}), fresh.Close())
}
