// Package core verifies evidence: files go in, and a report comes out.
//
// It answers two questions about a bundle, which is a folder or an archive of results and write-ups.
// Are the files the ones that were hashed or signed? Do the figures in the write-ups come from the data?
//
//	in, err := core.FromFS(os.DirFS("results"))
//	…
//	result, err := core.Verify(ctx, in, core.Options{})
//	…
//	fmt.Println(result.Report.Verdict, result.Report.Headline)
//
// Altered evidence is not an error. It gives a report with the verdict [Fail].
//
// # Where to start
//
//   - [FromFS] and [NewFile] offer the files.
//   - [Verify] answers both questions. [Options] holds the policy, and checks of your own.
//   - [TraceFigures] answers only the second, and says for each figure where its value stands in the data.
//   - [Write] and [WriteFigures] print a report as the assay command does.
//   - [Seal] hashes and signs evidence of your own, and [Compare] tells how two versions differ.
//
// # The types
//
// The fields of a report are documented in package [report], those of a policy in package [policy],
// and those of an input in package [bundle]. Package [check] says how to write a check.
//
// This package uses no network, clock, environment or file system of its own, so the same files
// and policy give the same report, byte for byte, on every machine. Calls may run at the same time.
package core
