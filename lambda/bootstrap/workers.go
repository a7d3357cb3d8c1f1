package main

import (
	"os"
	"strconv"

	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/readahead"
)

// newWorkers returns a job the function's memory, less what this process needs for reading ahead and for the report.
// Lambda would end a function that ran out of memory without a result, and deliver its message again only after the queue's timeout.
func newWorkers() *isolate.Pool {
	budget := isolate.DefaultBudget(1)
	if mebibytes, err := strconv.ParseInt(os.Getenv("AWS_LAMBDA_FUNCTION_MEMORY_SIZE"), 10, 64); err == nil {
		budget = max(isolate.LeastBudget, (mebibytes<<20)/8*7-2*readahead.MostHeld)
	}
	return isolate.NewPool(1, budget, "give the function a higher MemorySize")
}
