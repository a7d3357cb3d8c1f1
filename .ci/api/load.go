package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A module holds the type information of a module's public packages.
type module struct {
	folder, path string
	public       []*types.Package
	importer     types.Importer
	// exportFiles maps an import path to the file in which the compiler has described that package.
	exportFiles map[string]string
}

func load(folder string) (*module, error) {
	m := &module{folder: folder, exportFiles: map[string]string{}}
	m.importer = importer.ForCompiler(token.NewFileSet(), "gc", m.openExportFile)
	listed, err := m.goList("-f", `{{if and (ne .Name "main") .GoFiles}}{{.Module.Path}} {{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, fields := range listed {
		if m.path = fields[0]; !slices.Contains(strings.Split(fields[1], "/"), "internal") {
			paths = append(paths, fields[1])
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no public Go package", folder)
	}
	if err := m.compile(paths...); err != nil {
		return nil, err
	}
	for _, path := range paths {
		pkg, err := m.importer.Import(path)
		if err != nil {
			return nil, err
		}
		m.public = append(m.public, pkg)
	}
	return m, nil
}

// compile notes the export files of some packages and of their dependencies. It is quick where the build cache has them.
func (m *module) compile(paths ...string) error {
	listed, err := m.goList(append([]string{"-export", "-deps", "-f", "{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}"}, paths...)...)
	for _, fields := range listed {
		m.exportFiles[fields[0]] = fields[1]
	}
	return err
}

func (m *module) openExportFile(path string) (io.ReadCloser, error) {
	if m.exportFiles[path] == "" { // The release may refer to a package that the module has stopped importing.
		if err := m.compile(path); err != nil {
			return nil, err
		}
	}
	return os.Open(m.exportFiles[path])
}

// goList runs go list, and splits each line that it prints at the first space.
func (m *module) goList(args ...string) (lines [][2]string, _ error) {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = m.folder, os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list in %s: %w", m.folder, err)
	}
	for line := range strings.Lines(string(printed)) {
		if first, rest, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			lines = append(lines, [2]string{first, rest})
		}
	}
	return lines, nil
}
