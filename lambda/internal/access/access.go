// Package access decides who may read results: the holders of named tokens, and anyone with a published result's
// address. A token is its name, a dot and a random secret. Only its SHA-256 is stored; the secret is too long to guess,
// so it needs no slow hash.
package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"
	"time"
)

// Schema names the stored format of a grant.
const Schema = "assay.token/v1"

var (
	// ErrUnknown says that there is no token with this name.
	ErrUnknown = errors.New("there is no token of that name")
	// ErrTaken says that a token with this name exists already.
	ErrTaken = errors.New("a token has that name already; revoke it first, or choose another name")
)

// Grant is what is stored of a token.
type Grant struct {
	Schema  string    `json:"schema"`
	Name    string    `json:"name"`
	SHA256  string    `json:"sha256"`
	Created time.Time `json:"created"`
}

// Grants holds the grants by their names.
type Grants interface {
	// Add returns [ErrTaken] if the name exists already.
	Add(context.Context, Grant) error
	// Find and Remove return [ErrUnknown] where there is none.
	Find(ctx context.Context, name string) (Grant, error)
	Remove(ctx context.Context, name string) error
	All(context.Context) ([]Grant, error)
}

// CheckName accepts only names that are safe in a token, a path and a log.
func CheckName(name string) error {
	if name == "" || len(name) > 64 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return fmt.Errorf("%q cannot name a token: use up to 64 lower-case letters, digits, - and _", name)
	}
	return nil
}

// NewToken makes a token without storing it.
func NewToken(name string) string { return name + "." + rand.Text() }

// Issue makes a token and stores its grant. The token cannot be recovered from what is stored.
func Issue(ctx context.Context, grants Grants, name string) (string, error) {
	if err := CheckName(name); err != nil {
		return "", err
	}
	token := NewToken(name)
	return token, grants.Add(ctx, Grant{Schema, name, digestOf(token), time.Now().UTC().Truncate(time.Second)})
}

// NameIn returns the name part of a token. It returns "" for any other text, because that could be a secret and must not
// be logged.
func NameIn(token string) string {
	const secretLength = 26
	name, secret, _ := strings.Cut(token, ".")
	if CheckName(name) != nil || len(secret) < secretLength || secret != strings.ToUpper(secret) {
		return ""
	}
	return name
}

// Admit returns the name of a valid token, and "" for any other.
func Admit(ctx context.Context, grants Grants, token string) (string, error) {
	name := NameIn(token)
	if name == "" {
		return "", nil
	}
	grant, err := grants.Find(ctx, name)
	if errors.Is(err, ErrUnknown) {
		return "", nil
	} else if err != nil || subtle.ConstantTimeCompare([]byte(digestOf(token)), []byte(grant.SHA256)) != 1 {
		return "", err
	}
	return name, nil
}

// Same compares two tokens in constant time.
func Same(a, b string) bool {
	return subtle.ConstantTimeCompare([]byte(digestOf(a)), []byte(digestOf(b))) == 1
}

func digestOf(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }
