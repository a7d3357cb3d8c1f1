package main

import (
	"os"
	"path/filepath"
	"regexp"
)

var styleImport = regexp.MustCompile(`@import "(.+)";`)

// joinStyles replaces all.css with the style sheets that it imports, in their order.
// One file takes one request, and compresses better than the parts do.
func joinStyles(site string) error {
	const source = "web/page/style"
	list, err := os.ReadFile(filepath.Join(source, "all.css"))
	if err != nil {
		return err
	}
	var joined []byte
	for _, match := range styleImport.FindAllSubmatch(list, -1) {
		sheet, err := os.ReadFile(filepath.Join(source, string(match[1])))
		if err != nil {
			return err
		}
		joined = append(joined, sheet...)
	}
	return write(filepath.Join(site, "style/all.css"), joined)
}
