// Command assay checks published results. It verifies the checksums and signatures
// in a folder or an archive, and compares the numbers in a write-up with the data.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/lambda"
	"github.com/assay-verify/assay/lambda/client"
)

// The exit codes are part of the contract.
const (
	exitFail         = 1
	exitNoVerdict    = 2
	exitInconclusive = 3
	exitLater        = 4
)

// An exitCode is an error that ends the command with that code, and prints no message.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func main() {
	lambda.RunIfWorker()
	ballast := tuneCollector()
	code := run()
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

func run() int {
	err := rootCommand().Execute()
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		terminal.Say(os.Stderr, err.Error())
		if errors.Is(err, client.ErrLater) {
			return exitLater
		}
		return exitNoVerdict
	}
	return 0
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "assay",
		Short: "Verify benchmark results and incident records as they were published",
		Long: `assay checks published results. It finds the checksums and signatures in a folder or an archive,
and tells you which files have changed, which are missing, and which have no checksum at all.
It also compares the numbers in a write-up, such as a README, with the data files beside it.`,
		Example: `  assay verify results/     check the files against their checksums and signatures
  assay figures results/    compare the reported numbers with the data
  assay seal results/       write checksums for your own results before you publish them`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unknown command %q; to check evidence, run assay verify PATH", args[0])
			}
			return nil
		},
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(verifyCommand(), figuresCommand(), diffCommand(), sealCommand(), keygenCommand(), fetchRootCommand(), checksCommand(), serveCommand(), submitCommand(), publishCommand(), tokenCommand(), backupCommand(), restoreCommand(), repairCommand(), versionCommand())
	completeFlags(root)
	return root
}

// takes requires count arguments. what describes them for the error message.
func takes(count int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != count {
			return errors.New("name " + what + "; see " + cmd.CommandPath() + " --help")
		}
		return nil
	}
}
