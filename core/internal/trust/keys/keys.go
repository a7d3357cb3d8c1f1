// Package keys reads, writes and names public keys: PEM, OpenPGP, SSH, minisign and signify.
//
// Only those in PEM are parsed in full here. Of the others it knows enough to tell their kind and
// their fingerprints, since their libraries are loaded only where a signature needs them.
package keys

import (
	"encoding/base64"
	"errors"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Kind is a family of keys.
type Kind string

// The kinds of keys. minisign and signify share one format.
const (
	PEM      Kind = "PEM"
	OpenPGP  Kind = "OpenPGP"
	SSH      Kind = "SSH"
	Minisign Kind = "minisign"
)

var errPrivate = errors.New("it is a private key; give the public one, and keep this one secret")

// KindOf gives the kind that a key's file looks like, or "".
func KindOf(given string) Kind {
	if isBinaryOpenPGP(given) {
		return OpenPGP
	}
	switch given = text.DecodeString(given); {
	case strings.Contains(given, "-----BEGIN PGP "):
		return OpenPGP
	case strings.Contains(given, "-----BEGIN "):
		return PEM
	case isMinisign(given):
		return Minisign
	case isSSH(given):
		return SSH
	}
	return ""
}

// Canonical checks a key's file of any kind, and gives the text that all files with that content share.
func Canonical(given string) (string, error) {
	switch KindOf(given) {
	case OpenPGP:
		return canonicalOpenPGP(given)
	case SSH:
		return canonicalSSH(text.DecodeString(given))
	case Minisign:
		return canonicalMinisign(text.DecodeString(given))
	case PEM:
		key, err := Parse(given)
		if err != nil {
			return "", err
		}
		return Encode(key), nil
	}
	// cosign writes a certificate's PEM in base64, and a policy can hold a binary key in that way.
	if inner, err := base64.StdEncoding.DecodeString(strings.TrimSpace(given)); err == nil && KindOf(string(inner)) != "" {
		return Canonical(string(inner))
	}
	if strings.Contains(given, "BEGIN SSH2 PUBLIC KEY") {
		return "", errors.New("it is an SSH key in the format of RFC 4716; convert it with ssh-keygen -i")
	}
	return "", errors.New("it is not a public key in a format that assay reads: OpenPGP, SSH, minisign, signify or PEM")
}

// OfKind gives those among some canonical keys that are of one kind.
func OfKind(kind Kind, canonical []string) (found []string) {
	for _, key := range canonical {
		if KindOf(key) == kind {
			found = append(found, key)
		}
	}
	return found
}

// Names gives a name with a fingerprint for each key in a canonical text.
func Names(canonical string) (names []string) {
	switch KindOf(canonical) {
	case OpenPGP:
		return openPGPNames(canonical)
	case SSH:
		for _, signer := range SSHSigners(canonical) {
			names = append(names, SSHName(signer.Blob))
		}
	case Minisign:
		key, _ := ParseMinisign(canonical) // it is canonical
		names = append(names, MinisignName("minisign or signify", key.ID))
	case PEM:
		for _, key := range InPEM([]string{canonical}) {
			names = append(names, Name(key))
		}
	}
	return names
}
