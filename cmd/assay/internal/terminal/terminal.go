// Package terminal writes what stands beside a result: messages and a progress bar.
package terminal

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/assay-verify/assay/core"
)

// Say writes one line. File names in it cannot steer the terminal.
func Say(w io.Writer, message string) {
	_, _ = fmt.Fprintln(w, "assay: "+core.Visible(message)) // there is nowhere left to complain
}

// HasColour reports whether output to f should be coloured.
func HasColour(f *os.File) bool { return os.Getenv("NO_COLOR") == "" && isInteractive(f) }

func isInteractive(f *os.File) bool {
	return os.Getenv("TERM") != "dumb" && term.IsTerminal(int(f.Fd()))
}
