package isolate

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/assay-verify/assay/core"
)

// A parentFault refers to an error that the parent keeps, because an error's type cannot be sent through a pipe.
type parentFault struct {
	id   int
	text string
}

func (f parentFault) Error() string { return f.text }

// parent is a worker's end of the pipes.
type parent struct {
	sending  sync.Mutex
	requests *gob.Encoder
	lastID   atomic.Int64
	waiting  sync.Map // from a request's ID to the channel for its reply
}

func (p *parent) listen(tasks chan<- *task) {
	for replies := gob.NewDecoder(os.Stdin); ; {
		var r reply
		if replies.Decode(&r) != nil {
			os.Exit(0) // the parent is gone
		}
		if r.Task != nil {
			tasks <- r.Task
		} else if waiter, ok := p.waiting.LoadAndDelete(r.ID); ok {
			waiter.(chan reply) <- r
		}
	}
}

func (p *parent) send(r request) {
	p.sending.Lock()
	defer p.sending.Unlock()
	if p.requests.Encode(r) != nil {
		os.Exit(0) //nolint:gocritic // the parent is gone, so nobody waits for the lock
	}
}

func (p *parent) ask(r request) (reply, error) {
	r.ID = int(p.lastID.Add(1))
	waiter := make(chan reply, 1)
	p.waiting.Store(r.ID, waiter)
	p.send(r)
	got := <-waiter
	switch {
	case got.IsEOF:
		return got, io.EOF
	case got.Fault != "":
		return got, parentFault{r.ID, got.Fault}
	}
	return got, nil
}

// Write sends the next bytes of the report.
func (p *parent) Write(data []byte) (int, error) {
	for piece := range slices.Chunk(data, largestPiece) {
		p.send(request{Operation: writeReport, Data: piece})
	}
	return len(data), nil
}

func (p *parent) verify(ctx context.Context, t *task) (*Report, error) {
	if t.Version != core.Version {
		return nil, fmt.Errorf("the executable is now version %s, and the service runs %s; restart it", core.Version, t.Version)
	}
	in, options := core.Input{Loose: t.Loose}, core.Options{Workers: t.Workers}
	if err := json.Unmarshal(t.Policy, &options.Policy); err != nil {
		return nil, err
	}
	for i, offered := range t.Files {
		in.Files = append(in.Files, p.file(i, offered))
	}
	return verifyTo(ctx, p, in, options)
}

func (p *parent) file(index int, offered offer) core.File {
	file := core.File{Path: offered.Path, Size: offered.Size, Open: func() (core.Content, error) {
		opened, err := p.ask(request{Operation: openFile, File: index})
		return remoteContent{p, opened.ID}, err
	}}
	if offered.HasSHA256 {
		file.SHA256 = func() (sum [32]byte, err error) {
			got, err := p.ask(request{Operation: hashFile, File: index})
			copy(sum[:], got.Data)
			return sum, err
		}
	}
	if offered.HasDigest {
		file.Digest = func(algorithm string) ([]byte, error) {
			got, err := p.ask(request{Operation: digestFile, File: index, Algorithm: algorithm})
			return got.Data, err
		}
	}
	return file
}

// remoteContent is a file that the parent has open.
type remoteContent struct {
	parent *parent
	handle int
}

func (c remoteContent) ReadAt(p []byte, off int64) (n int, err error) {
	for n < len(p) && err == nil {
		var got reply
		got, err = c.parent.ask(request{Operation: readFile, Handle: c.handle, Offset: off + int64(n), Length: min(len(p)-n, largestPiece)})
		n += copy(p[n:], got.Data)
	}
	return n, err
}

func (c remoteContent) Close() error {
	_, err := c.parent.ask(request{Operation: closeFile, Handle: c.handle})
	return err
}
