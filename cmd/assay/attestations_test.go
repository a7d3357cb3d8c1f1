package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

func TestTheAttestationsSuite(t *testing.T) {
	folder := filepath.Join(suites, "attestations")
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Skip("the suite of attestations is not here:", err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		flags := policyFlags{identities: row[1:2], issuers: []string{"https://token.actions.githubusercontent.com"}, repositories: row[2:3],
			trustedRoot: filepath.Join(suites, "sigstore", "trusted_root.json")}
		policy, err := flags.load()
		listing, listErr := disk.List([]string{filepath.Join(folder, row[0])})
		if err != nil || listErr != nil {
			t.Fatal(err, listErr)
		}
		result, err := core.Verify(t.Context(), listing.Input, core.Options{Policy: policy})
		if err != nil {
			t.Fatal(err)
		}
		r := result.Report
		open := slices.DeleteFunc(r.Signatures, func(s report.Signature) bool { return s.Allowed })
		if len(open) != 1 || string(open[0].Status) != row[3] || open[0].Repository == "" || open[0].Commit == "" {
			t.Errorf("%s for %s: got %+v, want %s", row[0], row[2], open, row[3])
		}
		for _, reservation := range r.Reservations {
			if row[3] == string(report.Trusted) && reservation.Open > 0 && reservation.Name != string(report.Absent) {
				t.Errorf("%s is trusted, and raises %s", row[0], reservation.Name)
			}
		}
	}
}

func TestRepositoriesPairWithIdentities(t *testing.T) {
	for _, c := range []struct{ identities, repositories, want string }{
		{"a b", "", "a: b:"},
		{"a b", "o/x", "a:o/x b:o/x"},
		{"a b", "o/y o/x", "a:o/y b:o/x"},
		{"a", "o/x o/y", "a:o/x a:o/y"},
		{"a b c", "o/x o/y", "one for each --identity"},
		{"", "o/x", "needs --identity"},
		{"a", "x", "OWNER/NAME"},
	} {
		flags := policyFlags{identities: strings.Fields(c.identities), issuers: strings.Fields(c.identities), repositories: strings.Fields(c.repositories)}
		policy, err := flags.load()
		var pairs []string
		for _, i := range policy.Identities {
			pairs = append(pairs, i.Identity+":"+strings.TrimPrefix(i.Repository, "https://github.com/"))
		}
		if strings.Join(pairs, " ") != c.want && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v and %v", c, pairs, err)
		}
	}
}
