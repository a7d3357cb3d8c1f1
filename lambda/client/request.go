package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

var errNotAService = errors.New("the response did not come from an assay service; check the address")

// call sends a request to a route of the service, and returns the body of the response.
func (c Client) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	if !isServiceAddress(c.URL) {
		return nil, errors.New("the client's URL must be the address of a service, such as http://127.0.0.1:8080")
	}
	if strings.ContainsFunc(c.Token, isForbiddenInHeader) {
		return nil, errors.New("the token has a line break or another control character; if it was read from a file, trim its end")
	}
	base := strings.TrimSuffix(strings.TrimSuffix(c.URL, "/"), "/v1")
	key := rand.Text() // Every attempt has the same key, so that the service makes only one result for them.
	return c.sendWithRetries(ctx, func() (*http.Request, error) {
		request, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(body))
		if err == nil {
			request.Header.Set("Authorization", "Bearer "+c.Token)
			request.Header.Set("Idempotency-Key", key)
		}
		return request, err
	})
}

// isServiceAddress refuses a query and a fragment too, because a route is appended to the address.
func isServiceAddress(text string) bool {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" || strings.ContainsAny(text, "?#") {
		return false
	}
	_, err = strconv.ParseUint(cmp.Or(address.Port(), "80"), 10, 16)
	return err == nil
}

func isForbiddenInHeader(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

// An answer is the JSON of a successful response. Almost any JSON object decodes
// into a struct, so each type tells whether it has what a service always sends.
type answer interface{ isFromService() bool }

// decode parses what [Client.call] returned, and passes its error on.
func decode[T answer](data []byte, err error) (value T, _ error) {
	if err == nil && (json.Unmarshal(data, &value) != nil || !value.isFromService()) {
		return *new(T), errNotAService
	}
	return value, err
}

// send makes one attempt at a request.
func (c Client) send(request *http.Request) ([]byte, error) {
	response, err := (&http.Client{Transport: c.Transport, CheckRedirect: followOnceWithoutToken}).Do(request)
	if errors.Is(err, http.ErrSchemeMismatch) {
		return nil, fmt.Errorf("%s does not use HTTPS; check the address", request.URL.Host)
	}
	if err != nil {
		// The outer error quotes the URL, and a presigned URL is a secret.
		return nil, fmt.Errorf("%s cannot be reached (%w); %w", request.URL.Host, errors.Unwrap(err), ErrLater)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("the response from %s was cut short (%w); %w", request.URL.Host, err, ErrLater)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, statusError(request.URL.Host, response, data)
	}
	// The service's answer to a DELETE has no body, so only its status shows that anything was deleted.
	if request.Method == http.MethodDelete && response.StatusCode != http.StatusNoContent {
		return nil, errNotAService
	}
	return data, nil
}

// followOnceWithoutToken follows the redirect to a large report. The token is only for the service, and S3 refuses a request that has it.
func followOnceWithoutToken(next *http.Request, via []*http.Request) error {
	next.Header.Del("Authorization")
	if len(via) > 1 {
		return http.ErrUseLastResponse
	}
	return nil
}

func statusError(host string, response *http.Response, body []byte) error {
	var problem struct {
		Detail string `json:"detail"`
	}
	_ = json.Unmarshal(body, &problem) // The service sends an RFC 9457 problem document, but a proxy or S3 may send anything.
	err := fmt.Errorf("%s answers: %s", host, cmp.Or(problem.Detail, response.Status))
	switch later := fmt.Errorf("%w; %w", err, ErrLater); {
	case response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusServiceUnavailable:
		return busyError{later, parseRetryAfter(response.Header.Get("Retry-After"))}
	case response.StatusCode >= http.StatusInternalServerError:
		return later
	}
	return err
}
