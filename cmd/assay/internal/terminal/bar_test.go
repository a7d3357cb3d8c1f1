package terminal

import (
	"testing"
	"time"
)

func TestBarLine(t *testing.T) {
	got := barLine("Reading", 250e6, 1000e6, 2*time.Second)
	if want := "Reading ██████░░░░░░░░░░░░░░░░░░ 250 of 1000 MB, 125 MB/s, 6s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
