package lambda

import (
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/local"
)

// There is one more process than there can be queued jobs running, so that POST /v1/verify never waits for a long job.
const workerProcesses = local.JobsAtOnce + 1

// RunIfWorker must be the first call in main if the program sets [Settings.JobMemory]. In a child process
// that the service started, it verifies bundles and never returns. In any other process it does nothing.
func RunIfWorker() { isolate.RunIfWorker() }

// DefaultJobMemory returns a value for [Settings.JobMemory] that fits this machine and the limits of this process.
func DefaultJobMemory() int64 { return isolate.DefaultBudget(workerProcesses) }

func (s Settings) workers() *isolate.Pool {
	if s.JobMemory <= 0 {
		return nil
	}
	return isolate.NewPool(workerProcesses, s.JobMemory, "start assay serve with a higher --job-memory")
}
