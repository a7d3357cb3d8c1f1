package core_test

import (
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
)

func allowing(opts core.Options, reservations ...string) core.Options {
	opts.Policy.Allow = reservations
	return opts
}

func TestTheHeadlineSaysWhatBecameOfADownload(t *testing.T) {
	key, public := testKey('a')
	list := sum("a") + "  a.iso\n" + sum("b") + "  b.iso\n"
	bare := files{"SUMS": list}
	signed := bare.with("s", attest(key, "SUMS", list))
	for _, c := range []struct {
		bundle  files
		opts    core.Options
		verdict core.Verdict
		start   string
	}{
		{signed, trusting(public), core.Pass, "None of the 2 files listed in SUMS is here, so none was checked. "},
		{bare, expecting(list), core.Pass, "SUMS matches the expected SHA-256"},
		{files{"s": attest(key, "a.iso", "a")}, trusting(public), core.Pass, "The one file listed in s is not here, so it was not checked. "},
		{signed.with("a.iso", "a"), trusting(public), core.Pass, "a.iso is vouched for by a signature that you trust. "},
		{bare.with("a.iso", "a"), core.Options{}, core.Pass, "a.iso is vouched for by SUMS, which is not signed. "},
		{bare.with("a.iso", "a", "c.iso", "c"), core.Options{}, core.Qualified, "1 of 3 files is vouched for"},
		{bare.with("c.iso", "c"), core.Options{}, core.Unproven, "None of the 2 files listed in SUMS is here, and c.iso is not listed. "},
	} {
		r := verify(t, c.bundle.input(), allowing(c.opts, "absent"))
		if r.Verdict != c.verdict || !strings.HasPrefix(r.Headline, c.start) || strings.Contains(r.Headline, " listed in ") != (c.bundle["a.iso"] == "") {
			t.Errorf("want %s, %s\ngot %s, %s", c.verdict, c.start, r.Verdict, r.Headline)
		}
	}
}
