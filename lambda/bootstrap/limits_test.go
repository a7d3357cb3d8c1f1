package main

import (
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/internal/testkit/overlimit"
	"github.com/assay-verify/assay/lambda/internal/awsstore"
	"github.com/assay-verify/assay/lambda/internal/result"
)

func (d *deployment) wantEachLimitNamed(t *testing.T) {
	policy := d.Put(t, awsstore.PolicyKey, []byte(overlimit.Policy))
	defer d.Delete(t, policy)
	for _, c := range overlimit.Cases() {
		r := d.upload(t, "bundles/"+c.Name, c.Data)
		said := r.Reason
		if r.State == result.Done {
			said = string(d.call(t, "GET /v1/results/"+r.ID+"/report", nil))
		}
		if (r.State == result.Refused) != c.Refused || r.Verdict == core.Pass || !strings.Contains(said, c.Flag) {
			t.Errorf("%s: %+v", c.Name, r)
		}
	}
	if peak := peakMiB(t, d.bootstrap); peak > 512 {
		t.Errorf("the function took %.0f MiB", peak)
	}
}
