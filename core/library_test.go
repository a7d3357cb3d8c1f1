package core_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The program is built in a module of its own, where it can import nothing internal.
func TestTheManualsProgramWorksInAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(root, "docs", "library.md"))
	if err != nil {
		t.Fatal(err)
	}
	block := func(language string) string {
		_, rest, _ := strings.Cut(string(page), "```"+language+"\n")
		content, _, _ := strings.Cut(rest, "```\n")
		return content
	}
	module := files{"main.go": block("go"), "go.mod": "module example.com/reviewer\n"}.onDisk(t)
	goCommand := func(args ...string) string {
		command := exec.Command("go", args...)
		command.Dir, command.Env = module, append(os.Environ(), "GOFLAGS=", "GOWORK=")
		var complaints strings.Builder
		command.Stderr = &complaints
		out, err := command.Output()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
		}
		return string(out)
	}
	goCommand("mod", "edit", "-go=1.26")
	goCommand("work", "init", ".", root)
	if got := goCommand("run", ".", filepath.Join(root, "web", "samples", "miscopied")); got != block("text") {
		t.Errorf("the program prints:\n%s\nand the manual says:\n%s", got, block("text"))
	}
}
