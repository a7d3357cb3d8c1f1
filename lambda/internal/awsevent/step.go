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
	// Batch is the one to hash, and Done says that it is hashed.
	Batch int  `json:"batch"`
	Done  bool `json:"done"`
	// Batches are the numbers of those that were planned.
	Batches []int `json:"batches"`
}

func (h *Handler) take(ctx context.Context, s Step) (_ Step, err error) {
	s.Batches = []int{}
	switch s.Name {
	case "plan":
		var planned int
		planned, err = h.Jobs.Plan(ctx, s.Result)
		for n := range planned {
			s.Batches = append(s.Batches, n)
		}
	case "hash":
		s.Done, err = h.Jobs.HashBatch(ctx, s.Result, s.Batch)
	case "judge":
		err = h.Jobs.Judge(ctx, s.Result)
	case "abandon":
		err = h.Jobs.Abandon(ctx, s.Result)
	default:
		err = fmt.Errorf("the state machine has no step %q", s.Name)
	}
	if err != nil {
		h.Jobs.Log.ErrorContext(ctx, "step failed", "id", s.Result, "step", s.Name, "error", err)
	}
	s.Name = ""
	return s, err
}
