package main

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// describe returns the module's API as the source of one Go package, without function bodies.
//
// An exported name such as core.Verify becomes Core_Verify. Every type of the module
// gets an unexported name such as core_report_Finding, and a public name for it becomes
// an alias of that. apidiff allows an unexported type to change its name but still
// compares its fields and methods, which is the right rule for a type that moves.
func (m *module) describe() ([]byte, error) {
	d := &description{module: m.path, packages: map[string]*types.Package{}, imports: map[string]bool{}, declarations: map[string]string{}}
	for _, pkg := range m.public {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				d.declarePublic(object)
			}
		}
	}
	source := "package api\n\n"
	for _, path := range slices.Sorted(maps.Keys(d.imports)) {
		source += fmt.Sprintf("import %s %q\n", identifier(path), path)
	}
	for _, name := range slices.Sorted(maps.Keys(d.declarations)) {
		source += "\n" + d.declarations[name] + "\n"
	}
	return format.Source([]byte(source))
}

type description struct {
	module string
	// packages holds those of the module that a type has referred to, and imports the paths of all others.
	packages map[string]*types.Package
	imports  map[string]bool
	// declarations holds the source for each name in the merged package.
	declarations map[string]string
}

var notInIdentifier = regexp.MustCompile(`\W`)

func identifier(path string) string { return notInIdentifier.ReplaceAllString(path, "_") }

func (d *description) mergedName(object types.Object) string {
	folder := strings.TrimPrefix(strings.TrimPrefix(object.Pkg().Path(), d.module), "/")
	if folder == "" {
		folder = object.Pkg().Name()
	}
	return identifier(folder) + "_" + object.Name()
}

func (d *description) declarePublic(object types.Object) {
	name := d.mergedName(object)
	name = strings.ToUpper(name[:1]) + name[1:]
	switch object := object.(type) {
	case *types.Const:
		d.declarations[name] = "const " + name + " = " + d.constant(object)
	case *types.Var:
		d.declarations[name] = "var " + name + " " + d.typeSource(object.Type())
	case *types.Func:
		d.declarations[name] = "func " + name + d.signature(object)
	case *types.TypeName:
		parameters, arguments := d.typeParameters(object.Type())
		d.declarations[name] = "type " + name + parameters + " = " + d.declareType(object) + arguments
	}
}

func (d *description) constant(c *types.Const) string {
	value := c.Val().ExactString()
	basic, _ := c.Type().Underlying().(*types.Basic) // a constant can have no other kind of type
	switch {
	case basic.Info()&types.IsFloat != 0:
		value = "1.0 * " + value // The exact value is a fraction such as 1/2, which must not divide as integers do.
	case basic.Kind() == types.UntypedRune:
		value = `'\x00' + ` + value
	}
	if basic.Info()&types.IsUntyped != 0 {
		return value
	}
	return d.typeSource(c.Type()) + "(" + value + ")"
}

// declareType adds a type of the module with its exported methods, and returns its name in the merged package.
func (d *description) declareType(object *types.TypeName) string {
	name := d.mergedName(object)
	if _, isDeclared := d.declarations[name]; isDeclared {
		return name
	}
	d.declarations[name] = "" // A type may refer to itself.
	parameters, _ := d.typeParameters(object.Type())
	source := "type " + name + parameters + " "
	switch t := object.Type().(type) {
	case *types.Alias:
		source += "= " + d.typeSource(t.Rhs())
	case *types.Named:
		source += d.underlying(t)
		for _, method := range slices.SortedFunc(t.Methods(), func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) }) {
			if method.Exported() {
				source += "\nfunc (" + d.typeSource(method.Signature().Recv().Type()) + ") " + method.Name() + d.signature(method)
			}
		}
	}
	d.declarations[name] = source
	return name
}

// underlying leaves out the unexported fields of a struct, but keeps whether its values can be compared.
func (d *description) underlying(t *types.Named) string {
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		return d.typeSource(t.Underlying())
	}
	source := "struct {\n"
	for field := range fields.Fields() {
		if !field.Embedded() && !field.Exported() {
			continue
		}
		fieldType := d.typeSource(field.Type())
		if field.Embedded() {
			source += fieldType + "\n"
		}
		// An embedded field has the name of its type. Merging renames the module's types, so the real name is listed as well.
		if field.Exported() && (!field.Embedded() || !strings.Contains(fieldType, "."+field.Name())) {
			source += field.Name() + " " + fieldType + "\n"
		}
	}
	if !types.Comparable(t) {
		source += "_ func() // not comparable\n"
	}
	return source + "}"
}

func (d *description) signature(f *types.Func) string {
	return strings.TrimPrefix(d.typeSource(f.Type()), "func")
}

// typeParameters returns, say, "[K comparable,]" and "[K,]" for a generic type, and nothing for any other.
func (d *description) typeParameters(t types.Type) (parameters, arguments string) {
	for p := range t.(interface{ TypeParams() *types.TypeParamList }).TypeParams().TypeParams() {
		parameters += p.Obj().Name() + " " + d.typeSource(p.Constraint()) + ","
		arguments += p.Obj().Name() + ","
	}
	if parameters == "" {
		return "", ""
	}
	return "[" + parameters + "]", "[" + arguments + "]"
}

// ownType matches what typeSource has go/types print for a type of the module.
var ownType = regexp.MustCompile(`«([^»]+)»\.([\pL\pN_]+)`)

// typeSource returns a type as the merged package writes it, and declares the module's types that it mentions.
func (d *description) typeSource(t types.Type) string {
	source := types.TypeString(t, func(pkg *types.Package) string {
		if !strings.HasPrefix(pkg.Path()+"/", d.module+"/") {
			d.imports[pkg.Path()] = true
			return identifier(pkg.Path())
		}
		d.packages[pkg.Path()] = pkg
		return "«" + pkg.Path() + "»"
	})
	return ownType.ReplaceAllStringFunc(source, func(mention string) string {
		match := ownType.FindStringSubmatch(mention)
		return d.declareType(d.packages[match[1]].Scope().Lookup(match[2]).(*types.TypeName))
	})
}
