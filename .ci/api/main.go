// Api checks that a module's Go API is compatible with that of its last release.
//
//	api write MODULE_FOLDER > FILE    describe the module's API
//	api check MODULE_FOLDER FILE      compare it with such a description
//
// The comparison is that of golang.org/x/exp/apidiff. The apidiff command cannot
// be used as it is, because it looks at one package at a time and compares a type
// from any other package by name only. It would report a type that moved behind an
// alias as a break, and would miss a field that was removed from an aliased type.
// So this program first merges the public packages, and every type of the module
// that they expose, into one package. The description is that package's source.
//
// It is a module of its own so that programs that import assay do not depend on apidiff.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "write":
		err = write(args[1])
	case len(args) == 3 && args[0] == "check":
		err = check(args[1], args[2])
	default:
		err = errors.New("usage: api write MODULE_FOLDER, or api check MODULE_FOLDER FILE")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	m, err := load(folder)
	if err != nil {
		return err
	}
	source, err := m.describe()
	if err == nil {
		_, err = os.Stdout.Write(source)
	}
	return err
}

func check(folder, file string) error {
	released, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	m, err := load(folder)
	if err != nil {
		return err
	}
	compared, breaks, err := m.compareWith(released)
	if err != nil {
		return err
	}
	if len(breaks) > 0 {
		return fmt.Errorf("these changes would break programs that use the released API (Core_Verify stands for core.Verify):\n\t%s\n"+
			"keep each name as %s declares it, and mark it as deprecated if it has a replacement", strings.Join(breaks, "\n\t"), file)
	}
	fmt.Printf("All %d released names are compatible.\n", compared)
	return nil
}
