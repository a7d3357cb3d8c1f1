package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// Each console block is run in a copy of the samples. What it shows must be the start of what is printed.
func TestTheREADMEsCommands(t *testing.T) {
	readme, folder := string(must(os.ReadFile("../../README.md"))), t.TempDir()
	if err := os.CopyFS(folder+"/web/samples", os.DirFS("../../web/samples")); err != nil {
		t.Fatal(err)
	}
	shell(t, folder, `mkdir bin; ln -s "$(command -v assay)" bin/assay`)
	commands := regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`].*\n|\n)*)").FindAllStringSubmatch(readme, -1)
	for _, c := range commands {
		if printed := shell(t, folder, c[1]+" || [ $? = 1 ]"); !strings.HasPrefix(printed, strings.TrimRight(c[2], "…\n")) {
			t.Errorf("%s prints:\n%s\nthe README shows:\n%s", c[1], printed, c[2])
		}
	}
	targets := regexp.MustCompile("(?m)(?:^|`)make ([a-z]+)").FindAllStringSubmatch(readme, -1)
	for _, target := range targets {
		shell(t, "../..", "make -n "+target[1])
	}
	if len(commands) < 4 || len(targets) < 2 {
		t.Errorf("found only %d commands and %d targets", len(commands), len(targets))
	}
}
