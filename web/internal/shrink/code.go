package shrink

import "slices"

const functionKind = 0

type function struct {
	// index is the one that the linker gave it.
	index     int64
	signature int64
	locals    []byte
	code      []instruction
}

// rewriteCode rewrites each function, and puts similar ones side by side, since gzip looks back only 32 KiB.
// Go knows a function by its place in the table, which stays the same.
func rewriteCode(module sections) error {
	imported, err := countImports(module[importSection])
	if err != nil {
		return err
	}
	functions, err := readFunctions(module, imported)
	if err != nil {
		return err
	}
	functions = bySimilarity(functions)
	moved := renumbering{}
	for place, f := range functions {
		moved[f.index] = imported + int64(place)
	}
	signatures, bodies := appendUnsigned(nil, len(functions)), appendUnsigned(nil, len(functions))
	for _, f := range functions {
		body := slices.Clone(f.locals)
		for _, i := range f.code {
			if i.op == call {
				i.n = moved.of(i.n)
			}
			body = i.appendTo(body)
		}
		signatures, bodies = appendUnsigned(signatures, f.signature), appendSized(bodies, body)
	}
	module[functionSection], module[codeSection] = signatures, bodies
	if module[exportSection], err = moved.exports(module[exportSection]); err != nil {
		return err
	}
	module[elementSection], err = moved.table(module[elementSection])
	return err
}

func countImports(section []byte) (int64, error) {
	r := reader{rest: section}
	count := r.unsigned()
	for left := count; left > 0 && r.err == nil; left-- {
		r.sized()
		r.sized()
		r.require(r.byte() == functionKind)
		r.unsigned()
	}
	return count, r.err
}

func readFunctions(module sections, firstIndex int64) ([]function, error) {
	signatures, bodies := reader{rest: module[functionSection]}, reader{rest: module[codeSection]}
	count := signatures.unsigned()
	bodies.require(bodies.unsigned() == count)
	var functions []function
	for place := range count {
		body := bodies.sized()
		r := reader{rest: body}
		for left := r.unsigned(); left > 0 && r.err == nil; left-- {
			r.unsigned()
			r.byte()
		}
		f := function{index: firstIndex + place, signature: signatures.unsigned(), locals: r.since(body)}
		for len(r.rest) > 0 {
			f.code = append(f.code, r.instruction())
		}
		if r.err != nil || signatures.err != nil {
			return nil, errUnknownLayout
		}
		f.rewrite()
		functions = append(functions, f)
	}
	return functions, bodies.err
}

// renumbering gives the new index of each function but the imported ones.
type renumbering map[int64]int64

func (moved renumbering) of(index int64) int64 {
	if to, ok := moved[index]; ok {
		return to
	}
	return index
}

func (moved renumbering) exports(section []byte) ([]byte, error) {
	r := reader{rest: section}
	edited := appendUnsigned(nil, r.unsigned())
	for len(r.rest) > 0 {
		name, kind, index := r.sized(), r.byte(), r.unsigned()
		if kind == functionKind {
			index = moved.of(index)
		}
		edited = appendUnsigned(append(appendSized(edited, name), kind), index)
	}
	return edited, r.err
}

func (moved renumbering) table(section []byte) ([]byte, error) {
	r := reader{rest: section}
	r.require(r.unsigned() == 1)
	r.segmentStart()
	r.unsigned()
	edited := slices.Clone(r.since(section))
	for len(r.rest) > 0 {
		edited = appendUnsigned(edited, moved.of(r.unsigned()))
	}
	return edited, r.err
}
