package job

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/assay-verify/assay/lambda/internal/result"
)

var (
	// ErrGone says that an object does not exist, or was replaced.
	ErrGone = errors.New("it was deleted or replaced before it was read; upload it again")
	// ErrIncomplete says that an upload's bytes have not all arrived.
	ErrIncomplete = errors.New("not all of the upload has arrived")
)

// TooLarge is how StartTransfer refuses a size that the service could never store or finish.
// Its text tells the client why, and what to do.
type TooLarge string

func (e TooLarge) Error() string { return string(e) }

// NoRoom is how StartTransfer refuses a size that may fit later. Its text is for the client too.
type NoRoom string

func (e NoRoom) Error() string { return string(e) }

// Upload is one version of one object.
type Upload struct {
	Key     string `json:"key"`
	Version string `json:"version,omitempty"`
	// ETag stands in for Version where the bucket keeps no versions.
	ETag string `json:"etag,omitempty"`
}

// Identity is part of the stored format: changing it gives old uploads a second result.
func (u Upload) Identity() string {
	return fmt.Sprintf("upload:%x", sha256.Sum256([]byte(cmp.Or(u.Version, u.ETag)+"\n"+u.Key)))
}

// Object is an upload, and what the storage knows of it.
type Object struct {
	Upload
	Size     int64     `json:"bytes"`
	Modified time.Time `json:"-"`
	// SHA256 is set once a batch has hashed it.
	SHA256 []byte `json:"sha256,omitempty"`
	// Digest returns the object's digest of any algorithm. It is set only for objects that batches hash.
	Digest func(algorithm string) ([]byte, error) `json:"-"`
	// Irregular marks what a disk can hold and a bucket cannot, such as a link or a folder that cannot be listed.
	Irregular bool `json:"-"`
}

// Part is one piece of an upload, and where to PUT it.
type Part struct {
	// The presigned address. It takes exactly this many bytes, and no token.
	URL string `json:"url"`
	// Where the piece starts in the file.
	Offset int64 `json:"offset"`
	// Its size.
	Bytes int64 `json:"bytes"`
}

// Bucket holds the bundles, reports and receipts. Methods that take an Upload return [ErrGone] if that exact version is
// gone.
type Bucket interface {
	Stat(ctx context.Context, u Upload) (Object, error)
	// ReadRange fills p with the upload's bytes from off on.
	ReadRange(ctx context.Context, u Upload, p []byte, off int64) error
	// List returns the objects under a prefix as they were at a time.
	List(ctx context.Context, prefix string, at time.Time) ([]Object, error)
	Put(ctx context.Context, key string, data []byte) error
	Get(ctx context.Context, key string) ([]byte, error)
	// Link returns a short-lived URL for an object, or "" if the service can send objects of any size itself.
	Link(ctx context.Context, key string) (string, error)
	// StartTransfer returns the URLs for uploading one object of an exact size, and the ID that EndTransfer needs. It
	// may refuse with [TooLarge] or [NoRoom].
	StartTransfer(ctx context.Context, key string, size int64) (id string, parts []Part, err error)
	// EndTransfer returns the version that has arrived, or [ErrIncomplete]. It is safe to repeat.
	EndTransfer(ctx context.Context, key, id string, size int64) (Upload, error)
}

// Records holds the results.
type Records interface {
	// Begin stores r as the upload's result unless it has one already, and returns the stored result.
	Begin(ctx context.Context, u Upload, r result.Result) (result.Result, error)
	// Advance stores r if the stored record is in the state from ("" for no record), and returns the stored record.
	Advance(ctx context.Context, r result.Result, from result.State) (result.Result, error)
	// Get returns [result.ErrNotFound] for an unknown ID.
	Get(ctx context.Context, id string) (result.Result, error)
	// List returns fewer results than the query's limit only if there are no more.
	List(ctx context.Context, q result.Query) ([]result.Result, error)
}

// ReportKey returns where the report with a digest is stored.
func ReportKey(digest string) string { return "reports/" + digest + ".json" }

// ReceiptKey returns where the receipt with a digest is stored.
func ReceiptKey(digest string) string { return "receipts/" + digest + ".json" }

// Digest returns the SHA-256 by which a document is stored.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// FolderMarker ends the key of the object that makes a prefix under folders/ a bundle.
const FolderMarker = "/_SUCCESS"

func isFolderMarker(key string) bool {
	return strings.HasPrefix(key, "folders/") && strings.HasSuffix(key[len("folders/"):], FolderMarker)
}

// IsBundle reports whether the arrival of an object starts a verification.
func IsBundle(key string, size int64) bool {
	return isFolderMarker(key) || strings.HasPrefix(key, "bundles/") && (size > 0 || !strings.HasSuffix(key, "/"))
}
