package local

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/job"
)

// An upload lands beside its key, and is moved there when it is completed. A later PUT cannot then touch it.
func staged(key string) string { return "staged/" + path.Base(path.Dir(key)) }

// discardAbandoned removes the uploads that a crash cut short, and those that can no longer be completed.
func (b *Bucket) discardAbandoned() error {
	objects, err := b.List(context.Background(), "staged/", time.Now())
	for _, object := range objects {
		if strings.HasPrefix(path.Base(object.Key), partialPrefix) || time.Since(object.Modified) > job.UploadLifetime {
			err = errors.Join(err, b.root.Remove(object.Key))
		}
	}
	return err
}

func (b *Bucket) sign(key string, size int64, expires string) string {
	mac := hmac.New(sha256.New, b.secret)
	fmt.Fprintf(mac, "%d %s %s", size, expires, key)
	return hex.EncodeToString(mac.Sum(nil))
}

// StartTransfer implements job.Bucket. The address is relative to the service, whose ServeHTTP takes any size in one part.
func (b *Bucket) StartTransfer(_ context.Context, key string, size int64) (string, []job.Part, error) {
	expires := strconv.FormatInt(time.Now().Add(job.TransferLifetime).Unix(), 10)
	address := url.URL{Path: "/" + key, RawQuery: url.Values{"expires": {expires}, "signature": {b.sign(key, size, expires)}}.Encode()}
	return "", []job.Part{{URL: address.String(), Bytes: size}}, nil
}

// EndTransfer implements job.Bucket.
func (b *Bucket) EndTransfer(_ context.Context, key, _ string, _ int64) (job.Upload, error) {
	if err := b.root.MkdirAll(path.Dir(key), 0o700); err != nil {
		return job.Upload{}, err
	}
	// A link, unlike a rename, never replaces what an earlier call has pinned.
	linkErr := b.root.Link(staged(key), key)
	info, err := b.root.Stat(key)
	if errors.Is(linkErr, fs.ErrNotExist) && err != nil {
		return job.Upload{}, job.ErrIncomplete
	} else if err != nil {
		return job.Upload{}, cmp.Or(linkErr, err)
	}
	_ = b.root.Remove(staged(key)) // an earlier call may have
	return objectOf(key, info).Upload, nil
}

// ServeHTTP takes the PUT to an address that StartTransfer gave.
func (b *Bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key, query := strings.TrimPrefix(r.URL.Path, "/"), r.URL.Query()
	expires, _ := strconv.ParseInt(query.Get("expires"), 10, 64) // 0 has passed
	if !hmac.Equal([]byte(query.Get("signature")), []byte(b.sign(key, r.ContentLength, query.Get("expires")))) || time.Now().Unix() > expires {
		api.WriteProblem(w, http.StatusForbidden, "this address has expired, or is for another name or size; start another upload")
	} else if err := b.write(staged(key), r.Body, r.ContentLength); err != nil {
		api.WriteProblem(w, http.StatusInternalServerError, "the upload could not be stored ("+goneOr(err).Error()+"); send it again")
	}
}
