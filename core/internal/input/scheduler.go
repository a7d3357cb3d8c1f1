package input

import (
	"context"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// These bound the open files. A zip may have fewer, since each of its members holds buffers and a decoder.
const mostFileStreams, mostMemberStreams = 64, 24

// largestPatient is the largest stream that waits for the lanes to fill. A larger one also gets a turn
// after each small file, since it would otherwise be left to the end, with the other cores idle.
const largestPatient = 16 << 20

// A scheduler shares the large files that are only hashed between the workers' lanes. In a turn, a worker takes
// its share of the waiting streams, hashes a piece of each, and puts back those that go on. So cores are filled
// before lanes are, and a stream that waits holds no buffer.
//
// A worker sleeps only in drain, while no stream waits and another worker is busy. That one wakes it.
// The nil scheduler takes no file.
type scheduler struct {
	kernel *lanes.Kernel
	cores  int
	// room is how many streams fill every lane.
	room int

	mu      sync.Mutex
	changed sync.Cond
	waiting []*stream
	// open counts the streams, waiting or held, and holders the workers that are in a turn.
	open, holders int
	// visitors counts the workers that may still bring a stream.
	visitors int
}

func newScheduler(kernel *lanes.Kernel, cores int, isArchive bool) *scheduler {
	mostStreams := mostFileStreams
	if isArchive {
		mostStreams = mostMemberStreams
	}
	if kernel == nil || cores == 0 || cores*kernel.Fewest > mostStreams {
		return nil
	}
	s := &scheduler{kernel: kernel, cores: cores, room: min(cores*kernel.Lanes, mostStreams)}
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

// offer follows each visit, with the stream that it left open, or nil. It returns once there is room for another.
func (s *scheduler) offer(ctx context.Context, opened *stream) (err error) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if opened != nil {
		s.waiting, s.open = append(s.waiting, opened), s.open+1
		s.changed.Broadcast()
	} else if slices.ContainsFunc(s.waiting, func(each *stream) bool { return each.file.Size > largestPatient }) {
		err = s.turn(ctx, false)
	}
	for err == nil && s.open >= s.room && len(s.waiting) > 0 {
		err = s.turn(ctx, false)
	}
	return err
}

// drain follows a worker's last visit. It takes turns until no stream is left, or can come.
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

// turn is called with the lock held and a stream waiting, and gives up the lock while it works.
func (s *scheduler) turn(ctx context.Context, isDraining bool) (err error) {
	free := max(s.cores-s.holders, 1)
	share := min((len(s.waiting)+free-1)/free, s.kernel.Lanes)
	isAlone := share < s.kernel.Fewest || s.open <= s.cores
	if isAlone {
		share = 1
	}
	held := append(make([]*stream, 0, lanes.Most), s.waiting[:share]...)
	s.waiting, s.holders = slices.Delete(s.waiting, 0, share), s.holders+1
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		held = slices.DeleteFunc(held, (*stream).isClosed)
		if err != nil { // the streams have lost a piece, so nobody may go on with them
			closeAll(held)
			held = nil
		}
		s.waiting, s.open, s.holders = append(s.waiting, held...), s.open-share+len(held), s.holders-1
		s.changed.Broadcast()
	}()
	if isAlone && isDraining { // no company is likely to come
		return held[0].finishAlone(ctx)
	}
	// Several pieces make a turn, so that a stream seldom moves to another core. A lane that is free ends it.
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
