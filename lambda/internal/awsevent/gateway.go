package awsevent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"

	"github.com/assay-verify/assay/lambda/internal/api"
)

func (h *Handler) serveRequest(ctx context.Context, event *events.APIGatewayV2HTTPRequest) events.APIGatewayV2HTTPResponse {
	var body io.Reader = strings.NewReader(event.Body)
	if event.IsBase64Encoded {
		body = base64.NewDecoder(base64.StdEncoding, body)
	} else if event.RawPath == "/v1/verify" && mayBeAltered(event) {
		body = altered{}
	}
	request := &http.Request{
		Method:     event.RequestContext.HTTP.Method,
		Host:       event.RequestContext.DomainName,
		RemoteAddr: event.RequestContext.HTTP.SourceIP,
		// The event's parsed parameters are no use: they join repeated values with commas.
		URL:    &url.URL{Path: event.RawPath, RawQuery: event.RawQueryString},
		Header: http.Header{},
		Body:   io.NopCloser(body),
	}
	for name, value := range event.Headers {
		request.Header.Set(name, value)
	}
	answer := &response{header: http.Header{}}
	h.Routes.ServeHTTP(answer, request.WithContext(ctx))
	return answer.event()
}

// mayBeAltered reports whether API Gateway may have changed a body by decoding it as text. It replaces invalid UTF-8
// with U+FFFD, which cannot be told from a U+FFFD that the client sent, not even by the length.
func mayBeAltered(event *events.APIGatewayV2HTTPRequest) bool {
	length, hasLength := event.Headers["content-length"]
	_, parameters, _ := mime.ParseMediaType(event.Headers["content-type"]) // a malformed type names no charset
	isUTF8 := strings.EqualFold(cmp.Or(parameters["charset"], "utf-8"), "utf-8")
	isASCII := utf8.RuneCountInString(event.Body) == len(event.Body)
	return strings.ContainsRune(event.Body, utf8.RuneError) || hasLength && length != strconv.Itoa(len(event.Body)) || !isUTF8 && (!isASCII || !hasLength)
}

// altered replaces a body whose original bytes are lost.
type altered struct{}

func (altered) Read([]byte) (int, error) { return 0, api.ErrAltered }

// response collects what a route writes.
type response struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *response) Header() http.Header { return r.header }

func (r *response) WriteHeader(status int) { r.status = cmp.Or(r.status, status) }

func (r *response) event() events.APIGatewayV2HTTPResponse {
	headers := map[string]string{}
	for name, values := range r.header {
		headers[name] = strings.Join(values, ", ")
	}
	return events.APIGatewayV2HTTPResponse{
		StatusCode: cmp.Or(r.status, http.StatusOK),
		Headers:    headers,
		// Base64 keeps the bytes exact, and grows them by a known third, where JSON's escapes could double them.
		Body:            base64.StdEncoding.EncodeToString(r.Bytes()),
		IsBase64Encoded: true,
	}
}
