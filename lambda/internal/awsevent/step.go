package awsevent

import (
	"context"
	"fmt"
)

// Step is the input that a task of the template's state machine sends, and its output.
type Step struct {
	// Name is plan, hash, judge or abandon.
	Name   string `json:"step,omitempty"`
	Result string `json:"result"`
	// Batch is the batch to hash. Done says that it is fully hashed or, after judge, that no more batches are needed.
	Batch int  `json:"batch"`
	Done  bool `json:"done"`
	// Batches are the numbers of the batches that were planned.
	Batches []int `json:"batches"`
}

func (h *Handler) runStep(ctx context.Context, s Step) (_ Step, err error) {
	var planned []int
	switch s.Name {
	case "plan":
		planned, err = h.Jobs.Plan(ctx, s.Result)
	case "hash":
		s.Done, err = h.Jobs.HashBatch(ctx, s.Result, s.Batch)
	case "judge":
		planned, err = h.Jobs.Judge(ctx, s.Result)
		s.Done = len(planned) == 0
	case "abandon":
		err = h.Jobs.Abandon(ctx, s.Result)
	default:
		err = fmt.Errorf("the state machine has no step %q", s.Name)
	}
	if err != nil {
		h.Jobs.Log.ErrorContext(ctx, "step failed", "id", s.Result, "step", s.Name, "error", err)
	}
	s.Name, s.Batches = "", append([]int{}, planned...) // a Map state does not accept null
	return s, err
}
