//go:build linux

package guarantee_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"
)

// These add documents that vouch for forged bytes.
var claimAlterations = []alteration{
	{"add a list", func(f *forgery) {
		entries := pick(f.workspace, f.forgedEntries(), f.files.entries())
		name, text := drawListOrManifest(f.workspace, entries)
		f.files.put(pick(f.workspace, "", "more-", ".git/")+name, file(text))
	}},
	{"add sidecars", func(f *forgery) {
		for _, e := range f.forgedEntries() {
			f.files.put(e.Path+".sha256", file(pick(f.workspace, e.SHA256, checksumList([]entry{{path.Base(e.Path), e.SHA256}}))))
		}
	}},
	{"add a redaction record", func(f *forgery) {
		var redacted []map[string]string
		for _, e := range f.forgedEntries() {
			redacted = append(redacted, map[string]string{"path": e.Path, "private_sha256": sum(f.honest.files[e.Path].data), "public_sha256": e.SHA256})
		}
		f.files.put(core.SealRecord, file(toJSON(map[string]any{"schema": "assay.redactions/v1", "files": redacted})))
	}},
	{"update the digests", func(f *forgery) {
		for _, e := range f.forgedEntries() {
			for _, name := range f.files.evidence(regular) {
				f.rewrite(name, func(old string) string { return strings.ReplaceAll(old, sum(f.honest.files[e.Path].data), e.SHA256) })
			}
		}
	}},
	{"keep the original elsewhere", func(f *forgery) {
		name := pick(f.workspace, f.forgedFiles()...)
		f.files.put(path.Join(pick(f.workspace, "originals", ".git"), name), file(f.honest.files[name].data))
	}},
	{"make the bundle a decoy", func(f *forgery) {
		f.files = f.files.below(pick(f.workspace, ".git", "originals"))
		f.files.put("result.json", file(forged))
		var entries []entry
		for _, name := range f.files.paths() {
			if f.files[name].kind == regular {
				entries = append(entries, entry{name, sum(f.files[name].data)})
			}
		}
		f.files.put(core.SealList, file(checksumList(entries)))
	}},
	{"add a sealed folder", func(f *forgery) {
		other := tree{"result.json": file(forged)}
		key := pick(f.workspace, authorKey, authorKey, strangerKey)
		if f.honest.anchor.isOneOfMany {
			key = strangerKey
		}
		seal(f.workspace, other, key)
		f.files.graft(path.Join(f.anyFolder(), "rerun"), other)
	}},
}

// These vouch for forged bytes from the parts of a signature file that are not signed.
var unsignedClaimAlterations = []alteration{
	{"claim in an unsigned field", func(f *forgery) {
		// The key is one in an envelope's signature member, or one of a DSSE file.
		key := pick(f.workspace, `"payloadType"`, `"sig"`)
		claim := `"note": ` + f.forgedClaim() + ", "
		f.rewrite(f.anySignature(), strings.NewReplacer(`"method"`, claim+`"method"`, key, claim+key).Replace)
	}},
	{"claim on an extra line", func(f *forgery) {
		line := f.forgedClaim() + "\n"
		f.rewrite(f.anySignature(), func(old string) string { return pick(f.workspace, old+"\n"+line, line+old) })
	}},
}

// These leave the signed bytes of a signature file as they are.
var signatureAlterations = []alteration{
	{"add an unsigned field", func(f *forgery) {
		f.rewrite(f.anySignature(), strings.NewReplacer(`"method"`, `"note": 1, "method"`, `"sig"`, `"note": 1, "sig"`).Replace)
	}},
	{"repeat a key", func(f *forgery) {
		repeated := fmt.Sprintf("%q: [%s]", pick(f.workspace, "files", "metrics", "payload", "Payload", "signature"), f.forgedClaim())
		f.rewrite(f.anySignature(), func(old string) string {
			inside := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(old), "{"), "}")
			return "{" + pick(f.workspace, repeated+","+inside, inside+","+repeated) + "}"
		})
	}},
	{"escape characters", func(f *forgery) {
		// A reader that searches the raw text no longer finds the key or the digest.
		word := pick(f.workspace, "sha256", "path", "files", "signature", sum(f.honest.files[pick(f.workspace, f.honest.files.paths()...)].data))
		f.rewrite(f.anySignature(), strings.NewReplacer(`"`+word+`"`, `"`+escapeEveryEighth(word)+`"`).Replace)
	}},
	{"reorder keys", func(f *forgery) {
		f.rewrite(f.anySignature(), func(old string) string {
			var members map[string]any
			if json.Unmarshal([]byte(old), &members) != nil {
				return old
			}
			return toJSON(members)
		})
	}},
	{"copy the signature", func(f *forgery) {
		name := f.anySignature()
		f.files.put(path.Join(f.anyFolder(), "copy-"+path.Base(name)), file(f.honest.files[name].data))
	}},
}

func isSealFile(name string) bool { return strings.HasPrefix(name, core.SealList) }

func (f *forgery) anySignature() string {
	return f.anyOf(slices.Sorted(maps.Keys(f.honest.signatures)))
}

func (f *forgery) forgedEntries() (entries []entry) {
	for _, name := range f.forgedFiles() {
		entries = append(entries, entry{name, sum(f.files[name].data)})
	}
	return entries
}

// forgedClaim is a JSON object that states a forged file's digest in one of several spellings.
func (f *forgery) forgedClaim() string {
	e := pick(f.workspace, f.forgedEntries()...)
	raw, err := hex.DecodeString(e.SHA256)
	f.check(err)
	return fmt.Sprintf(`{"path": %s, %s}`, toJSON(e.Path), pick(f.workspace,
		`"sha256": "`+e.SHA256+`"`,
		`"sha256": "`+escapeEveryEighth(e.SHA256)+`"`,
		`"integrity": "sha256-`+base64.StdEncoding.EncodeToString(raw)+`"`))
}

func escapeEveryEighth(ascii string) string {
	var escaped strings.Builder
	for i, r := range ascii {
		if i%8 == 0 {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
