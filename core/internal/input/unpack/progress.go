package unpack

import (
	"sync"

	"github.com/assay-verify/assay/core/bundle"
)

// progress counts the offered bytes during the first read.
type progress struct {
	mu          sync.Mutex
	done, total int64
	report      func(done, total int64)
}

func newProgress(files []bundle.File, report func(done, total int64)) *progress {
	p := &progress{report: report}
	for _, f := range files {
		if !InGit(f.Path) {
			p.total += f.Size
		}
	}
	return p
}

func (p *progress) add(n int64) {
	if p.report == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if n = min(n, p.total-p.done); n > 0 {
		p.done += n
		p.report(p.done, p.total)
	}
}

func (p *progress) finish() { p.add(p.total) }
