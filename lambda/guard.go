package lambda

import (
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"

	"github.com/assay-verify/assay/lambda/internal/api"
)

// Guard stops the pages of other websites from using a handler through a visitor's browser. It refuses
// a request whose Origin header names another site. On a loopback address it also prevents DNS
// rebinding, by refusing a request whose Host header is neither localhost nor an IP address.
func Guard(next http.Handler) http.Handler { return GuardAndLog(next, slog.New(slog.DiscardHandler)) }

// GuardAndLog is like [Guard], but logs each request that it refuses. It also accepts publicNames
// in the Host header: give it the host name of a reverse proxy in front of the handler.
func GuardAndLog(next http.Handler, log *slog.Logger, publicNames ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		listener, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		origin, _ := url.Parse(r.Header.Get("Origin")) // A malformed origin is nil, and is refused below.
		refuse := func(reason string) {
			log.WarnContext(r.Context(), "request rejected", "status", http.StatusForbidden, "from", r.RemoteAddr, "reason", reason)
			api.WriteProblem(w, http.StatusForbidden, reason)
		}
		switch {
		case listener != nil && listener.IP.IsLoopback() && host != "localhost" && net.ParseIP(host) == nil && !slices.Contains(publicNames, host):
			refuse("this service answers only to localhost and to its IP address, not to " + host + "; if that is a reverse proxy, start assay serve with --public-url")
		case r.Header.Get("Origin") != "" && (origin == nil || origin.Host != r.Host):
			refuse("pages of other sites cannot use this service")
		default:
			next.ServeHTTP(w, r)
		}
	})
}
