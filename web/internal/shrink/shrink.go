// Package shrink makes a WebAssembly module from Go's linker smaller once it is gzipped, without
// changing what the module computes. It needs no tool beside Go.
package shrink

import (
	"errors"
	"runtime"
	"slices"
	"strings"
)

// studiedRelease is the release of Go whose calling convention and function table Module relies on.
// Before raising it, compare the new cmd/internal/obj/wasm and runtime/symtab.go with the comments here.
const studiedRelease = "go1.26"

const (
	headerSize = 8

	customSection   = 0
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11
)

var errUnknownLayout = errors.New("the module is not laid out as Go's linker is known to do it")

// Module joins the module's data, rewrites and reorders its code, and drops what only a stack trace needs.
// The module must be built by the toolchain that built this program. With a release that has not been
// studied, only the data is joined.
func Module(module []byte) ([]byte, error) {
	if !strings.HasPrefix(runtime.Version(), studiedRelease) {
		return Data(module)
	}
	return edit(module, joinSegments, dropSymbols, rewriteCode)
}

// Data only joins the module's data, which takes no time.
func Data(module []byte) ([]byte, error) { return edit(module, joinSegments) }

// sections holds the content of each section of a module by its ID.
type sections map[byte][]byte

// edit applies the steps to a module's sections. It leaves out the custom ones, which only describe the rest.
func edit(module []byte, steps ...func(sections) error) ([]byte, error) {
	r := reader{rest: module}
	edited := slices.Clone(r.next(headerSize))
	contents := sections{}
	var order []byte
	for len(r.rest) > 0 {
		if id, content := r.byte(), r.sized(); id != customSection {
			order, contents[id] = append(order, id), content
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	for _, step := range steps {
		if err := step(contents); err != nil {
			return nil, err
		}
	}
	for _, id := range order {
		edited = appendSized(append(edited, id), contents[id])
	}
	return edited, nil
}
