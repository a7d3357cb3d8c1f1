package local

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/job"
)

// staged returns where an upload is written. It is moved to its key on completion, so that a later PUT cannot change it.
func staged(key string) string { return "staged/" + path.Base(path.Dir(key)) }

func (b *Bucket) sign(key string, size int64, expires string) string {
	mac := hmac.New(sha256.New, b.secret)
	fmt.Fprintf(mac, "%d %s %s", size, expires, key)
	return hex.EncodeToString(mac.Sum(nil))
}

// StartTransfer implements job.Bucket. The address is relative to the service, whose ServeHTTP takes any size in one part.
func (b *Bucket) StartTransfer(_ context.Context, key string, size int64) (string, []job.Part, error) {
	if err := b.await(key, size); err != nil {
		return "", nil, err
	}
	expires := strconv.FormatInt(time.Now().Add(job.TransferLifetime).Unix(), 10)
	address := url.URL{Path: "/" + key, RawQuery: url.Values{"expires": {expires}, "signature": {b.sign(key, size, expires)}}.Encode()}
	return "", []job.Part{{URL: address.String(), Bytes: size}}, nil
}

// EndTransfer implements job.Bucket.
func (b *Bucket) EndTransfer(_ context.Context, key, _ string, _ int64) (job.Upload, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if err := b.root.MkdirAll(path.Dir(key), 0o700); err != nil {
		return job.Upload{}, err
	}
	// A link, unlike a rename, never replaces the file that an earlier call put there.
	linkErr := b.root.Link(staged(key), key)
	info, err := b.root.Stat(key)
	if errors.Is(linkErr, fs.ErrNotExist) && err != nil {
		_ = b.root.Remove(path.Dir(key)) // it is empty
		return job.Upload{}, job.ErrIncomplete
	} else if err != nil {
		return job.Upload{}, cmp.Or(linkErr, err)
	}
	delete(b.awaited, key)
	_ = b.root.Remove(staged(key)) // an earlier call may have removed it
	return objectOf(key, info).Upload, nil
}

var errNotAwaited = errors.New("this upload was completed or has expired, and takes no more bytes; start a new upload to send another file")

// ServeHTTP takes the PUT to an address that StartTransfer gave. The log names the result and never the address.
func (b *Bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key, query := strings.TrimPrefix(r.URL.Path, "/"), r.URL.Query()
	log := b.log.With("route", "PUT /uploads/", "from", r.RemoteAddr)
	if id, err := uuid.Parse(path.Base(path.Dir(key))); err == nil {
		log = log.With("id", id.String())
	}
	refuse := func(event string, status int, reason string) {
		log.WarnContext(r.Context(), event, "status", status, "reason", reason)
		api.WriteProblem(w, status, reason)
	}
	expires, _ := strconv.ParseInt(query.Get("expires"), 10, 64) // a malformed time becomes 0, which has passed
	if !hmac.Equal([]byte(query.Get("signature")), []byte(b.sign(key, r.ContentLength, query.Get("expires")))) || time.Now().Unix() > expires {
		refuse("upload rejected", http.StatusForbidden, "this address has expired, or is for another name or size; start another upload")
		return
	}
	body := &watchedBody{Reader: r.Body}
	switch err := b.stage(key, body); {
	case errors.Is(err, errNotAwaited):
		refuse("upload rejected", http.StatusConflict, err.Error())
	case err != nil && body.isBroken:
		refuse("upload aborted", http.StatusBadRequest, fmt.Sprintf("the upload broke off after %d of %d bytes; send it again", body.count, r.ContentLength))
	case err != nil:
		refuse("upload failed", http.StatusInternalServerError, "the upload could not be stored ("+goneOr(err).Error()+"); send it again")
	default:
		log.InfoContext(r.Context(), "request", "status", http.StatusOK, "bytes", body.count)
	}
}

// stage stores an upload, provided that it is awaited both before its first byte and after its last.
func (b *Bucket) stage(key string, body *watchedBody) error {
	var upload *awaited
	if err := b.ifAwaited(key, func(a *awaited) error { upload = a; a.puts++; return nil }); err != nil {
		return err
	}
	defer func() {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		upload.puts--
		upload.arriving.Add(-body.count)
	}()
	return b.write(staged(key), io.TeeReader(body, upload), upload.size, func(partial, name string) error {
		return b.ifAwaited(key, func(a *awaited) error {
			err := b.root.Rename(partial, name)
			a.isStaged = a.isStaged || err == nil
			return err
		})
	})
}

func (b *Bucket) ifAwaited(key string, do func(*awaited) error) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if a := b.awaited[key]; a != nil && time.Since(a.announced) <= job.UploadLifetime {
		return do(a)
	}
	return errNotAwaited
}

// A watchedBody records whether reading the request failed, to tell a client's failure from the disk's.
type watchedBody struct {
	io.Reader
	count    int64
	isBroken bool
}

func (w *watchedBody) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.count, w.isBroken = w.count+int64(n), err != nil && !errors.Is(err, io.EOF)
	return n, err
}
