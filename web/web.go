// Package web serves the page, in which a browser verifies a bundle by itself.
//
// The page's source is in the folder page. `make site` builds it into dist,
// which this package embeds.
package web

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed all:dist
var embedded embed.FS

// pagePolicy is repeated in index.html, for servers that set no headers.
const pagePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"

var securityHeaders = map[string]string{
	"Content-Security-Policy":      pagePolicy + "; frame-ancestors 'none'",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
}

// mediaTypes does not come from the system, whose table can be wrong: some
// Windows machines call JavaScript text/plain, and browsers then refuse it.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".gz":   "application/gzip",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".pub":  "text/plain; charset=utf-8",
	".svg":  "image/svg+xml",
	".wasm": "application/wasm",
	".zip":  "application/zip",
}

var errNoPage = errors.New("this assay was built without its page, as `go build` and `go install` do; " +
	"take a release archive, or run `make build` in a clone of the repository and use bin/assay")

// Handler serves the embedded page. It fails in a program that was built without it.
func Handler() (http.Handler, error) {
	site, err := fs.Sub(embedded, "dist")
	if err != nil {
		return nil, err
	}
	return siteHandler(site)
}

func siteHandler(site fs.FS) (http.Handler, error) {
	tags, err := entityTags(site)
	if err != nil {
		return nil, fmt.Errorf("reading the page: %w", err)
	}
	if tags["index.html"] == "" {
		return nil, errNoPage
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		if tags[name] == "" {
			http.NotFound(w, r)
			return
		}
		// Revalidating every file keeps a browser from mixing the scripts and the core of different releases.
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tags[name])
		w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
		http.ServeFileFS(w, r, site, name)
	})
	return gzhttp.GzipHandler(mux), nil
}

// entityTags gives a tag for each file that is served. The tags are weak,
// because one stands for the compressed and the plain bytes alike.
func entityTags(site fs.FS) (map[string]string, error) {
	tags := map[string]string{}
	err := fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || mediaTypes[path.Ext(name)] == "" {
			return err
		}
		data, err := fs.ReadFile(site, name)
		tags[name] = fmt.Sprintf(`W/"%x"`, sha256.Sum256(data))
		return err
	})
	return tags, err
}
