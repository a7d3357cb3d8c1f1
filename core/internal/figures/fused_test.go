package figures_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"
)

var fusedInstruction = regexp.MustCompile(`\((.+\.go:\d+)\)\s+FN?M(?:ADD|SUB)[DS]\s`)

// fusedPlaces compiles packages for arm64, and gives the lines that became a fused multiply-add.
func fusedPlaces(t *testing.T, packages string) (places []string) {
	t.Helper()
	if testing.Short() {
		t.Skip("compiling for arm64 takes a while")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", packages)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, assembly[max(len(assembly)-2000, 0):])
	}
	for _, match := range fusedInstruction.FindAllSubmatch(assembly, -1) {
		places = append(places, string(match[1]))
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// On arm64, Go may compute x*y + z with one rounding in place of two, so a report could depend on the machine.
func TestNoArithmeticIsFusedOnARM64(t *testing.T) {
	for _, place := range fusedPlaces(t, "./...") {
		t.Errorf("%s is a fused multiply-add on arm64: wrap the product in float64()", place)
	}
}

func TestFusedArithmeticIsFound(t *testing.T) {
	if got := fusedPlaces(t, "./testdata/fused"); len(got) != 3 {
		t.Errorf("got %v, want the three functions without a conversion", got)
	}
}
