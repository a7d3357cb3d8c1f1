//go:build linux

package guarantee_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"strings"

	"github.com/assay-verify/assay/core"
)

// An entry is a path and the SHA-256 that a document states for it.
type entry struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

func sum(data string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(data))) }

func toJSON(value any) string {
	text, _ := json.Marshal(value) // Every value here is plain data.
	return string(text)
}

func checksumList(entries []entry) string {
	var list strings.Builder
	for _, e := range entries {
		if strings.Contains(e.Path, `\`) {
			list.WriteString(`\`)
		}
		fmt.Fprintf(&list, "%s  %s\n", e.SHA256, strings.ReplaceAll(e.Path, `\`, `\\`))
	}
	return list.String()
}

// drawManifest uses words and URLs that would excuse a mismatch in a document with no anchor.
func drawManifest(w workspace, entries []entry) (name, text string) {
	const url = "https://example.com/data"
	drawKey := func() string { return pick(w, "artifact", "normalized", "previous", "private", "upstream") }
	name = pick(w, "manifest.json", "manifest.yaml", "manifest.csv")
	if name == "manifest.csv" {
		prefix := pick(w, "", drawKey()+"_")
		rows, columns := [][]string{{prefix + "path", prefix + "sha256", "url"}}, pick(w, 2, 3)
		for _, e := range entries {
			rows = append(rows, []string{e.Path, e.SHA256, url})
		}
		for i := range rows {
			rows[i] = rows[i][:columns]
		}
		var table strings.Builder
		w.check(csv.NewWriter(&table).WriteAll(rows))
		return name, table.String()
	}
	var items []any
	yaml := "files:\n"
	for _, e := range entries {
		key, fields := drawKey(), map[string]string{"path": e.Path, "sha256": e.SHA256}
		yaml += fmt.Sprintf("  - %s:\n      path: %q\n      sha256: %q\n", key, e.Path, e.SHA256)
		if w.oneIn(4) {
			fields["url"] = url
			yaml += "      url: " + url + "\n"
		}
		items = append(items, map[string]any{key: fields})
	}
	if name == "manifest.yaml" {
		return name, yaml
	}
	return name, toJSON(map[string]any{"files": items})
}

func drawListOrManifest(w workspace, entries []entry) (name, text string) {
	if w.oneIn(2) {
		return drawManifest(w, entries)
	}
	return pick(w, core.SealList, "checksums.txt"), checksumList(entries)
}

var (
	authorKey   = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	strangerKey = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{2}, ed25519.SeedSize))
)

func authorPEM() string {
	der, _ := x509.MarshalPKIXPublicKey(authorKey.Public()) // It knows Ed25519.
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

func trustingAuthor() core.Policy {
	return core.Policy{Keys: []string{authorPEM()}, Require: []string{"signed"}}
}

// hasPayloadOf returns a test of whether a file still has the payload of a DSSE envelope.
func hasPayloadOf(w workspace, dsse string) func(string) bool {
	var envelope struct{ Payload string }
	w.check(json.Unmarshal([]byte(dsse), &envelope))
	return func(data string) bool { return strings.Contains(data, envelope.Payload) }
}

const envelopeName = "envelope.json"

// envelopeFields is an InferenceBench run that no check objects to.
const envelopeFields = `
  "envelope_version": "v1", "suite_id": "llm.chat", "suite_version": "1.0.0", "seed": 42,
  "run_id": "019cadc6-9a80-7000-8000-000000000001", "timestamp": "2026-03-02T09:00:01Z",
  "model": {"id": "example-7b", "revision": "4f2a9c1", "provider": "local",
    "endpoint_hash": "3f79bb7b435b05321651daefd374cdc681dc06faa65e374e38337b88ca046dea"},
  "engine": {"name": "example", "version": "1.0",
    "config_hash": "2e7d2c03a9507ae265ecf5b5356885a53393a2029d241394997265a1a25aefc6"},
  "hardware_fingerprint": {"fingerprint_sha256": "fe68bb1f6866629e2deb47c29f634f712d3fea153c956c7bb96b1fc14deee8cd",
    "gpus": [{"model": "Example GPU", "pci_id": "02", "serial": "", "vbios": "1"},
      {"model": "Example GPU", "pci_id": "01", "serial": "", "vbios": "1"}],
    "cpu": {"model": "Example CPU", "microcode": "0x1"}, "memory": {"channels": 2, "speed_mts": 4800, "ecc": true},
    "bios": {"version": "1", "resizable_bar": true, "above_4g": true},
    "dmi_uuid": "unknown", "numa": {}, "driver": "580.1", "cuda": "13.0", "nccl": ""},
  "software_provenance": {"git_commit": "7be01d3",
    "pip_freeze_hash": "148de9c5a7a44d19e56cd9ae1a554bf67847afb0c58f6e12fa29ac7ddfca9940"},
  "dataset": {"id": "chat", "hash": "18ac3e7343f016890c510e93f935261169d9e3f565436429830faf0934f4f8e4"},
  "metrics": {"throughput_tok_per_s": 125.5}`

func signedEnvelope(w workspace, entries []entry) string {
	fields := fmt.Sprintf(`%s, "files": %s`, envelopeFields, toJSON(entries))
	body := envelopeBody("{" + fields + "}")
	if body == "" {
		w.Fatal("the envelope is not JSON")
	}
	signature := base64.StdEncoding.EncodeToString(ed25519.Sign(authorKey, []byte(sum(body))))
	return fmt.Sprintf(`{"signature": {"method": "dev-key", "certificate": %q, "bundle": %q},%s}`, authorPEM(), signature, fields)
}

// envelopeBody returns the signed form of an envelope, or "" if it is not JSON.
// That form is Python's: compact, with sorted keys, and in ASCII.
func envelopeBody(envelope string) string {
	var members map[string]any
	if json.Unmarshal([]byte(strings.TrimPrefix(envelope, "\ufeff")), &members) != nil {
		return ""
	}
	delete(members, "signature")
	var body strings.Builder
	for _, r := range toJSON(members) {
		if r < 0x80 {
			body.WriteRune(r)
		} else {
			fmt.Fprintf(&body, `\u%04x`, r)
		}
	}
	return body.String()
}
