package input

import (
	"context"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// These limit the open files. The limit is lower for a zip, since each open member holds buffers and a decoder.
const maxFileStreams, maxMemberStreams = 64, 24

// largestDelayed is the largest stream that waits until the lanes are full. A larger one also gets a turn after each
// small file, since it would otherwise be left to the end, with the other cores idle.
const largestDelayed = 16 << 20

// A scheduler distributes the large files that only need hashing over the workers' lanes (see package lanes). In one
// turn, a worker takes its share of the waiting streams, hashes a piece of each, and puts back the unfinished ones. So
// all cores get work before any core fills its lanes, and a waiting stream holds no buffer.
//
// A worker sleeps only in drain, while no stream is waiting and another worker is busy. That worker wakes it. A nil
// scheduler takes no files.
type scheduler struct {
	kernel *lanes.Kernel
	cores  int
	// capacity is the number of streams that fills every lane.
	capacity int

	mu      sync.Mutex
	changed sync.Cond
	waiting []*stream
	// open counts all streams, and hashing the workers that are in a turn.
	open, hashing int
	// visitors counts the workers that may still add a stream.
	visitors int
}

func newScheduler(kernel *lanes.Kernel, cores int, isArchive bool) *scheduler {
	maxStreams := maxFileStreams
	if isArchive {
		maxStreams = maxMemberStreams
	}
	if kernel == nil || cores == 0 || cores*kernel.Fewest > maxStreams {
		return nil
	}
	s := &scheduler{kernel: kernel, cores: cores, capacity: min(cores*kernel.Lanes, maxStreams)}
	s.changed.L = &s.mu
	return s
}

func (s *scheduler) takes(m unpack.Member) bool {
	return s != nil && m.MayStayOpen && m.Size > largestBatched
}

// join adds a worker, which must call drain in the end.
func (s *scheduler) join() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visitors++
}

// offer is called after each visit, with the stream that the visit left open, or nil. It hashes until there is room for
// another.
func (s *scheduler) offer(ctx context.Context, opened *stream) (err error) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if opened != nil {
		s.waiting, s.open = append(s.waiting, opened), s.open+1
		s.changed.Broadcast()
	} else if slices.ContainsFunc(s.waiting, func(each *stream) bool { return each.file.Size > largestDelayed }) {
		err = s.turn(ctx, false)
	}
	for err == nil && s.open >= s.capacity && len(s.waiting) > 0 {
		err = s.turn(ctx, false)
	}
	return err
}

// drain is called after a worker's last visit. It hashes until no stream is left and no worker can add one.
func (s *scheduler) drain(ctx context.Context) (err error) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visitors--
	s.changed.Broadcast()
	for err == nil && ctx.Err() == nil && s.open+s.visitors > 0 {
		if len(s.waiting) == 0 {
			s.changed.Wait()
		} else {
			err = s.turn(ctx, true)
		}
	}
	return err
}

// turn must be called with the lock held and a stream waiting. It releases the lock while it hashes.
func (s *scheduler) turn(ctx context.Context, isDraining bool) (err error) {
	free := max(s.cores-s.hashing, 1)
	share := min((len(s.waiting)+free-1)/free, s.kernel.Lanes)
	isAlone := share < s.kernel.Fewest || s.open <= s.cores
	if isAlone {
		share = 1
	}
	held := append(make([]*stream, 0, lanes.Most), s.waiting[:share]...)
	s.waiting, s.hashing = slices.Delete(s.waiting, 0, share), s.hashing+1
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		held = slices.DeleteFunc(held, (*stream).isClosed)
		if err != nil { // the streams have lost a piece, so nobody may go on with them
			closeAll(held)
			held = nil
		}
		s.waiting, s.open, s.hashing = append(s.waiting, held...), s.open-share+len(held), s.hashing-1
		s.changed.Broadcast()
	}()
	if isAlone && isDraining { // no other stream is likely to arrive
		return held[0].finishAlone(ctx)
	}
	// A turn is several pieces long, so that a stream seldom moves to another core. It ends early when a lane falls
	// free.
	const piecesPerTurn = 8
	for range piecesPerTurn {
		if err := advance(s.kernel, held); err != nil || slices.ContainsFunc(held, (*stream).isClosed) {
			return err
		}
	}
	return nil
}

// close releases the streams that a failure left, once the workers have ended.
func (s *scheduler) close() {
	if s != nil {
		closeAll(s.waiting)
	}
}

func closeAll(streams []*stream) {
	for _, s := range streams {
		_ = s.close() // an earlier failure is reported
	}
}
