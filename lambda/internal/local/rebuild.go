package local

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
	"github.com/google/uuid"
)

type storedReceipt struct {
	core.Receipt
	digest string
}

// signedReceipts returns the receipts by their results' IDs, and counts those that it cannot use. More people may write
// to the bucket than to the records, so only what one of the folder's keys has signed can become a result.
func signedReceipts(folder string) (byID map[string][]storedReceipt, unusable int, _ error) {
	byID = map[string][]storedReceipt{}
	keys := knownKeys(folder)
	unreadable, err := eachReceipt(folder, func(data []byte) {
		for _, key := range keys {
			if receipt, err := core.OpenReceipt(string(data), key); err == nil && uuid.Validate(receipt.ID) == nil {
				byID[receipt.ID] = append(byID[receipt.ID], storedReceipt{receipt, job.Digest(data)})
				return
			}
		}
		unusable++
	})
	return byID, unusable + unreadable, err
}

// confirms reports whether a record says what the receipt does.
func (s storedReceipt) confirms(r result.Result) bool {
	return r.Final() && r.ReceiptDigest == s.digest && string(r.State) == s.State && string(r.Verdict) == s.Verdict && r.Finished.Equal(s.Time) &&
		r.BundleDigest == s.BundleDigest && r.ReportDigest == s.ReportDigest && r.PolicyDigest == s.PolicyDigest
}

// rebuild recreates the record that a receipt was signed for. r is an earlier state of the record, or empty, and
// supplies the fields that a receipt lacks.
func (s storedReceipt) rebuild(folder string, r result.Result) result.Result {
	objects := filepath.Join(folder, objectsName)
	if r.ID == "" {
		r = result.Result{Schema: result.Schema, ID: s.ID, Source: "unknown", Created: time.Unix(uuid.MustParse(s.ID).Time().UnixTime()).UTC().Truncate(time.Millisecond)}
		if files, _ := os.ReadDir(filepath.Join(objects, "uploads", s.ID)); len(files) == 1 {
			r.Source = "uploads/" + s.ID + "/" + files[0].Name()
			if info, err := files[0].Info(); err == nil {
				r.Bytes, r.ETag = info.Size(), objectOf(r.Source, info).ETag
			}
		}
	}
	r.State, r.Verdict, r.Finished, r.Transfer = result.State(s.State), core.Verdict(s.Verdict), &s.Time, ""
	r.BundleDigest, r.ReportDigest, r.PolicyDigest, r.ReceiptDigest = s.BundleDigest, s.ReportDigest, s.PolicyDigest, s.digest
	if r.State != result.Done {
		r.Reason = cmp.Or(r.Reason, "the reason was lost with the record, which was rebuilt from its receipt")
		return r
	}
	if info, err := os.Stat(filepath.Join(objects, job.ReportKey(r.ReportDigest))); err == nil {
		r.ReportBytes = info.Size()
	}
	if r.ClientReportDigest != "" {
		r.Agrees = new(r.ClientReportDigest == r.ReportDigest)
	}
	return r
}

// hasDocuments reports whether the report and the receipt that a record names are stored unchanged.
func hasDocuments(folder string, r result.Result) bool {
	has := func(digest string, keyOf func(string) string) bool {
		data, _ := os.ReadFile(filepath.Join(folder, objectsName, keyOf(digest)))
		return digest == "" || job.Digest(data) == digest
	}
	return has(r.ReportDigest, job.ReportKey) && has(r.ReceiptDigest, job.ReceiptKey)
}
