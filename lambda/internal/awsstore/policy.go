package awsstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/job"
)

// PolicyKey is where the deployment's policy lies in the bucket.
const PolicyKey = "config/policy.json"

// Policy reads the deployment's policy. It is read for each job, so that a change needs no deployment.
func (b *Bucket) Policy(ctx context.Context) (core.Policy, error) {
	data, err := b.Get(ctx, PolicyKey)
	if errors.Is(err, job.ErrGone) {
		return core.Policy{}.Canonical()
	} else if err != nil {
		return core.Policy{}, err
	}
	policy, err := core.ParsePolicy(data)
	if err != nil {
		return policy, fmt.Errorf("%s: %w", PolicyKey, err)
	}
	return policy, nil
}
