package main

import (
	"math"
	"os"
	"syscall"
)

// limitMallocArenas starts this program anew with one arena for glibc if ulimit -v is set. In a build with cgo, each
// thread would otherwise reserve 64 MB, and the server would die of a few threads. glibc reads the setting only at the start.
func limitMallocArenas() {
	const arenas = "MALLOC_ARENA_MAX"
	var limit syscall.Rlimit
	if _, isSet := os.LookupEnv(arenas); isSet || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return
	}
	if path, err := os.Executable(); err == nil {
		_ = syscall.Exec(path, os.Args, append(os.Environ(), arenas+"=1")) // if it fails, the server runs as it is
	}
}
