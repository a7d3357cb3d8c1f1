package unpack

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
)

// A Visitor belongs to one worker.
type Visitor struct {
	Visit func(Member) error
	// Finish, unless it is nil, is called after the worker's last visit. After a failure it is called with a cancelled
	// context.
	Finish func(context.Context) error
}

// Each visits the wanted members, several at once. Each worker has the visitor that newVisitor made for it.
// The first call also checks the rest of an archive.
func (b *Bundle) Each(ctx context.Context, want func(Member) bool, newVisitor func() Visitor) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// With a short queue, workers would sleep between small files, and waking one takes longer than reading such a file.
	// An archive's queue stays short, because its members wait in it with their bytes.
	waiting := 256
	if b.Archive() != nil {
		waiting = b.workers
	}
	type task struct {
		Member
		isWanted bool
	}
	queue := make(chan task, waiting)
	finish := func(v Visitor) {
		if v.Finish == nil {
			return
		}
		if err := v.Finish(ctx); err != nil {
			stop(err)
		}
	}
	var workers sync.WaitGroup
	for range b.workers {
		workers.Go(func() {
			visitor := newVisitor()
			defer finish(visitor)
			for next := range queue {
				var err error
				switch {
				case ctx.Err() != nil:
				case next.isWanted:
					err = visitor.Visit(next.Member)
				default:
					err = readThrough(ctx, next.Member)
				}
				if err != nil {
					stop(err)
				}
			}
		})
	}

	var inTurn Visitor
	isFirst := b.listing == nil
	if f, isFolder := b.container.(folder); isFirst && isFolder {
		b.listing = make([]Member, len(f.files))
	}
	err := b.list(want, func(m Member) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if isFirst {
			b.record(m)
		}
		switch isWanted := m.hasBytes && want(m); {
		case isWanted && m.inTurn:
			if inTurn.Visit == nil {
				inTurn = newVisitor()
			}
			return inTurn.Visit(m)
		case isWanted || m.mustBeRead && !b.isChecked:
			queue <- task{m, isWanted}
		}
		return nil
	})
	if err != nil {
		stop(err)
	}
	close(queue)
	finish(inTurn)
	workers.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	b.isChecked = true
	// A buffered reader may have swallowed a storage error and retried.
	if b.archive != nil && b.archive.fault.Load() != nil {
		return b.archive.fault.Load()
	}
	b.progress.finish()
	return nil
}

// readThrough reads a member and discards it, so that its checksum and its headers are checked.
func readThrough(ctx context.Context, m Member) error {
	content, err := m.Open()
	if err != nil {
		return err
	}
	for err == nil && ctx.Err() == nil {
		_, err = io.CopyN(io.Discard, content, 1<<20)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return cmp.Or(err, content.Close())
}

// list turns the panic of an archive's decoder into an error, so that the workers still end.
func (b *Bundle) list(want func(Member) bool, yield func(Member) error) (err error) {
	if b.archive != nil {
		defer b.archive.recoverInto(&err)
	}
	return b.container.list(want, yield)
}

func (b *Bundle) record(m Member) {
	if m.kind != directory {
		m.Open, m.SHA256 = nil, nil   // they may hold the member's bytes
		if m.Index < len(b.listing) { // a folder's listing is allocated beforehand, and filled in any order
			b.listing[m.Index] = m
		} else {
			b.listing = append(b.listing, m)
		}
	} else if m.Path != "." && m.Path != "/" {
		b.folders = append(b.folders, m.Path)
	}
}
