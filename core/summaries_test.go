package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// checkBundle returns the bundle of a case under testdata/checks.
func checkBundle(t *testing.T, name string) files {
	t.Helper()
	return loadCase(t, "testdata/checks/"+name+".txtar").bundle
}

func TestALoneTypedDocumentIsSummedUpAndNeitherPassesNorFails(t *testing.T) {
	for name, file := range map[string]string{
		"incident-consistency/agrees":     "i.json",
		"fix-identity/agrees":             "f.json",
		"reserve-policy/missed":           "s.json",
		"envelope-consistency/consistent": "run.json",
		"throughput-consistency/agrees":   "r.json",
	} {
		r := verify(t, alone(file, checkBundle(t, name)[file]), core.Options{})
		if r.Verdict != core.Unproven || len(r.Summaries) != 1 || r.Summaries[0].File != file || r.Summaries[0].Shows == "" {
			t.Errorf("%s: got %s with %+v", name, r.Verdict, r.Summaries)
		}
	}
}

func TestTheSummaryOfATrialSaysThatItFailedAndIsNoBenchmark(t *testing.T) {
	summaryOf := func(holds bool) report.Summary {
		trial := fmt.Sprintf(`{"schema": "anvil-serving.stability/v1", "runtime_passed": %t, "performance_eligible": %[1]t, "rounds": [{}]}`, holds)
		return verify(t, alone("trial.json", trial), core.Options{}).Summaries[0]
	}
	if passed, failed := summaryOf(true), summaryOf(false); failed.Shows == passed.Shows || len(failed.Limits) != 1 || len(passed.Limits) != 0 {
		t.Errorf("a trial that failed gives %+v, and one that passed gives %+v", failed, passed)
	}
}

func TestTheSummaryOfAnEnvelopeGivesTheQuantization(t *testing.T) {
	envelope := `{"quantization": {"format": "fp8"},` + checkBundle(t, "envelope-consistency/consistent")["run.json"][1:]
	facts := verify(t, alone("run.json", envelope), core.Options{}).Summaries[0].Facts
	if !slices.ContainsFunc(facts, func(f report.Fact) bool { return strings.Contains(f.Value, "fp8") }) {
		t.Errorf("got %+v", facts)
	}
}

func TestManySummariesAreCountedUnlessAllAreAskedFor(t *testing.T) {
	const copies, model = 17, "example-7b"
	envelope, bundle := checkBundle(t, "envelope-consistency/consistent")["run.json"], files{}
	for i := range copies {
		bundle[fmt.Sprintf("run-%c.json", 'a'+i)] = envelope
	}
	r := verify(t, bundle.input(), core.Options{})
	if text := firstScreen(t, "text", r); strings.Contains(text, model) || !strings.Contains(text, fmt.Sprintf("%s (%d)", r.Summaries[0].Title, copies)) {
		t.Errorf("the first screen does not just count the summaries:\n%s", text)
	}
	if text := written(t, "text", r); strings.Count(text, model) < copies {
		t.Errorf("the full text lacks some summaries:\n%s", text)
	}
}
