//go:build !js || sigstore

package sigstore

import "strings"

const malformed = "it is not a well-formed Sigstore bundle"

// The library's errors hold local times and spacing that differs between builds, and reports must not.
var reasons = []struct{ clue, reason string }{
	{"nil value in transaction log entry", "its log entry lacks a part, or has a negative index"},
	{"missing required checkpoint", "its proof of inclusion in the log has no checkpoint"},
	{"missing in bundle", "it has no proof of inclusion in the log"},
	{"entry body is not", "its log entry is malformed, or does not agree with itself"},
	{"signature on checkpoint", "the log did not sign the checkpoint"},
	{"checkpoint signature", "the log did not sign the checkpoint"},
	{"does not match signed tree head", "the checkpoint is of another state of the log than the proof of inclusion"},
	{"does not match expected root", "the proof does not show that this signature is in the log"},
	{"transparency log signature does not match", "the log entry is for another signature"},
	{"integrated time outside", "it was logged at a time when the certificate was not valid"},
	{"not enough verified log entries", "no log of the trusted root vouches for it"},
	{"failed to verify log inclusion", "its log entry does not hold"},
	{"validity period", "the timestamp is from a time when the trusted root does not trust its authority"},
	{"outside of certificate validity", "the timestamp is from a time when its authority's certificate was not valid"},
	{"hashed messages don't match", "the timestamp is for another signature"},
	{"verified signed timestamps", "no timestamp authority of the trusted root vouches for it"},
	{"timestamps", "neither a log nor a timestamp shows when it was signed"},
	{"leaf certificate", "the certificate was not valid at the time of signing, or is from no authority of the trusted root"},
	{"signed certificate timestamp", "no certificate log of the trusted root vouches for the certificate"},
	{"failed to verify signature", "the signature does not match the content"},
}

func reasonFor(err error, otherwise string) string {
	for _, r := range reasons {
		if strings.Contains(err.Error(), r.clue) {
			return r.reason
		}
	}
	return otherwise
}
