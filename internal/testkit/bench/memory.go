package bench

import (
	"os"
	"regexp"
	"strconv"
	"testing"
)

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// PeakMiB returns the most memory that a running process has held, from its folder under /proc.
func PeakMiB(tb testing.TB, process string) float64 {
	tb.Helper()
	status, _ := os.ReadFile(process + "/status")
	found := highWaterMark.FindSubmatch(status)
	if found == nil {
		tb.Skip("this system does not tell a process's peak memory")
	}
	kib, _ := strconv.ParseFloat(string(found[1]), 64) // digits always parse
	return kib / 1024
}
