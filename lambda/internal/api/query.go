package api

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxParameter is the length of the longest S3 key.
const maxParameter = 1024

// parseQuery refuses an unknown parameter, because ignoring a misspelt filter would return the wrong results.
func parseQuery(r *http.Request, parameters [][2]string) (url.Values, error) {
	var known []string
	for _, parameter := range parameters {
		known = append(known, parameter[0])
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, problemf(http.StatusBadRequest, "the query cannot be read (%v); percent-encode its values", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch values := query[name]; {
		case !slices.Contains(known, name):
			return nil, problemf(http.StatusBadRequest, "this route has no parameter %q; it takes %s", name, cmp.Or(strings.Join(known, ", "), "none"))
		case len(values) > 1:
			return nil, problemf(http.StatusBadRequest, "%s is given %d times; give it once", name, len(values))
		case len(values[0]) > maxParameter || !utf8.ValidString(values[0]):
			return nil, problemf(http.StatusBadRequest, "%s must be UTF-8 of at most %d bytes", name, maxParameter)
		}
	}
	return query, nil
}

// parseDigest returns a SHA-256 in lower case and without a prefix. It accepts an empty string too.
func parseDigest(name, given string) (string, error) {
	digest := strings.TrimPrefix(strings.ToLower(given), "sha256:")
	if given != "" && (len(digest) != 64 || strings.Trim(digest, "0123456789abcdef") != "") {
		return "", problemf(http.StatusBadRequest, "%s must be a SHA-256, which has 64 hex digits", name)
	}
	return digest, nil
}

// checkName refuses a name with folders. Otherwise the result of a posted file could pass for that of an object in the bucket.
func checkName(name string) error {
	const longest = 255
	if name == "" {
		return problemf(http.StatusBadRequest, "the file has no name; give one, such as evidence.zip")
	}
	if name == "." || name == ".." || len(name) > longest || strings.ContainsAny(name, "/\\\x00") {
		return problemf(http.StatusBadRequest, "%q is not the name of a file; give the name without its folders", name)
	}
	return nil
}
