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

func TestTheSecondLineSaysWhyAndCountsTheNumbersThatDiffer(t *testing.T) {
	key, public := testKey('a')
	signed := func(list string) files { return files{"SUMS": list, "s": attest(key, "SUMS", list), "a.iso": "a"} }
	list := sum("a") + "  a.iso\n"
	miscopied := files{"README.md": "| run | rate | size |\n|-|-|-|\n| a | 43,708 | 1,517 |\n| b | 29,113 | 2,741 |\n",
		"runs.csv": "run,rate,size\na,43078,1517\nb,29113,2741\n"}
	const differs = "1 reported number differs from the data"
	for _, c := range []struct {
		bundle files
		opts   core.Options
		want   string
	}{
		{signed(list + sum("b") + "  b.iso\n"), trusting(public), "This is not a pass because 1 file has a checksum but is missing."},
		{signed(list).with("x\x1b", "x"), trusting(public), `This is not a pass because x\x1b is not covered by a trusted signature.`},
		{signed(list).with("x", "x").without("a.iso"), core.Options{},
			"This is not a pass because 1 file could not be examined in full, and for 2 more reasons given below."},
		{files{"SUMS": list, "a (1).iso": "a"}, core.Options{}, "No file is confirmed yet because 1 file is here under another name."},
		{listed(miscopied.with("x", "x")), core.Options{}, "The verdict is only about the files: " + differs + "."},
		{miscopied.with("SUMS", list, "a.iso", "a"), core.Options{},
			differs + ". The verdict is only about the files: this is not a pass because 2 files are not covered by any checksum or signature."},
		{miscopied, core.Options{}, differs + ". The verdict is only about the files: no file can be shown to be unchanged."},
		{miscopied.with("SUMS", list, "a.iso", "b"), core.Options{}, "The evidence failed verification, and " + differs + "."},
	} {
		if got := strings.Split(firstScreen(t, "text", verify(t, c.bundle.input(), c.opts)), "\n")[1]; got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAFailedExpectationNamesTheFilesThatWereAdded(t *testing.T) {
	plain, sealed := files{"a": "a", "b": "b"}, listed(files{"a": "a"})
	for _, c := range []struct {
		published, given files
		want             string
	}{
		{plain, plain.with("sub/.DS_Store", "x"), "only because sub/.DS_Store was added; remove it"},
		{sealed, sealed.with(".DS_Store", "x", "notes", "y"), "only because .DS_Store and notes were added; remove them"},
		{plain, plain.with(".DS_Store", "x", "a", "edited"), "does not match any file, nor the bundle as a whole"},
	} {
		digest := verify(t, c.published.input(), core.Options{}).Bundle.Digest
		if r := verify(t, c.given.input(), expectingAll(digest)); r.Verdict != core.Fail || !strings.Contains(r.Headline, c.want) {
			t.Errorf("want %s\ngot %s, %s", c.want, r.Verdict, r.Headline)
		}
	}
}

func TestTheAdviceFitsADownload(t *testing.T) {
	key, public := testKey('a')
	list := sum("a") + "  a.iso\n"
	text := func(bundle files, opts core.Options) string {
		return firstScreen(t, "text", verify(t, bundle.input(), opts))
	}
	holdsInOrder(t, text(files{"SUMS": list, "a (1).iso": "a"}, core.Options{}), "[renamed]", "Rename each file")
	holdsInOrder(t, text(files{"SUMS": list, "c.iso": "c"}, core.Options{}), "[uncovered]", "a list that names it")
	holdsInOrder(t, text(files{"c.iso": "c"}, core.Options{}), "[uncovered]", "assay seal")
	holdsInOrder(t, text(files{"s": attest(key, "a", "a"), "a": "a", "x": "x"}, trusting(public)), "[unsigned]", "may have been added")
	for _, form := range []string{"text", "markdown", "html"} {
		r := verify(t, alone("a.iso", "a"), expecting("a"))
		holdsInOrder(t, firstScreen(t, form, r), r.Bundle.Digest, "of the list of file names and checksums")
	}
}

func TestFilesAreCountedButNotTheirSignatures(t *testing.T) {
	key, public := testKey('a')
	bundle := files{"s": attest(key, "a", "a"), "a": "a", "t": attest(key, "b", "b"), "b": "b", "c": "c", "SUMS": sum("c") + "  c\n"}
	holdsInOrder(t, verify(t, bundle.input(), trusting(public)).Headline, ": 4 by signatures that you trust, and 1 by SUMS")
}

func TestATitleWithoutEntriesSaysHowToSeeThem(t *testing.T) {
	r := verify(t, files{"README.md": "The rate was 43,708 requests per second."}.input(), core.Options{})
	holdsInOrder(t, firstScreen(t, "text", r), "[uncovered] (--all lists them)\n")
	holdsInOrder(t, written(t, "text", r), "[uncovered]\n  README.md")
}
