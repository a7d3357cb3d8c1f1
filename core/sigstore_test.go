//go:build !js

package core_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/syntax/pyjson"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/internal/testkit/sigstoretest"
)

func TestSigstore(t *testing.T) {
	instance := sigstoretest.New(t)
	rooted := must(core.Policy{}.WithTrustedRoot(instance.Root))
	as := func(p core.Policy, identity, issuer string) core.Options {
		return core.Options{Policy: must(p.WithIdentity(identity, issuer))}
	}
	author, signed := as(rooted, sigstoretest.Author, sigstoretest.Issuer), string(instance.Sign("a"))
	bundle := files{"a.txt": "a", "a.txt.sigstore.json": signed}

	body := loadCase(t, "testdata/checks/envelope-consistency/consistent.txtar").bundle["run.json"]
	root, _, _ := tree.Parse(body, 1, 100)
	cosigned := fmt.Sprintf(`{"signature": {"method": "sigstore-cosign", "bundle": %q},`,
		base64.StdEncoding.EncodeToString(instance.Sign(sum(string(pyjson.Style{Compact: true}.Append(nil, root)))))) + body[1:]
	trustCases{
		"trusted":          {bundle, author, "pass trusted"},
		"nobody named":     {bundle, core.Options{Policy: rooted}, "qualified unknown-signer +unknown-signer"},
		"another issuer":   {bundle, as(rooted, sigstoretest.Author, "https://other.example.com"), "fail unknown-signer +unknown-signer +unsigned"},
		"no root":          {bundle, core.Options{}, "qualified unsupported +unread"},
		"another instance": {bundle, core.Options{Policy: must(rooted.WithTrustedRoot(sigstoretest.New(t).Root))}, "qualified unsupported +unread"},
		"changed":          {files{"a.txt": "x", "a.txt.sigstore.json": signed}, author, "fail trusted"},
		"log entry edited": {files{"a.txt": "a", "s": strings.Replace(signed, `"logIndex":7`, `"logIndex":8`, 1)}, author, "fail invalid +uncovered +unsigned"},
		"envelope":         {files{"run.json": cosigned}, author, "pass trusted"},
		"envelope edited":  {files{"run.json": strings.Replace(cosigned, "125.5", "225.5", 1)}, author, "fail invalid"},
	}.run(t)

	public := core.Options{PublicRoot: rooted.TrustedRoot}
	if verify(t, bundle.input(), public).PolicyDigest != rooted.Digest() {
		t.Error("the public root was used, and the policy's digest does not show it")
	}
	if plain := listed(files{"a.txt": "a"}); encode(t, verify(t, plain.input(), public)) != encode(t, verify(t, plain.input(), core.Options{})) {
		t.Error("the public root was not needed, and shows in the report")
	}
}
