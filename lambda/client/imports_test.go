package client_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheClientLinksOnlyTheStandardLibraryAndTheReportTypes(t *testing.T) {
	const module = "github.com/assay-verify/assay/"
	listed, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", ".").Output()
	linked := strings.Fields(string(listed))
	if err != nil || !slices.Contains(linked, module+"lambda/client") {
		t.Fatalf("go list printed %q: %v", listed, err)
	}
	for _, path := range linked {
		// Package report uses package phrase to format text.
		if path != module+"lambda/client" && path != module+"core/report" && !strings.HasPrefix(path, module+"core/internal/phrase") {
			t.Errorf("every program that uses the client would link %s", path)
		}
	}
}
