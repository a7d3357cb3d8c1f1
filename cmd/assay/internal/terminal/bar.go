package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

const (
	// A bar appears only once the work has proved slow enough to need one.
	delay    = 200 * time.Millisecond
	interval = 100 * time.Millisecond
	cells    = 24
	wipeLine = "\r\x1b[K"
)

// Bar shows bytes done, the rate and the time left. Off a terminal it shows nothing.
type Bar struct {
	out         io.Writer
	verb        string
	start, next time.Time
	drawn       bool
}

// NewBar starts the clock.
func NewBar(f *os.File, verb string) *Bar {
	bar := &Bar{verb: verb, start: time.Now(), next: time.Now().Add(delay)}
	if isInteractive(f) {
		bar.out = f
	}
	return bar
}

// Update redraws the bar if that is due. Calls must not overlap.
func (b *Bar) Update(done, total int64) {
	if b.out == nil || done == 0 {
		return
	}
	if now := time.Now(); now.After(b.next) {
		b.next, b.drawn = now.Add(interval), true
		_, _ = io.WriteString(b.out, wipeLine+barLine(b.verb, done, total, now.Sub(b.start))) // a bar is not worth failing for
	}
}

// Clear takes the bar off the screen.
func (b *Bar) Clear() {
	if b.drawn {
		_, _ = io.WriteString(b.out, wipeLine)
	}
}

func barLine(verb string, done, total int64, elapsed time.Duration) string {
	const megabyte = 1e6
	share := float64(done) / float64(total)
	filled := int(share * cells)
	left := time.Duration(float64(elapsed) * (1/share - 1)).Round(time.Second)
	return fmt.Sprintf("%s %s%s %.0f of %.0f MB, %.0f MB/s, %s left", verb, strings.Repeat("█", filled), strings.Repeat("░", cells-filled),
		float64(done)/megabyte, float64(total)/megabyte, float64(done)/megabyte/elapsed.Seconds(), left)
}
