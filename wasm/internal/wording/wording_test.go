package wording

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// coreStrings gives each string in the core's source with its place, but for the manual of the checks and the terminal's forms.
func coreStrings(t *testing.T) map[string]string {
	t.Helper()
	found, files := map[string]string{}, token.NewFileSet()
	forTerminal := []string{"render/text.go", "render/figures_text.go", "render/summary.go", "report/difference.go"}
	err := filepath.WalkDir("../../../core", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") ||
			slices.Contains(forTerminal, filepath.Base(filepath.Dir(path))+"/"+entry.Name()) {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.KeyValueExpr:
				key, isName := n.Key.(*ast.Ident)
				return !isName || key.Name != "Doc"
			case *ast.BasicLit:
				if text, err := strconv.Unquote(n.Value); err == nil {
					found[text] = files.Position(n.Pos()).String()
				}
			}
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestNoFlagOfTheCommandReachesThePage(t *testing.T) {
	flag := regexp.MustCompile(`(^|[ (])--[a-z]{2}|assay fetch-root`)
	otherTools := regexp.MustCompile(`\b(tar|gpg|git|gh|cosign)( [a-z-]+)* --[a-z-]+`)
	partsOfSignerFlags := []string{"--identity ", " --issuer ", " --repository "}
	texts := coreStrings(t)
	for text, place := range texts {
		if said := For(nil).Text(text); flag.MatchString(otherTools.ReplaceAllString(said, "")) && !slices.Contains(partsOfSignerFlags, text) {
			t.Errorf("%s: the page would say %q; add its words to phrases.go", place, said)
		}
	}
	for pair := range slices.Chunk(phrases, 2) {
		isSaid := !flag.MatchString(pair[0])
		for text := range texts {
			isSaid = isSaid || strings.Contains(text, pair[0])
		}
		if !isSaid {
			t.Errorf("the core no longer says %q", pair[0])
		}
	}
}

func TestASignerIsGivenAsTheFieldsOfTheForm(t *testing.T) {
	for flags, want := range map[string]string{
		"--identity a@b.org --issuer https://b.org.":                     "a@b.org and the issuer https://b.org.",
		`--identity 'it'\''s --key' --issuer https://b --repository o/n`: "it's --key, the issuer https://b and the repository o/n",
	} {
		if got := For(nil).Text("say so with " + flags); got != "use “Trust this signer” with the identity "+want {
			t.Errorf("%s became: %s", flags, got)
		}
	}
}

func TestOnlyTheCoresOwnWordsChange(t *testing.T) {
	const name = "notes (--max-files).txt"
	got, err := For(&core.Report{Files: []report.File{{Path: "a/" + name}, {Path: "--key"}}}).JSON(map[string]any{
		"lines": []string{"give it with --key"},
		"notes": []string{name + " and --key are signed; give it with --key"},
	})
	want := `{"lines":["give it with --key"],"notes":["` + name + ` and --key are signed; choose it with “Trust a public key”"]}`
	if err != nil || got != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}
