//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"slices"
	"syscall/js"

	"github.com/assay-verify/assay/core"
)

// contrast is how the latest report differs from a recorded one.
type contrast struct {
	Verdict     core.Verdict `json:"verdict"`
	IsSameFiles bool         `json:"isSameFiles"`
	Changed     pathList     `json:"changed"`
	Missing     pathList     `json:"missing"`
	Extra       pathList     `json:"extra"`
	// Apart holds the extra files that are expected not to be recorded: the user's additions, and the receipt itself.
	Apart pathList `json:"apart"`
	// Reasons lists the possible causes of different verdicts, other than the files.
	Reasons []string `json:"reasons"`
}

type pathList struct {
	Paths []string `json:"paths,omitempty"`
	Total int      `json:"total"`
}

func (l *pathList) add(path string) {
	if l.Total++; l.Total <= mostListed {
		l.Paths = append(l.Paths, path)
	}
}

// contrastWithRecord compares the latest report with one that the service recorded.
func contrastWithRecord(request js.Value) (any, error) {
	if latest == nil {
		return nil, errNoResult
	}
	var given struct {
		Trust         trust    `json:"trust"`
		Added         []string `json:"added"`
		ReceiptDigest string   `json:"receiptDigest"`
	}
	if err := decodeField(request, "given", &given); err != nil {
		return nil, err
	}
	ownPolicy, err := given.Trust.policy()
	if err != nil {
		return nil, err
	}
	own := latest.Report
	recorded, err := core.ParseReport([]byte(request.Get("report").String()))
	if err != nil {
		return nil, err
	}
	// Without the files behind them, only the reports are compared.
	difference, err := core.Compare(context.Background(), &core.Result{Report: recorded}, &core.Result{Report: own})
	if err != nil {
		return nil, err
	}
	c := contrast{Verdict: recorded.Verdict, IsSameFiles: own.Bundle.Digest == recorded.Bundle.Digest}
	slices.Sort(given.Added)
	for _, change := range difference.Changes {
		_, isAdded := slices.BinarySearch(given.Added, change.File)
		switch {
		case change.Kind != "file":
		case change.New == "":
			c.Missing.add(change.File)
		case change.Old != "":
			c.Changed.add(change.File)
		case isAdded || change.New == given.ReceiptDigest:
			c.Apart.add(change.File)
		default:
			c.Extra.add(change.File)
		}
	}
	c.Reasons = truncated(slices.Concat(unmetRequirements("On this page", own), unmetRequirements("At the service", recorded),
		policyReasons(ownPolicy, request.Get("policy").String(), recorded.PolicyDigest)))
	if own.Rules != recorded.Rules {
		c.Reasons = append(c.Reasons, fmt.Sprintf("The service used version %s of assay's rules, and this page uses version %s.", recorded.Rules, own.Rules))
	}
	return asJSON(c)
}

func unmetRequirements(where string, r *core.Report) (reasons []string) {
	for _, requirement := range r.Requirements {
		if !requirement.Met {
			reasons = append(reasons, fmt.Sprintf("%s, a requirement is not met: %s.", where, requirement.Message))
		}
	}
	return reasons
}
