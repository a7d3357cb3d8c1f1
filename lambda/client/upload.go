package client

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
)

// An Upload is one file for the service to verify.
type Upload struct {
	// Name is the file's name without folders, such as "evidence.zip". To verify a folder, send a zip or tar archive of it.
	Name string
	// Content holds the file's bytes. An [*os.File], a [*bytes.Reader] and a [*strings.Reader] all fit.
	Content io.ReaderAt
	// Size is the length of Content in bytes. The service takes no empty file.
	Size int64
	// ReportDigest is optional. It is the SHA-256, in hex, of a JSON report that you made of the same file under
	// the service's policy. [Result.Agrees] then says whether the service's report is the same.
	ReportDigest string
	// Progress is optional. It is called as bytes are sent, possibly from another goroutine.
	// The count goes back when a part has to be sent again.
	Progress func(sent, total int64)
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
	_, err := c.sendWithRetries(ctx, func() (*http.Request, error) {
		var body io.Reader = io.NewSectionReader(upload.Content, p.Offset, p.Bytes)
		if upload.Progress != nil {
			body = &progressReader{body, p.Offset, upload.Size, upload.Progress}
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodPut, p.URL, body)
		if err == nil {
			request.ContentLength = p.Bytes
		}
		return request, err
	})
	return err
}

type progressReader struct {
	io.Reader
	sent, total int64
	progress    func(sent, total int64)
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.sent += int64(n)
	r.progress(r.sent, r.total)
	return n, err
}
