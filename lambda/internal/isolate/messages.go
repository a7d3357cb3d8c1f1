package isolate

import "github.com/assay-verify/assay/core"

// A task is one bundle to verify.
type task struct {
	// Version is the parent's, which differs from the worker's if the executable was replaced meanwhile.
	Version string
	Policy  []byte
	Workers int
	Loose   bool
	Files   []offer
}

// An offer is a [core.File] without its functions.
type offer struct {
	Path                 string
	Size                 int64
	HasSHA256, HasDigest bool
}

type operation int

const (
	openFile operation = iota
	readFile
	closeFile
	hashFile
	digestFile
	writeReport
	endTask
)

// A request goes from a worker to its parent. All but writeReport and endTask get a reply with the same ID.
type request struct {
	ID        int
	Operation operation
	// File is an index into the task's files, and Handle the ID of the request that opened one.
	File, Handle int
	Offset       int64
	Length       int
	Algorithm    string
	Data         []byte
	Outcome      outcome
}

// An outcome is the result of a task. One of Report, Refusal, FaultID and Error is set. FaultID is the ID of the request
// that failed in the parent.
type outcome struct {
	Report  *Report
	Refusal *core.Refusal
	FaultID int
	Error   string
	// IsLarge says that the worker holds too much memory to be kept for another task.
	IsLarge bool
}

// A reply goes from the parent to a worker. It answers a request, or it has the next task.
type reply struct {
	Task  *task
	ID    int
	Data  []byte
	IsEOF bool
	Fault string
}
