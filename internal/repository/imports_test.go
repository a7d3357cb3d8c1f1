// Package repository_test checks the rules that apply to the repository as a whole, such as which folder may import which.
package repository_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/assay-verify/assay/"

// mayImport gives, for each top folder, the others that its source may import.
var mayImport = map[string][]string{
	"core":     {},
	"schemas":  {"core"},
	"wasm":     {"core"},
	"web":      {"internal"},
	"lambda":   {"core", "schemas"},
	"cmd":      {"core", "schemas", "lambda", "web"},
	"internal": {"core"},
}

// onlyIn gives the one top folder that may import a package.
var onlyIn = map[string]string{"syscall/js": "wasm", "github.com/aws/": "lambda", "github.com/spf13/": "cmd", "github.com/sigstore/sigstore-go/pkg/verify": "core"}

// notInCore matches the imports and functions that would give the core a network, a clock, an environment or a file system.
var notInCore = regexp.MustCompile(`^(os|os/.*|net|net/http.*|syscall|log|log/slog|path/filepath|math/rand.*|time\.(Now|Since|Until|Local))$`)

func TestImportsPointTowardsTheCore(t *testing.T) {
	files := 0
	err := fs.WalkDir(os.DirFS("../.."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name[0] == '.' {
			return err
		}
		files++
		top, _, _ := strings.Cut(name, "/")
		for _, used := range usedBy(t, "../../"+name) {
			own, isOwn := strings.CutPrefix(used, module)
			other, _, _ := strings.Cut(own, "/")
			isAllowed := (!isOwn || other == top || slices.Contains(mayImport[top], other)) && (top != "core" || !notInCore.MatchString(used))
			// The fake Sigstore is only for tests. It needs the real verifier to produce the output that gh would print.
			isFakeSigstore := strings.HasPrefix(name, "internal/testkit/sigstoretest/") && strings.HasPrefix(used, "github.com/sigstore/")
			for prefix, folder := range onlyIn {
				isAllowed = isAllowed && (top == folder || isFakeSigstore || !strings.HasPrefix(used, prefix))
			}
			if !isAllowed || mayImport[top] == nil {
				t.Errorf("%s must not use %s", name, used)
			}
		}
		return nil
	})
	if err != nil || files < 100 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

// usedBy returns a file's imports, and the names that it uses from package time, such as "time.Now".
func usedBy(t *testing.T, name string) (used []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.ImportSpec:
			used = append(used, strings.Trim(node.Path.Value, `"`))
		case *ast.SelectorExpr:
			if pkg, ok := node.X.(*ast.Ident); ok && pkg.Name == "time" {
				used = append(used, "time."+node.Sel.Name)
			}
		}
	}
	return used
}
