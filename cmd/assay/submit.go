package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/client"
)

type submission struct {
	service client.Client
	timeout time.Duration
	expect  []string
	output  outputFlags
}

func submitCommand() *cobra.Command {
	var s submission
	cmd := &cobra.Command{
		Use:   "submit PATH... --api URL",
		Short: "Have a service verify a bundle, and record the result",
		Long: `Upload a folder, an archive or some files to an assay service, wait for the service to verify
them, and print its report. The service applies its own policy, and keeps a signed record of the
result. The token is read from ASSAY_TOKEN.

The exit codes are those of assay verify. Exit code 4 means "try again later": the service was
busy, failed, could not be reached or did not finish in time.`,
		Args: somePaths("what to verify"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := completeClient(&s.service); err != nil {
				return err
			}
			if _, err := (core.Policy{Expect: s.expect}).Canonical(); err != nil {
				return err
			}
			listing, err := s.output.list(paths)
			if err != nil {
				return err
			}
			report, err := s.run(cmd.Context(), listing)
			if err != nil {
				return err
			}
			return s.output.conclude(report, listing)
		},
	}
	cmd.Flags().StringVar(&s.service.URL, "api", "", "the `URL` of the service")
	cmd.Flags().DurationVar(&s.timeout, "timeout", 20*time.Minute, "how long to wait for the result once the upload is done")
	cmd.Flags().StringArrayVar(&s.expect, "expect", nil, expectUsage)
	s.output.register(cmd.Flags())
	return cmd
}

// completeClient checks the address of --api, and adds the token.
func completeClient(service *client.Client) error {
	if address, err := url.Parse(service.URL); err != nil || address.Host == "" || !strings.HasPrefix(address.Scheme, "http") {
		return errors.New("--api must be the service's address, such as http://127.0.0.1:8080")
	}
	if service.Token = os.Getenv("ASSAY_TOKEN"); service.Token == "" {
		return errors.New("ASSAY_TOKEN is not set; set it to the token that assay serve printed, or to one made with assay token add")
	}
	return nil
}

func (s *submission) run(ctx context.Context, listing *disk.Listing) (*core.Report, error) {
	policy, err := s.fetchPolicy(ctx)
	if err != nil {
		return nil, err
	}
	own, err := verify(ctx, listing, core.Options{Policy: policy})
	if _, isRefused := errors.AsType[*core.Refusal](err); isRefused && len(s.expect) > 0 {
		// The service would refuse the bundle too. But if it is a download that was cut short, the user should hear that its checksum is wrong.
		if report, failure := s.verifyWithExpected(ctx, listing, policy); failure == nil && report.Verdict == core.Fail {
			terminal.Say(os.Stderr, "nothing was sent, because the bundle cannot be read and the service would refuse it")
			return report, nil
		}
	}
	if err != nil {
		return nil, err
	}
	started, err := s.upload(ctx, listing, own.Report)
	if err != nil {
		return nil, err
	}
	terminal.Say(os.Stderr, "the result is "+started.ID)

	recorded, report, err := s.waitForReport(ctx, started.ID)
	if err != nil {
		return nil, err
	}
	const disagreement = "the service's report differs from the one made on this machine: either the files changed during the upload, or the service runs another version of assay"
	agrees := recorded.Agrees != nil && *recorded.Agrees
	switch {
	case len(s.expect) > 0 && !agrees:
		return nil, errors.New(disagreement + "; --expect cannot be checked until the two reports agree")
	case len(s.expect) > 0:
		// An expected checksum can improve a verdict, so the service accepts none from a client. The two reports
		// agree, which shows that the service has the same bytes, so the checksums can be checked here.
		return s.verifyWithExpected(ctx, listing, policy)
	case !agrees:
		terminal.Say(os.Stderr, disagreement)
	}
	return report, nil
}

func (s *submission) fetchPolicy(ctx context.Context) (core.Policy, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	data, err := s.service.Policy(ctx)
	if err != nil {
		return core.Policy{}, err
	}
	policy, err := core.ParsePolicy(data)
	if err != nil {
		return core.Policy{}, fmt.Errorf("the service's policy cannot be read (%w); check that --api is the address of an assay service, and that your assay is not older than it", err)
	}
	return policy, nil
}

func (s *submission) waitForReport(ctx context.Context, id string) (client.Result, *core.Report, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	recorded, data, err := s.service.Report(ctx, id)
	if err != nil {
		return recorded, nil, err
	}
	report, err := core.ParseReport(data)
	return recorded, report, err
}

// verifyWithExpected verifies the files on this machine, under the service's policy and the expected checksums.
func (s *submission) verifyWithExpected(ctx context.Context, listing *disk.Listing, policy core.Policy) (*core.Report, error) {
	policy.Expect = append(policy.Expect, s.expect...)
	result, err := verify(ctx, &disk.Listing{Input: listing.Input}, core.Options{Policy: policy})
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}

func (s *submission) upload(ctx context.Context, listing *disk.Listing, own *core.Report) (client.Result, error) {
	digest := sha256.New()
	if err := core.WriteJSON(digest, own); err != nil {
		return client.Result{}, err
	}
	packed, err := listing.Pack(own)
	if err != nil {
		return client.Result{}, err
	}
	bar := terminal.NewBar(os.Stderr, "Sending")
	defer bar.Clear()
	started, err := s.service.Upload(ctx, client.Upload{Name: packed.Name, Content: packed, Size: packed.Size, ReportDigest: hex.EncodeToString(digest.Sum(nil)), Progress: bar.Update})
	// If a file cannot be read, the upload fails too. The read error comes first because it is the cause.
	return started, cmp.Or(packed.Close(), err)
}
