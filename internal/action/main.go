// Action is the last step of the GitHub Action. It runs assay, and writes the job summary and the annotations, which need no permission.
package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A gate is one command, and the exit codes with which the step still succeeds.
type gate struct {
	command string
	passing []int
	// isStrict says that a warning fails the step, and so is shown as an error.
	isStrict bool
}

// Exit code 3 of figures only says that no figure could be compared, so it does not fail the step.
var gates = []gate{{"figures", []int{0, 3}, true}, {"verify", []int{0}, false}}

const noVerdict = 2

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "Give the path of assay as the only argument.")
		os.Exit(noVerdict)
	}
	passes, err := run(os.Args[1], os.Stdout)
	if err != nil {
		fmt.Println(annotation{Level: "error", Title: "assay", Message: err.Error()})
		os.Exit(noVerdict)
	}
	if !passes {
		os.Exit(1)
	}
}

func run(assay string, log io.Writer) (passes bool, err error) {
	reports, err := os.MkdirTemp(os.Getenv("RUNNER_TEMP"), "assay-")
	if err != nil {
		return false, err
	}
	var annotations []annotation
	passes, ran := true, 0
	for _, g := range gates {
		arguments := argumentsIn(os.Getenv("INPUT_" + strings.ToUpper(g.command)))
		if len(arguments) == 0 {
			continue
		}
		base := filepath.Join(reports, g.command)
		code, err := g.run(assay, arguments, base, log)
		if err != nil {
			return false, err
		}
		found, err := readAnnotations(base+".sarif", g.isStrict)
		if err = errors.Join(err, addToSummary(base+".markdown")); err != nil {
			return false, err
		}
		annotations, passes, ran = append(annotations, found...), passes && slices.Contains(g.passing, code), ran+1
	}
	if ran == 0 {
		return false, errors.New("the inputs verify and figures are both empty, so nothing was checked")
	}
	for _, a := range worthShowing(annotations) {
		fmt.Fprintln(log, a)
	}
	return passes, appendTo("GITHUB_OUTPUT", "reports="+reports+"\n")
}

// argumentsIn returns one argument for each line, so that a path can have spaces. A single line is split at its spaces.
func argumentsIn(input string) (arguments []string) {
	if input = strings.TrimSpace(input); !strings.Contains(input, "\n") {
		return strings.Fields(input)
	}
	for line := range strings.Lines(input) {
		if line = strings.TrimSpace(line); line != "" {
			arguments = append(arguments, line)
		}
	}
	return arguments
}

func (g gate) run(assay string, arguments []string, base string, log io.Writer) (code int, err error) {
	outputs := []string{g.command}
	for _, form := range []string{"json", "markdown", "html", "sarif"} {
		outputs = append(outputs, "--output", form+"="+base+"."+form)
	}
	var complaint strings.Builder
	cmd := exec.Command(assay, append(outputs, arguments...)...) //nolint:gosec // the workflow's author gives the arguments
	cmd.Stdout, cmd.Stderr = log, &complaint
	// The report quotes the pull request's files, and the runner would obey a command in them.
	token := rand.Text()
	fmt.Fprintln(log, "::stop-commands::"+token)
	err = cmd.Run()
	fmt.Fprintln(log, complaint.String()+"::"+token+"::")
	if code = cmd.ProcessState.ExitCode(); code < 0 {
		return code, fmt.Errorf("assay %s did not run to its end: %w", g.command, err)
	} else if code == noVerdict {
		return code, errors.New(strings.TrimSpace(complaint.String()))
	}
	return code, nil
}

func addToSummary(path string) error {
	// GitHub drops a summary of over 1 MiB, and two reports share it.
	const most = 500 << 10
	report, err := os.ReadFile(path) //nolint:gosec // assay just wrote it
	if err != nil {
		return err
	}
	text := string(report)
	if len(text) > most {
		text = text[:strings.LastIndexByte(text[:most], '\n')+1] + "\nThe rest does not fit here. The whole report is in the folder that the output `reports` names.\n"
	}
	return appendTo("GITHUB_STEP_SUMMARY", text+"\n")
}

// appendTo writes to the file that a variable of the runner names.
func appendTo(variable, text string) error {
	file, err := os.OpenFile(os.Getenv(variable), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600) //nolint:gosec // the runner names it
	if err != nil {
		return fmt.Errorf("the file in %s cannot be written: %w", variable, err)
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
