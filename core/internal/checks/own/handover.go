package own

import (
	"errors"
	"io"
	"sync"

	"github.com/assay-verify/assay/core/internal/evidence"
)

// A visitor is given a file's content.
type visitor = func(*evidence.File, io.Reader) error

var errStopped = errors.New("the check stopped reading")

// readOnThisGoroutine brings each visit back from the reader's workers. A check's panic or runtime.Goexit then ends the
// goroutine of whoever ran the check, as it would anywhere else in the check, and the files are still closed.
func readOnThisGoroutine(read func([]*evidence.File, visitor) error, files []*evidence.File, visit visitor) error {
	type offer struct {
		file    *evidence.File
		content io.Reader
		answer  chan error
	}
	offers, abandoned := make(chan offer), make(chan struct{})
	var readErr error
	go func() {
		defer close(offers)
		readErr = read(files, func(f *evidence.File, content io.Reader) error {
			answer := make(chan error, 1)
			offers <- offer{f, content, answer}
			select {
			case err := <-answer:
				return err
			case <-abandoned:
				return errStopped
			}
		})
	}()
	defer func() {
		close(abandoned)
		for next := range offers {
			next.answer <- errStopped
		}
	}()
	for next := range offers {
		next.answer <- visit(next.file, next.content)
	}
	return readErr
}

// lend gives use a reader that works only until use returns. Afterwards the content's buffers may hold another file.
func lend(content io.Reader, use func(io.Reader) error) error {
	lent := &lentReader{content: content}
	defer func() {
		lent.mu.Lock()
		defer lent.mu.Unlock()
		lent.content = nil
	}()
	return use(lent)
}

type lentReader struct {
	mu      sync.Mutex
	content io.Reader
}

func (r *lentReader) Read(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.content == nil {
		return 0, errors.New("a file's content can be read only until the function that ReadFiles gave it to returns")
	}
	return r.content.Read(p)
}
