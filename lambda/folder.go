package lambda

import (
	"context"
	"time"

	"github.com/assay-verify/assay/lambda/internal/local"
)

// BackupManifest says what a backup holds.
type BackupManifest struct {
	// Schema is the format of the backup and its version.
	Schema string
	// Created is when the backup was made.
	Created time.Time
	// Results is the number of results in the backup.
	Results int
	// Unfinished is how many of the results were not final yet.
	Unfinished int
	// Incomplete is how many of the results had a report or a receipt that was already missing or changed.
	Incomplete int
	// LeftOut names the files that will not be restored: those that are not regular files, and those that changed while they were copied.
	LeftOut []string
}

// Backup writes a service's folder to a new .tar.gz file. The service may be running.
// The file holds the private key that signs receipts, so keep it secret.
func Backup(ctx context.Context, folder, file string) (BackupManifest, error) {
	manifest, err := local.Backup(ctx, folder, file)
	return BackupManifest(manifest), err
}

// Restore unpacks a file that [Backup] wrote into a folder, which must be new or empty.
func Restore(ctx context.Context, file, folder string) (BackupManifest, error) {
	manifest, err := local.Restore(ctx, file, folder)
	return BackupManifest(manifest), err
}

// Repaired says what [Repair] found and did.
type Repaired struct {
	// Saved is the number of results that could still be read from the database.
	Saved int
	// Rebuilt is the number of results that were rebuilt from their receipts.
	Rebuilt int
	// Incomplete is the number of results whose report or receipt is missing or has changed.
	Incomplete int
	// UnusableReceipts is the number of receipts that are damaged, or that none of the folder's keys signed.
	UnusableReceipts int
	// IsRewritten says that a new database was written. It is false if the database needed no repair.
	IsRewritten bool
	// KeptAt is the path to which the damaged database was moved, if there was one.
	KeptAt string
	// HasNewKey says that the service signs receipts with a different key from here on.
	HasNewKey bool
	// OldKeyAt is the path of the old public key, if that is known. Earlier receipts are checked with it.
	OldKeyAt string
}

// Repair repairs the database in the folder of a stopped service. It keeps every result that can
// still be read, and rebuilds the others from their receipts. It deletes nothing.
//
// If the key that signs receipts was lost or replaced, Repair fails unless newKey is true.
// With newKey, the service continues with a different key.
func Repair(folder string, newKey bool) (Repaired, error) {
	repaired, err := local.Repair(folder, newKey)
	return Repaired(repaired), err
}
