package job

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// JobTime is the longest that one invocation of a function runs.
const JobTime = 15 * time.Minute

// Bandwidth is how fast one function can read, in Mbit/s. All size limits that depend on time derive from it. Zero means
// no limit.
type Bandwidth int64

// DefaultBandwidth is what Lambda gives a function unless its quota is raised.
const DefaultBandwidth Bandwidth = 625

// BytesPerSecond converts the bandwidth from Mbit/s.
func (b Bandwidth) BytesPerSecond() int64 { return int64(b) * 1e6 / 8 }

// InOneJob is the most that a job can read if it does nothing else.
func (b Bandwidth) InOneJob() int64 { return b.BytesPerSecond() * int64(JobTime/time.Second) }

// FanOutBytes returns the size past which a bundle is hashed in batches. A job should have time
// to read it twice; an operator may choose another size, as long as a job can read it once.
func (b Bandwidth) FanOutBytes(chosen int64) int64 {
	return min(cmp.Or(chosen, b.InOneJob()/2), b.InOneJob()/10*9)
}

// Admit returns [TooLarge] for an archive that no job could read to its end.
func (b Bandwidth) Admit(key string, size int64) error {
	if b == 0 || !isArchive(key) || size <= b.InOneJob() {
		return nil
	}
	return TooLarge(fmt.Sprintf("it is an archive of %s, and %s; upload its files as a folder under folders/, or run assay verify on your own machine", gigabytes(size), b.describeLimit()))
}

func (b Bandwidth) describeLimit() string {
	return fmt.Sprintf("one job can read at most %s in its %.0f minutes at %d Mbit/s", gigabytes(b.InOneJob()), JobTime.Minutes(), b)
}

func gigabytes(size int64) string { return fmt.Sprintf("%.1f GB", float64(size)/1e9) }

func isArchive(key string) bool {
	name := strings.ToLower(path.Base(key))
	return strings.Contains(name, ".tar.") || slices.Contains([]string{".zip", ".tar", ".tgz", ".tzst", ".txz", ".tbz2"}, path.Ext(name))
}
