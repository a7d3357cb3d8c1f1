package isolate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core"
)

// errDied says that a worker ended in the middle of a task.
var errDied = errors.New("the worker died")

// outOfMemory matches what Go's runtime prints when the system refuses it memory, or the stack of a new thread.
var outOfMemory = regexp.MustCompile(`(?m)^(fatal error|runtime|runtime/cgo): .*(out of memory|cannot allocate memory|pthread_create failed)`)

// A process is the parent's end of one worker.
type process struct {
	cmd      *exec.Cmd
	requests *gob.Decoder
	sending  sync.Mutex
	replies  *gob.Encoder
	printed  firstBytes
}

// firstBytes keeps the start of a crash's message, and drops the stack traces after it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	const most = 4096
	*b = append(*b, p[:min(len(p), most-len(*b))]...)
	return len(p), nil
}

func startProcess(budget int64) (*process, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(path)}
	// glibc would reserve 64 MB of address space for each thread.
	p.cmd.Env = append(os.Environ(), fmt.Sprintf("%s=%d", budgetVariable, budget), "MALLOC_ARENA_MAX=1")
	p.cmd.Args[0], p.cmd.Stderr = os.Args[0], &p.printed
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return nil, err
	}
	p.requests, p.replies = gob.NewDecoder(out), gob.NewEncoder(in)
	return p, p.cmd.Start()
}

func (p *process) kill() { _ = p.cmd.Process.Kill() } // it may have ended already

func (p *process) stop() {
	p.kill()
	_ = p.cmd.Wait() // causeOfDeath reads the status
}

// causeOfDeath describes why a worker ended. It must be called after stop.
func (p *process) causeOfDeath() (detail string, isMemory bool) {
	line, _, _ := bytes.Cut(p.printed, []byte("\n"))
	detail = strings.TrimSuffix(fmt.Sprintf("%s: %s", p.cmd.ProcessState, line), ": ")
	return detail, p.cmd.ProcessState.ExitCode() == exitOverBudget || outOfMemory.Match(p.printed)
}

func (p *process) send(r reply) {
	p.sending.Lock()
	defer p.sending.Unlock()
	_ = p.replies.Encode(r) // a worker that has died shows when its next request is read
}

// run serves a worker's requests until its task ends, and reports whether the worker can take another.
func (p *process) run(ctx context.Context, t *task, files []core.File) (_ *Report, isReusable bool, _ error) {
	stopKilling := context.AfterFunc(ctx, p.kill)
	defer stopKilling()
	offered := &offeredFiles{files: files, pending: map[int]*sync.WaitGroup{}}
	defer offered.close()
	p.send(reply{Task: t})
	var encoded bytes.Buffer
	for {
		var r request
		if p.requests.Decode(&r) != nil {
			return nil, false, cmp.Or(ctx.Err(), errDied)
		}
		switch r.Operation {
		case writeReport:
			encoded.Write(r.Data)
		case endTask:
			if r.Outcome.Report != nil {
				r.Outcome.Report.JSON = encoded.Bytes()
			}
			return r.Outcome.Report, stopKilling() && !r.Outcome.IsLarge, offered.errorOf(r.Outcome)
		default:
			offered.serve(r, p.send)
		}
	}
}
