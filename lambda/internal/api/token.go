package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"
)

// TokenDigest is the SHA-256 of the bearer token, which is all that the service knows of it.
type TokenDigest [sha256.Size]byte

// ParseTokenDigest reads a digest in hex. Its error does not quote s, which may be the token itself.
func ParseTokenDigest(s string) (TokenDigest, error) {
	digest, err := hex.DecodeString(s)
	if err != nil || len(digest) != sha256.Size {
		return TokenDigest{}, errors.New("want the token's SHA-256, as 64 hex digits")
	}
	if TokenDigest(digest) == sha256.Sum256(nil) {
		return TokenDigest{}, errors.New("this is the SHA-256 of an empty token; set the token before you hash it")
	}
	return TokenDigest(digest), nil
}

// admit returns a problem unless the request bears the token.
func (d TokenDigest) admit(w http.ResponseWriter, r *http.Request) error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return problemf(http.StatusUnauthorized, "the request has no token; send the header Authorization: Bearer TOKEN")
	}
	given := sha256.Sum256([]byte(strings.TrimSpace(token)))
	if subtle.ConstantTimeCompare(given[:], d[:]) != 1 {
		w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
		return problemf(http.StatusUnauthorized, "the token is not this service's; ask whoever deployed it for the right one")
	}
	return nil
}
