package api

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxParameter is the length of the longest S3 key.
const maxParameter = 1024

// parseQuery refuses a parameter that is not known: ignoring one would answer another question than was asked.
func parseQuery(r *http.Request, known ...string) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, problemf(http.StatusBadRequest, "the query cannot be read (%v); percent-encode its values", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch values := query[name]; {
		case !slices.Contains(known, name):
			return nil, problemf(http.StatusBadRequest, "%s has no parameter %q; it takes %s", r.URL.Path, name, strings.Join(known, " and "))
		case len(values) > 1:
			return nil, problemf(http.StatusBadRequest, "%s is given %d times; give it once", name, len(values))
		case len(values[0]) > maxParameter || !utf8.ValidString(values[0]):
			return nil, problemf(http.StatusBadRequest, "%s must be UTF-8 of at most %d bytes", name, maxParameter)
		}
	}
	return query, nil
}
