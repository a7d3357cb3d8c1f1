package local

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// eachReceipt visits the stored receipts that still have the digest in their name, and counts the others.
func eachReceipt(folder string, visit func(receipt []byte)) (unreadable int, _ error) {
	entries, err := os.ReadDir(filepath.Join(folder, objectsName, "receipts"))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	for _, entry := range entries {
		if isPartial(entry.Name()) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, objectsName, "receipts", entry.Name()))
		if err != nil || job.ReceiptKey(job.Digest(data)) != "receipts/"+entry.Name() {
			unreadable++
		} else {
			visit(data)
		}
	}
	return unreadable, err
}

// newestReceipt returns the latest receipt, or nil. It uses the time that a receipt states, since copying changes a
// file's time.
func newestReceipt(folder string) (newest []byte, _ error) {
	var latest time.Time
	_, err := eachReceipt(folder, func(receipt []byte) {
		if stated := statedTime(receipt); stated.After(latest) {
			newest, latest = receipt, stated
		}
	})
	return newest, err
}

func statedTime(receipt []byte) time.Time {
	var envelope struct{ Payload []byte }
	var statement struct{ Predicate struct{ Time time.Time } }
	_ = json.Unmarshal(receipt, &envelope) // what is no receipt states no time
	_ = json.Unmarshal(envelope.Payload, &statement)
	return statement.Predicate.Time
}
