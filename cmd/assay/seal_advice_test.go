package main

import (
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
)

func TestNoAdviceSendsTheAuthorToTheAuthor(t *testing.T) {
	for _, c := range core.Checks() {
		if got := remedyForAuthor(c.ID, c.Remedy); got == "" || strings.Contains(got, "the author") {
			t.Errorf("%s: %q", c.ID, got)
		}
	}
}
