package isolate

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// executable names the running program even after an upgrade has replaced its file.
func executable() (string, error) {
	const running = "/proc/self/exe"
	if _, err := os.Stat(running); err == nil {
		return running, nil
	}
	return os.Executable()
}

// volunteerForOOMKiller has the kernel end a worker before its parent, where it allows that.
func volunteerForOOMKiller() { _ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) }

// machineMemory returns the memory that this process and its workers share.
func machineMemory() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return assumedMemory
	}
	return min(int64(info.Totalram)*int64(info.Unit), cgroupLimit(os.DirFS("/")))
}

// cgroupLimit returns the lowest limit of this process's control groups and those above them, in version 1 or 2.
func cgroupLimit(root fs.FS) int64 {
	lowest := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without the file there is no limit
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		mount, name := "sys/fs/cgroup", "memory.max"
		if strings.Contains(controllers, "memory") {
			mount, name = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for folder := path.Join(mount, group); strings.HasPrefix(folder, mount); folder = path.Dir(folder) {
			if limit, ok := firstNumber(root, path.Join(folder, name)); ok {
				lowest = min(lowest, limit)
			}
		}
	}
	return lowest
}

// freeAddressSpace returns what ulimit -v leaves beside the gigabyte or so that Go reserves at its start.
func freeAddressSpace() int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	pages, _ := firstNumber(os.DirFS("/"), "proc/self/statm")
	return int64(limit.Cur) - pages*int64(os.Getpagesize())
}

func firstNumber(root fs.FS, name string) (int64, bool) {
	data, _ := fs.ReadFile(root, name) // a missing file has no number
	first, _, _ := strings.Cut(strings.TrimSpace(string(data)), " ")
	number, err := strconv.ParseInt(first, 10, 64)
	return number, err == nil
}
