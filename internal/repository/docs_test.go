package repository_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var link = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, _ := os.ReadFile(page)
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(found[1], filepath.Base(page))))
			heading := "# " + strings.ReplaceAll(found[2], "-", " ") + "\n"
			if err != nil || found[2] != "" && !strings.Contains(strings.ToLower(string(target)), heading) {
				t.Errorf("%s has the broken link %s", page, found[0])
			}
		}
	}
}
