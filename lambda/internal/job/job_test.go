package job

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"testing"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// store holds one upload and its result, and fails the steps that it is told to.
type store struct {
	data   []byte
	faults map[string]error
	record result.Result
}

func (s *store) Size(context.Context, Upload) (int64, error) {
	return int64(len(s.data)), s.faults["size"]
}

func (s *store) ReadRange(_ context.Context, _ Upload, p []byte, off int64) error {
	copy(p, s.data[off:])
	return s.faults["read"]
}

func (s *store) PutReport(context.Context, string, []byte) error { return s.faults["report"] }

func (s *store) Begin(_ context.Context, _ Upload, r result.Result) (result.Result, error) {
	if s.record.ID == "" {
		s.record = r
	}
	return s.record, s.faults["begin"]
}

func (s *store) Finish(_ context.Context, r result.Result) error {
	if s.faults["finish"] == nil {
		s.record = r
	}
	return s.faults["finish"]
}

func (s *store) run(t *testing.T, faults map[string]error) error {
	s.faults = faults
	runner := &Runner{Uploads: s, Reports: s, Results: s, Log: slog.New(slog.DiscardHandler)}
	return runner.VerifyUpload(t.Context(), Upload{Key: "bundles/run.zip", Version: "1"})
}

func newStore(t *testing.T) *store {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	_, err := w.Create("run.log")
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return &store{data: archive.Bytes()}
}

func TestFaultIsLeftForAnotherTry(t *testing.T) {
	for _, step := range []string{"begin", "size", "read", "report", "finish"} {
		s := newStore(t)
		// This is the error of a broken connection, and also that of an archive cut short.
		fault := io.ErrUnexpectedEOF
		if err := s.run(t, map[string]error{step: fault}); !errors.Is(err, fault) || s.record.Final() {
			t.Errorf("fault in %s: %v, %+v", step, err, s.record)
		}
		id := s.record.ID
		if err := s.run(t, nil); err != nil || s.record.State != result.Done || s.record.ID != id {
			t.Errorf("after a fault in %s: %v, %+v", step, err, s.record)
		}
	}
}

func TestUploadThatIsGoneIsRefused(t *testing.T) {
	for _, step := range []string{"size", "read"} {
		s := newStore(t)
		if err := s.run(t, map[string]error{step: ErrGone}); err != nil || s.record.State != result.Refused {
			t.Errorf("gone at %s: %v, %+v", step, err, s.record)
		}
	}
}

func TestFinishedUploadIsNotReadAgain(t *testing.T) {
	s := newStore(t)
	if err := errors.Join(s.run(t, nil), s.run(t, map[string]error{"size": errors.New("read again")})); err != nil {
		t.Error(err)
	}
}
