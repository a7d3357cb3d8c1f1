package core_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/assay-verify/assay/core"
)

func written(t *testing.T, form string, r *core.Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := core.Write(&out, form, r, core.Style{All: true}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNamesStayTextInEveryForm(t *testing.T) {
	for _, name := range []string{"<img src=x>", "[a](https://example.org)", "![a](b)", "`` <img> `", "www.example.org", "a\n# b", "*a*", "a\x1b[2J\u202e"} {
		bundle := listed(files{"x": "x"})
		bundle["SHA256SUMS"] += strings.Repeat("0", 64) + "  " + name + "\n"
		bundle[name] = "changed"
		r := verify(t, bundle.input(), core.Options{})

		var rendered bytes.Buffer
		markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
		if err := markdown.Convert([]byte(written(t, "markdown", r)), &rendered); err != nil {
			t.Fatal(err)
		}
		if found := regexp.MustCompile("<img|<a |<em>|<h1>b|\x1b|\u202e").FindString(rendered.String() + written(t, "html", r)); found != "" {
			t.Errorf("the name %q became %q", name, found)
		}
	}
}

func drawn(vouchers []*core.Voucher) string {
	var parts []string
	for _, v := range vouchers {
		inside := drawn(v.Vouchers)
		for _, leaves := range v.Leaves {
			inside += fmt.Sprint(" ", leaves.Status, leaves.Examples)
		}
		parts = append(parts, fmt.Sprintf("%s %s(%s)", v.Kind, v.Title, strings.TrimSpace(inside)))
	}
	return strings.Join(parts, ", ")
}

func TestTheMapFollowsWhatVouchesForWhat(t *testing.T) {
	bundle := loadCase(t, "testdata/binding/redacted.txtar").bundle
	bundle["SHA256SUMS"] = listed(files{"receipts.json": bundle["receipts.json"], "gone": ""})["SHA256SUMS"]
	bundle["extra"] = "x"
	want := "manifest SHA256SUMS(receipt receipts.json(changed[b.log] covered[a.log]) absent[gone]), " +
		"manifest incident.json(changed[b.log] redacted[a.log]), nothing Nothing(uncovered[extra])"
	if got := drawn(core.Vouchers(verify(t, bundle.input(), core.Options{}))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestViewGivesLinesAsTheReportNumbersThem(t *testing.T) {
	bundle := listed(files{"wide.txt": "\xff\xfea\x00\r\x00\n\x00b\x00\r\x00\n\x00c\x00", "long.log": strings.Repeat("x", 9<<20) + "\nb\nc\n", "a.bin": "\x00"})
	for _, in := range []core.Input{bundle.input(), alone("b.tgz", gzipped(bundle.tar("wrapper/")))} {
		result, err := core.Verify(t.Context(), in, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for path, want := range map[string][]string{"wide.txt": {"b"}, "long.log": {"b"}, "a.bin": {}} {
			view, err := result.View(t.Context(), path, 2, 1)
			if err != nil || !slices.Equal(view.Lines, want) || view.More != (len(want) > 0) || view.Claims[0].File != "SHA256SUMS" {
				t.Errorf("%s: got %+v, %v", path, view, err)
			}
		}
	}
}
