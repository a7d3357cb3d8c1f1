package diff

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/phrase/secret"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Figures gives the numbers that differ between two versions of a document in JSON or JSON Lines.
func Figures(file string, before, after *syntax.Source) []report.Change {
	changes := compare("figure", figuresIn(file, before), figuresIn(file, after))
	return slices.DeleteFunc(changes, func(c report.Change) bool {
		old, isOld := new(big.Rat).SetString(bounded(c.Old))
		now, isNew := new(big.Rat).SetString(bounded(c.New))
		return isOld && isNew && old.Cmp(now) == 0 // 1.50 and 1.5
	})
}

// bounded drops a number whose exponent would take long to write out.
func bounded(number string) string {
	if i := strings.IndexAny(number, "eE"); i >= 0 && len(number)-i > len("e-308") {
		return ""
	}
	return number
}

func figuresIn(file string, src *syntax.Source) []item {
	const longestPath, longestFigure = 200, 400
	var figures []item
	var visit func(node tree.Node, path string)
	visit = func(node tree.Node, path string) {
		if value := node.Text(); node.Kind() == tree.Number || isDecimal(value) {
			figures = append(figures, item{file, secret.Redact(phrase.Valid(strings.TrimPrefix(path, "."))), phrase.Clip(cmp.Or(value, node.Raw()), longestFigure)})
		}
		index := 0
		for child := range node.Children() {
			step := "." + child.Key()
			if node.Kind() == tree.Array {
				step, index = "["+strconv.Itoa(index)+"]", index+1
			}
			visit(child, phrase.Clip(path+step, longestPath))
		}
	}
	if src.Root.Exists() {
		visit(src.Root, "")
		return figures
	}
	index := 0
	for record := range src.Records() {
		if record.Root.Kind() < tree.Array { // it is other text
			break
		}
		visit(record.Root, "["+strconv.Itoa(index)+"]")
		index++
	}
	return figures
}

func isDecimal(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil && strings.Trim(s, "+-.0123456789e") == "" && len(s) < 32 // a digest may have no other letter
}
