package check

import (
	"fmt"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Spot is where a finding is, and what it is about.
type Spot struct {
	// Line is 0 for the whole file.
	Line int
	// subject distinguishes the finding from others of its check and file. A baseline recognises the finding by it. It
	// must therefore be made of names and values from the evidence, and never of a message's words or a line number.
	subject string
}

// Line makes a spot on a line. about holds the names and values that identify the finding, as fmt prints them.
func Line(line int, about ...any) Spot { return Spot{line, fmt.Sprintln(about...)} }

// Field is the spot of a value in a tree. An object or an array is known by its key alone.
func Field(node tree.Node) Spot {
	if node.Kind() >= tree.Array {
		return Line(node.Line(), node.Key())
	}
	return Line(node.Line(), node.Key(), node.Raw())
}

func (c *Check) finding(path string, at Spot, message string) report.Finding {
	const length = 16
	return report.Finding{Check: c.ID, Severity: c.Severity, File: path, Line: at.Line, Message: message, Identity: digest.Sum([]byte(at.subject))[:length]}
}
