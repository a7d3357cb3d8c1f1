// Package transcript reads and rewrites the console blocks of a Markdown page.
//
// In such a block, a line that starts with "$ " is a command for sh. The command goes on after a line that ends in a
// backslash, and through a here-document. The lines up to the next command are what it prints. There, a line that is
// only "…" stands for any number of lines, and "…" within a line for any text.
package transcript

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Command is one command of a page, with the output that the page shows for it.
type Command struct {
	Line   int // counted from 1
	Script string
	Shown  []string

	indent     string
	start, end int // Shown is the page's lines [start:end]
}

var (
	openingFence = regexp.MustCompile("^( *)(```+)(.*)$")
	hereDocument = regexp.MustCompile(`<<\s*['"]?([A-Z]+)\b`)
)

// Parse returns the commands of all console blocks, in order.
func Parse(page string) ([]Command, error) {
	var commands []Command
	lines := strings.Split(page, "\n")
	for i := 0; i < len(lines); i++ {
		fence := openingFence.FindStringSubmatch(lines[i])
		if fence == nil {
			continue
		}
		length := slices.Index(lines[i+1:], fence[1]+fence[2])
		if length < 0 {
			return nil, fmt.Errorf("line %d: the block is never closed", i+1)
		}
		if strings.TrimSpace(fence[3]) == "console" {
			block, err := parseBlock(lines[i+1:i+1+length], i+1, fence[1])
			if err != nil {
				return nil, err
			}
			commands = append(commands, block...)
		}
		i += length + 1
	}
	return commands, nil
}

// parseBlock reads the lines between two fences. The first of them has the index offset in the page.
func parseBlock(indented []string, offset int, indent string) ([]Command, error) {
	var lines []string
	for _, line := range indented {
		lines = append(lines, strings.TrimPrefix(line, indent))
	}
	if len(lines) == 0 || !isCommand(lines[0]) {
		return nil, fmt.Errorf(`line %d: a console block must start with "$ "`, offset+1)
	}
	var commands []Command
	for first := 0; first < len(lines); {
		start := first + scriptLength(lines[first:])
		end := start
		for end < len(lines) && !isCommand(lines[end]) {
			end++
		}
		shown := trimmed(lines[start:end])
		commands = append(commands, Command{
			Line: offset + first + 1, Script: strings.Join(lines[first:start], "\n")[len("$ "):], Shown: shown,
			indent: indent, start: offset + start, end: offset + start + len(shown),
		})
		first = end
	}
	return commands, nil
}

func isCommand(line string) bool { return strings.HasPrefix(line, "$ ") }

// scriptLength returns how many lines the command in the first line takes.
func scriptLength(lines []string) int {
	if marker := hereDocument.FindStringSubmatch(lines[0]); marker != nil && slices.Contains(lines, marker[1]) {
		return slices.Index(lines, marker[1]) + 1
	}
	length := 1
	for length < len(lines) && strings.HasSuffix(lines[length-1], `\`) {
		length++
	}
	return length
}

// trimmed drops what a reader cannot see: spaces at the end of a line, and empty lines at the end.
func trimmed(lines []string) []string {
	var visible []string
	for _, line := range lines {
		visible = append(visible, strings.TrimRight(line, " \t\r"))
	}
	for len(visible) > 0 && visible[len(visible)-1] == "" {
		visible = visible[:len(visible)-1]
	}
	return visible
}

// Shows reports whether the page shows what the command printed.
func (c Command) Shows(printed string) bool {
	return matches(c.Shown, trimmed(strings.Split(printed, "\n")))
}

// Rewrite returns the page with what each of its commands printed. It keeps the elisions where it can.
func Rewrite(page string, commands []Command, printed []string) string {
	lines := strings.Split(page, "\n")
	for i, c := range slices.Backward(commands) {
		if c.Shows(printed[i]) {
			continue
		}
		shown := elideLike(c.Shown, trimmed(strings.Split(printed[i], "\n")))
		for j, line := range shown {
			shown[j] = strings.TrimRight(c.indent+line, " ")
		}
		lines = slices.Replace(lines, c.start, c.end, shown...)
	}
	return strings.Join(lines, "\n")
}
