package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/assay-verify/assay/internal/testkit/study"
	"github.com/assay-verify/assay/schemas"
)

func validate(t *testing.T, name string, document []byte) error {
	t.Helper()
	data, _ := schemas.Get(name)
	schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, schema); err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	if err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile(name).Validate(value)
}

func TestReportsFitTheirSchema(t *testing.T) {
	bundles := []string{t.TempDir(), "../../web/samples/honest", "../../web/samples/altered", "../../web/samples/redacted", "../../web/samples/miscopied"}
	for _, name := range []string{"incident", "anvil", "seeds", "inferencebench"} {
		found, _ := filepath.Glob("../../../shared/corpus/" + name)
		if bundles = append(bundles, found...); found == nil {
			t.Logf("the real evidence %s is not beside the repository, and is skipped", name)
		}
	}
	for _, bundle := range bundles {
		report, _ := exec.Command("assay", "verify", "--format", "json", "--expect", strings.Repeat("0", 64), bundle).Output()
		if err := validate(t, "report.v1", report); err != nil {
			t.Errorf("%s: %v", bundle, err)
		}
		if validate(t, "report.v1", bytes.Replace(report, []byte(`"verdict": "`), []byte(`"verdict": "un`), 1)) == nil {
			t.Errorf("%s: the schema takes any verdict", bundle)
		}
	}
}

func TestReportsOnFiguresFitTheirSchema(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, study.Files()); err != nil {
		t.Fatal(err)
	}
	// It has a NaN where its README gives a number.
	published, _ := filepath.Glob("../../../shared/figures/safe-gate")
	for _, bundle := range append(published, t.TempDir(), folder, "../../web/samples/miscopied") {
		report, _ := exec.Command("assay", "figures", "--format", "json", bundle).Output()
		if err := validate(t, "figures.v1", report); err != nil {
			t.Errorf("%s: %v", bundle, err)
		}
		if other := bytes.Replace(report, []byte(`"status": "`), []byte(`"status": "un-`), 1); !bytes.Equal(other, report) && validate(t, "figures.v1", other) == nil {
			t.Errorf("%s: the schema takes any status", bundle)
		}
	}
}

func TestPoliciesFitTheirSchema(t *testing.T) {
	if err := validate(t, "policy.v1", []byte(`{"schema": "assay.policy/v1", "allow": ["absent"], "require": ["signed"], "limits": {"files": 5}}`)); err != nil {
		t.Error(err)
	}
	for _, policy := range []string{`{"alow": []}`, `{"require": ["sealed"]}`, `{"limits": {"files": -1}}`} {
		if validate(t, "policy.v1", []byte(policy)) == nil {
			t.Errorf("the schema takes %s", policy)
		}
	}
}
