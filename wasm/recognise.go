//go:build js && wasm

package main

import (
	"path"
	"slices"
	"strings"
	"syscall/js"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/policy"
)

// recognise tells whether a text is a checksum, a policy, a trusted root or a key. A text without a name was pasted.
func recognise(request js.Value) (any, error) {
	name, text := request.Get("name").String(), request.Get("text").String()
	reply := struct {
		Suits        string   `json:"suits,omitempty"`
		Fingerprints []string `json:"fingerprints"`
		Checksums    []string `json:"checksums,omitempty"`
	}{Fingerprints: []string{}}
	withKey, keyErr := core.Policy{}.WithSigner(text)
	switch {
	case name == "" && policy.IsChecksum(text):
		expecting, _ := core.Policy{Expect: []string{text}}.Canonical() // any error is reported when the files are verified
		reply.Suits, reply.Checksums = "digest", expecting.Expect
	case isPolicy(text):
		reply.Suits = "policy"
	case isRoot(text):
		reply.Suits = "root"
	case keyErr == nil && !onlyQuotesKey(name, text):
		reply.Suits, reply.Fingerprints = "key", append(reply.Fingerprints, withKey.Fingerprints()...)
	case name == "" && startsAsKey(text):
		reply.Suits = "key" // so that the user sees why it is no usable key, and a private key does not become evidence
	}
	return asJSON(reply)
}

func isPolicy(text string) bool {
	p, err := core.ParsePolicy([]byte(text))
	empty, _ := core.Policy{}.Canonical() // nothing in it can be wrong
	return err == nil && (p.Digest() != empty.Digest() || strings.Contains(text, policy.Schema))
}

func isRoot(text string) bool {
	if !strings.Contains(text, "trustedroot") {
		return false
	}
	_, err := core.Policy{}.WithTrustedRoot([]byte(text))
	return err == nil
}

func startsAsKey(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.HasPrefix(first, "-----BEGIN ") && strings.Contains(first, " KEY")
}

// onlyQuotesKey reports whether a text is a write-up that has a key somewhere in it.
func onlyQuotesKey(name, text string) bool {
	isWriteUp := name == "" || slices.Contains([]string{".md", ".html", ".log"}, strings.ToLower(path.Ext(name)))
	return isWriteUp && strings.Contains(text, "-----BEGIN ") && !startsAsKey(text)
}
