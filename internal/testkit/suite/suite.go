// Package suite reads the tables of the public test suites, for the tests of the command, the page and the service.
package suite

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Case is one row of a suite's table.
type Case struct {
	// Expect is pass, fail or warn.
	Name, Expect string
	// Paths are absolute. Flags are those of assay verify, each with its values.
	Paths []string
	Flags map[string][]string
}

// flags gives assay's flag for that of another tool. Those that it lacks name a file of the bundle.
var flags = map[string]string{
	"--key": "--key", "--public_key": "--key", "--trusted-root": "--trusted-root", "--certificate_chain": "--certificate-chain",
	"--identity": "--identity", "--certificate-identity": "--identity", "--certificate-oidc-issuer": "--issuer", "--identity_provider": "--issuer",
	"--ignore-paths": "--allow",
}

// Cases reads a suite under a folder, and skips the test where that is missing.
func Cases(tb testing.TB, folder, name string) []Case {
	tb.Helper()
	if testing.Short() {
		tb.Skip("a public suite takes too long for a short run")
	}
	folder, _ = filepath.Abs(filepath.Join(folder, name)) // an error shows in the next line
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		tb.Skipf("the public suite is missing: %v", err)
	}
	var cases []Case
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		c, flag := Case{Name: cells[0], Expect: cells[1], Flags: map[string][]string{}}, ""
		for _, word := range strings.Fields(cells[2]) {
			if _, err := os.Stat(filepath.Join(folder, word)); err == nil {
				word = filepath.Join(folder, word)
			}
			switch {
			case flag == "--allow":
				c.Flags[flag] = append(c.Flags[flag], "uncovered="+filepath.Base(word), "unsigned="+filepath.Base(word))
			case flag != "":
				c.Flags[flag] = append(c.Flags[flag], word)
			case filepath.IsAbs(word): // the others are flags, subcommands, and digests that stand for a file
				c.Paths = append(c.Paths, word)
			}
			flag = flags[word]
		}
		cases = append(cases, c)
	}
	return cases
}

// Args returns the arguments of assay verify.
func (c Case) Args() []string {
	args := slices.Clone(c.Paths)
	for flag, values := range c.Flags {
		for _, value := range values {
			args = append(args, flag, value)
		}
	}
	return args
}
