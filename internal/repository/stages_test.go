package repository_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// stages are the folders of core/internal. Each may import those before it.
var stages = []string{"phrase", "syntax", "input", "evidence", "claims", "trust", "figures", "checks", "verdict", "history", "render"}

// sharedTypes lists the packages that every stage may import. They define common types, and import no other stage.
var sharedTypes = []string{"input/digest", "claims/claim"}

// mustNotImport lists, for a stage, the earlier stages that it must not import all the same.
var mustNotImport = map[string][]string{
	"trust":  {"claims"}, // Trust follows exact names only, and the claims stage guesses.
	"render": {"input", "evidence", "claims", "trust", "figures", "checks", "history"},
}

func TestTheCoreIsLaidOutByStage(t *testing.T) {
	const root = "../../core/internal"
	var folders []string
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		folders = append(folders, entry.Name())
	}
	if !slices.Equal(folders, slices.Sorted(slices.Values(stages))) {
		t.Fatalf("core/internal holds %v, and should hold %v", folders, stages)
	}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		stage, _, _ := strings.Cut(name, "/")
		for _, used := range usedBy(t, root+"/"+name) {
			inner, isInner := strings.CutPrefix(used, module+"core/internal/")
			other, _, _ := strings.Cut(inner, "/")
			if isInner && !slices.Contains(sharedTypes, inner) && (slices.Index(stages, other) > slices.Index(stages, stage) || slices.Contains(mustNotImport[stage], other)) {
				t.Errorf("%s must not use %s", name, inner)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
