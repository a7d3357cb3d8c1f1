package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"

	"golang.org/x/exp/apidiff"
)

// newVersionNumber matches the only incompatible changes that are allowed. These constants exist to change with each release.
var newVersionNumber = regexp.MustCompile(`^Core_(Version|Rules): value changed `)

// compareWith returns how many names a description of a release has, and the changes that would break its users.
func (m *module) compareWith(released []byte) (compared int, breaks []string, _ error) {
	before, err := m.typeCheck(released)
	if err != nil {
		return 0, nil, fmt.Errorf("the description of the released API cannot be read: %w", err)
	}
	for _, name := range before.Scope().Names() {
		if token.IsExported(name) {
			compared++
		}
	}
	if compared == 0 {
		return 0, nil, errors.New("the description of the released API has no names, so there is nothing to compare with")
	}
	current, err := m.describe()
	if err != nil {
		return 0, nil, err
	}
	after, err := m.typeCheck(current)
	if err != nil {
		return 0, nil, fmt.Errorf("the description of the current API cannot be read: %w", err)
	}
	for _, change := range apidiff.Changes(before, after).Changes {
		if !change.Compatible && !newVersionNumber.MatchString(change.Message) {
			breaks = append(breaks, change.Message)
		}
	}
	return compared, breaks, nil
}

func (m *module) typeCheck(source []byte) (*types.Package, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: m.importer, IgnoreFuncBodies: true}
	return config.Check("api", positions, []*ast.File{file}, nil)
}
