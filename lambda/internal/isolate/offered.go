package isolate

import (
	"errors"
	"io"
	"os"
	"sync"

	"github.com/assay-verify/assay/core"
)

// offeredFiles answers the requests of one task.
type offeredFiles struct {
	files []core.File
	// open and faults have the IDs of requests as their keys.
	open, faults sync.Map
	// pending counts, for each handle, the requests that are being answered.
	pending map[int]*sync.WaitGroup
}

func (o *offeredFiles) serve(r request, send func(reply)) {
	if r.Operation == openFile {
		r.Handle = r.ID
	}
	if o.pending[r.Handle] == nil {
		o.pending[r.Handle] = new(sync.WaitGroup)
	}
	o.pending[r.Handle].Go(func() {
		data, err := o.perform(r)
		answer := reply{ID: r.ID, Data: data, IsEOF: err == io.EOF} //nolint:errorlint // A fault that wraps io.EOF is a broken connection, not the end of a file.
		if err != nil && !answer.IsEOF {
			o.faults.Store(r.ID, err)
			answer.Fault = err.Error()
		}
		send(answer)
	})
}

func (o *offeredFiles) perform(r request) ([]byte, error) {
	switch r.Operation {
	case openFile:
		content, err := o.files[r.File].Open()
		if err == nil {
			o.open.Store(r.Handle, content)
		}
		return nil, err
	case hashFile:
		sum, err := o.files[r.File].SHA256()
		return sum[:], err
	case digestFile:
		return o.files[r.File].Digest(r.Algorithm)
	case closeFile:
		return nil, o.closeHandle(r.Handle)
	default:
		content, ok := o.open.Load(r.Handle)
		if !ok {
			return nil, os.ErrClosed
		}
		data := make([]byte, r.Length)
		n, err := content.(core.Content).ReadAt(data, r.Offset)
		return data[:n], err
	}
}

func (o *offeredFiles) closeHandle(handle int) error {
	if content, ok := o.open.LoadAndDelete(handle); ok {
		return content.(core.Content).Close()
	}
	return nil
}

// close closes the files that a dead worker left open. It does so concurrently, since a pending read of one file may be
// waiting for memory that another holds.
func (o *offeredFiles) close() {
	var closing sync.WaitGroup
	for handle, requests := range o.pending {
		closing.Go(func() {
			requests.Wait()
			_ = o.closeHandle(handle) // the task has failed already
		})
	}
	closing.Wait()
}

func (o *offeredFiles) errorOf(ended outcome) error {
	fault, isFault := o.faults.Load(ended.FaultID)
	switch {
	case ended.Report != nil:
		return nil
	case ended.Refusal != nil:
		return ended.Refusal
	case isFault:
		return fault.(error)
	}
	return errors.New(ended.Error)
}
