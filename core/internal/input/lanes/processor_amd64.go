//go:build !purego

package lanes

import (
	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/cpu"
)

// Package cpu respects GODEBUG. Package cpuid is needed for SHA-NI, but detects nothing in a build with the tag noasm.
// Fewest applies when a kernel is chosen by name. Otherwise the trial measures it.
var kernels = []*Kernel{
	{name: "sha-ni", Lanes: 2, Fewest: 2, blocks: blocksSHANI, canRun: cpu.X86.HasAVX && cpuid.CPU.Supports(cpuid.SHA)},
	{name: "avx2", Lanes: 8, Fewest: 3, blocks: blocksAVX2, canRun: cpu.X86.HasAVX2},
	{name: "avx512", Lanes: 16, Fewest: 2, blocks: blocksAVX512, canRun: cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW},
}
