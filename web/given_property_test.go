package web

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"pgregory.net/rapid"

	"github.com/assay-verify/assay/internal/testkit/tools"
)

// A wanted item is a file or a folder, with the role and the place that it is to have in the end.
type wanted struct{ path, role, place string }

func (w wanted) name() string { return filepath.Base(w.path) }

func (w wanted) String() string { return strings.TrimSpace(w.name() + " " + w.role + " " + w.place) }

func TestOneListGivesOneReportHoweverItCameAbout(t *testing.T) {
	tools.Seeded(t, tools.Effort("3", "30"))
	rest, taken := lacking(t, listed(map[string]int{"a.bin": 5, "sub/b.bin": 6, "c.bin": 7}), "sub/b.bin", "c.bin")
	key, _ := filepath.Abs("samples/signed.pub")
	folder, archive := asFolder(t, rest), asZip(t, os.DirFS("samples/redacted"))
	files := []string{taken[0], asFile(t, "c.bin", []byte("altered")), asFile(t, "notes.md", []byte("See evidence/a.bin."))}
	settings := map[string]string{key: "key", asFile(t, "policy.json", []byte(`{"allow": ["absent"]}`)): "policy"}
	all := slices.Concat([]string{folder, archive}, files, slices.Sorted(maps.Keys(settings)))
	page := usePage(t)
	rapid.Check(t, func(r *rapid.T) {
		list := []wanted{{path: rapid.SampledFrom([]string{folder, archive}).Draw(r, "evidence"), role: "evidence"}}
		for _, path := range files {
			if place := rapid.SampledFrom([]string{"", "sub/", "x/y/", "left out"}).Draw(r, "place"); place != "left out" {
				list = append(list, wanted{path, "addition", place + filepath.Base(path)})
			}
		}
		for _, path := range slices.Sorted(maps.Keys(settings)) {
			list = append(list, wanted{path: path, role: rapid.SampledFrom([]string{settings[path], "unused"}).Draw(r, "role")})
		}
		var reports []string
		for range 2 {
			page.startOver()
			for _, path := range rapid.Permutation(all).Draw(r, "order") {
				page.give(path)
			}
			page.arrange(list)
			reports = append(reports, page.download("json"))
		}
		if reports[0] != reports[1] {
			r.Fatalf("the list %v gives two reports:\n%s\n%s", list, reports[0], reports[1])
		}
	})
}

// settle does something, and waits until #stage shows a new view.
func (p *tab) settle(act func()) {
	p.tb.Helper()
	p.eval(`stage.firstChild?.classList.add("before")`)
	act()
	p.waitFor(`!stage.querySelector(".before, #working")`)
}

func (p *tab) give(path string) {
	p.tb.Helper()
	picker := "#files"
	if filepath.Ext(path) == "" {
		picker = "#folder"
	}
	count := p.eval(`given.innerHTML`)
	check(p.tb, chromedp.Do(p.ctx, chromedp.SetUploadFiles(chromedp.CSS(picker), []string{path})))
	p.waitFor(fmt.Sprintf(`given.innerHTML !== %q && !stage.querySelector("#working")`, count))
}

// arrange uses the list's controls to turn it into the wanted list, which must start with the evidence.
func (p *tab) arrange(list []wanted) {
	p.tb.Helper()
	control := func(name, label string) string {
		return fmt.Sprintf(`document.querySelector('[aria-label="%s %s"]')`, label, name)
	}
	set := func(control, value string) {
		if p.eval(fmt.Sprintf(`(%s?.value ?? %q) !== %[2]q`, control, value)) == "true" {
			p.settle(func() {
				p.eval(fmt.Sprintf(`Object.assign(%s, {value: %q}).dispatchEvent(new Event("change"))`, control, value))
			})
		}
	}
	var lines []string
	for _, w := range list {
		if lines = append(lines, w.String()); p.eval(control(w.name(), "Remove")) == "null" {
			p.give(w.path) // other evidence had come twice since
		}
		if w.role == "evidence" {
			set(control(w.name(), "How to use"), w.role)
		}
	}
	for line := range strings.Lines(p.given()) {
		name, _, _ := strings.Cut(line, " ")
		if i := slices.IndexFunc(list, func(w wanted) bool { return w.name() == name }); i < 0 {
			p.settle(func() { p.eval(control(name, "Remove") + ".click()") })
		} else if i > 0 && strings.Contains(line, " evidence") {
			set(control(name, "How to use"), "unused")
		}
	}
	for _, w := range list {
		set(control(w.name(), "How to use"), w.role)
		set(control(w.name(), "The path of"), w.place)
	}
	if got := strings.Split(p.given(), "\n"); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(lines))) {
		p.tb.Fatalf("the list is %q, and should be %q", got, lines)
	}
}
