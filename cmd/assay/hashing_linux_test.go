package main

import (
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/klauspost/cpuid/v2"

	"github.com/assay-verify/assay/internal/testkit/bench"
)

// hashingGoals are ratios to the faster of rhash and openssl, by the best instructions that the processor has.
var hashingGoals = []struct {
	name  string
	count int
	size  int64
	goals map[string]float64
}{
	{"32x32MiB", 32, 32 * bench.MiB, map[string]float64{"sha-ni": 3, "avx2": 4, "avx512": 8}},
	{"10000x4KiB", 10_000, 4 * bench.KiB, map[string]float64{"sha-ni": 1.2, "avx2": 1.5, "avx512": 2}},
	{"1x1GiB", 1, bench.GiB, map[string]float64{"sha-ni": 1.2, "avx2": 1, "avx512": 1}},
}

func hasAVX512() bool { return cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512BW) }

// BenchmarkHashing also races a peer on all cores, which tells the gain of lanes from that of threads.
func BenchmarkHashing(b *testing.B) {
	instructions := "avx2"
	if cpuid.CPU.Supports(cpuid.SHA) {
		instructions = "sha-ni"
	} else if hasAVX512() {
		instructions = "avx512"
	}
	raceHashing(b, buildAssay(b), instructions)
}

// BenchmarkHashingWithoutSHANI hides those instructions from assay and from its peers, which both use OpenSSL's library.
func BenchmarkHashingWithoutSHANI(b *testing.B) {
	if !cpuid.CPU.Supports(cpuid.SHA, cpuid.AVX2) {
		b.Skip("this processor has no SHA-NI to hide, or no AVX2")
	}
	// With this tag sha256-simd leaves a single stream to the standard library, which obeys GODEBUG.
	assay := filepath.Join(b.TempDir(), "assay")
	output(b, ".", "go", "build", "-tags", "grpcnotrace,noasm", "-o", assay, ".")
	b.Setenv("GODEBUG", "cpu.sha=off")
	b.Setenv("OPENSSL_ia32cap", ":~0x20000000")
	for _, kernel := range []string{"avx2", "avx512"} {
		b.Run(kernel, func(b *testing.B) {
			if kernel == "avx512" && !hasAVX512() {
				b.Skip("this processor has no AVX-512")
			}
			b.Setenv("ASSAY_LANES", kernel)
			raceHashing(b, assay, kernel)
		})
	}
}

func raceHashing(b *testing.B, assay, instructions string) {
	cores := runtime.GOMAXPROCS(0)
	for _, c := range hashingGoals {
		b.Run(c.name, func(b *testing.B) {
			f, goal := bench.NewFolder(b, c.count, c.size), c.goals[instructions]
			b.Logf("%s, family %d, model %d, %d cores", cpuid.CPU.BrandName, cpuid.CPU.Family, cpuid.CPU.Model, cores)
			verify := program(b, f.Path, assay, "verify", ".")
			peer := func(args ...string) bench.Contender { return program(b, f.Path, append(args, f.Names...)...) }
			b.Run("one-core-peers", func(b *testing.B) {
				bench.Race(b, goal, f.Digests, verify, map[string]bench.Contender{"rhash": peer("rhash", "--sha256"), "openssl": peer("openssl", "dgst", "-sha256")})
			})
			if c.count == 1 {
				return
			}
			b.Run("all-core-peer", func(b *testing.B) {
				// Each openssl writes to a file of its own, since their lines would mix in one pipe.
				const script = `out=$(mktemp -d) cores=$0 each=$1; shift
printf '%s\n' "$@" | xargs -P "$cores" -n "$each" sh -c 'exec openssl dgst -sha256 "$@" >"$0/$$"' "$out" && cat "$out"/* && rm -r "$out"`
				xargs := peer("sh", "-c", script, strconv.Itoa(cores), strconv.Itoa((c.count+cores-1)/cores))
				bench.Race(b, 1, f.Digests, verify, map[string]bench.Contender{"xargs": xargs})
			})
		})
	}
}
