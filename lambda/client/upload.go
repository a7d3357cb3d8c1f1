package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
)

// An Upload is one file for the service to verify.
type Upload struct {
	// Name is the file's name without folders, such as "evidence.zip". To verify a folder, send a zip or tar archive of it.
	Name string
	// Content holds the file's bytes. An [*os.File], a [*bytes.Reader] and a [*strings.Reader] all fit.
	Content io.ReaderAt
	// Size is the exact length of Content in bytes. The service takes no empty file.
	Size int64
	// ReportDigest is optional. It is the SHA-256, in hex, of a JSON report that you made of the same file under
	// the service's policy. [Result.Agrees] then says whether the service's report is the same.
	ReportDigest string
	// Progress is optional. It is called as bytes are sent, possibly from another goroutine.
	// The count goes back when a part has to be sent again.
	Progress func(sent, total int64)
}

// check finds a mistake before the service makes a result for it. A Size that is too small would give a verdict on a truncated file.
func (u Upload) check() error {
	if content := reflect.ValueOf(u.Content); u.Content == nil || content.Kind() == reflect.Pointer && content.IsNil() {
		return fmt.Errorf("%s cannot be sent: its Content is nil", u.Name)
	}
	if u.Size < 1 {
		return fmt.Errorf("%s cannot be sent: its Size is %d, and the service takes no empty file", u.Name, u.Size)
	}
	var lastAndNext [2]byte
	switch n, err := u.Content.ReadAt(lastAndNext[:], u.Size-1); n {
	case 0:
		return u.readError(cmp.Or(err, io.ErrNoProgress))
	case len(lastAndNext):
		return fmt.Errorf("%s cannot be sent: it is longer than its Size of %d bytes", u.Name, u.Size)
	}
	return nil
}

func (u Upload) readError(err error) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s cannot be sent: it is shorter than its Size of %d bytes", u.Name, u.Size)
	}
	return fmt.Errorf("%s cannot be read: %w", u.Name, err)
}

// A part is a range of the file, with the presigned URL that takes it.
type part struct {
	URL    string `json:"url"`
	Offset int64  `json:"offset"`
	Bytes  int64  `json:"bytes"`
}

// Upload sends a file and has the service start verifying it. It does not wait
// for the verdict: pass the ID of the result to [Client.Report] for that.
func (c Client) Upload(ctx context.Context, upload Upload) (Result, error) {
	if err := upload.check(); err != nil {
		return Result{}, err
	}
	body, _ := json.Marshal(map[string]any{"name": upload.Name, "bytes": upload.Size, "report_digest": upload.ReportDigest}) // strings and integers always encode
	started, err := decode[struct {
		Result
		Parts []part `json:"parts"`
	}](c.call(ctx, http.MethodPost, "/v1/uploads", body))
	if err != nil {
		return Result{}, err
	}
	for _, p := range started.Parts {
		if err := c.sendPart(ctx, upload, p); err != nil {
			return started.Result, err
		}
	}
	return decode[Result](c.call(ctx, http.MethodPost, "/v1/uploads/"+url.PathEscape(started.ID)+"/complete", nil))
}

// sendPart sends no token, because the URL is signed and may be that of S3.
func (c Client) sendPart(ctx context.Context, upload Upload, p part) error {
	// A transport reports a body that cannot be read as it does a network failure. Cancelling tells them apart, and stops the retries.
	sending, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	_, err := c.sendWithRetries(sending, func() (*http.Request, error) {
		body := &partReader{upload: upload, offset: p.Offset, end: p.Offset + p.Bytes, abort: abort}
		request, err := http.NewRequestWithContext(sending, http.MethodPut, p.URL, body)
		if err == nil {
			request.ContentLength = p.Bytes
		}
		return request, err
	})
	if err != nil && sending.Err() != nil && ctx.Err() == nil {
		return context.Cause(sending)
	}
	return err
}

// A partReader reads a range of an upload's content, and reports the progress.
type partReader struct {
	upload      Upload
	offset, end int64
	abort       context.CancelCauseFunc
}

func (r *partReader) Read(p []byte) (int, error) {
	if r.offset >= r.end {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), r.end-r.offset)]
	n, err := r.upload.Content.ReadAt(p, r.offset)
	if n < len(p) && err != nil {
		err = r.upload.readError(err)
		r.abort(err)
		return 0, err
	}
	r.offset += int64(n)
	if r.upload.Progress != nil {
		r.upload.Progress(r.offset, r.upload.Size)
	}
	return n, nil
}
