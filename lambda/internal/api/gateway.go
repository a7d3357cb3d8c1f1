package api

import (
	"errors"
	"net/url"
)

// ErrAltered is the error from reading a request body whose bytes API Gateway may have changed.
var ErrAltered = errors.New("it was sent as text, and the gateway may have changed its bytes; send it with the header Content-Type: application/octet-stream")

// SiteHeader marks a request that came through the CloudFront distribution that serves the web page.
// That distribution also forwards /reports/ to the bucket.
const SiteHeader = "X-Assay-Site"

// redirectTo returns a redirect to a presigned URL. The web page may connect only to its own origin, so it gets a relative URL.
func (r *request) redirectTo(key, link string) (redirect, error) {
	if r.Header.Get(SiteHeader) == "" {
		return redirect(link), nil
	}
	presigned, err := url.Parse(link)
	if err != nil {
		return "", errors.New("the presigned address is malformed") // The error would quote the URL, which is a secret.
	}
	return redirect("/" + key + "?" + presigned.RawQuery), nil
}
