package shrink

import (
	"bytes"
	"compress/gzip"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

func gzipped(module []byte) int {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(module) // a buffer takes everything
	_ = w.Close()
	return out.Len()
}

// The check of the size also fails if Go's release is not studiedRelease.
func TestAShrunkProgramIsSmallerAndDoesTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "program.wasm")
	output(t, "go", "build", "-ldflags=-s -w", "-o", path, "./testdata/program")
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	shrunk, err := Module(module)
	if err != nil {
		t.Fatal(err)
	}
	if before, after := gzipped(module), gzipped(shrunk); after > before*4/5 {
		t.Errorf("%d bytes gzipped became %d; want a fifth less", before, after)
	}
	if again, _ := Module(module); !bytes.Equal(again, shrunk) {
		t.Error("a second run gave other bytes")
	}

	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("running the program needs node")
	}
	if err := os.WriteFile(path, shrunk, 0o600); err != nil {
		t.Fatal(err)
	}
	const want = "25004999\ntrue true true <nil>\n[-16 -9 -4 -1 0]\nvalue 7"
	if got := output(t, "node", filepath.Join(output(t, "go", "env", "GOROOT"), "lib/wasm/wasm_exec_node.js"), path); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSignedNumbersAreReadAsWritten(t *testing.T) {
	for _, want := range []int64{0, 63, 64, -1, -64, -65, 1 << 32, math.MaxInt64, math.MinInt64} {
		r := reader{rest: appendSigned(nil, want)}
		if got := r.signed(); got != want || len(r.rest) > 0 || r.err != nil {
			t.Errorf("got %d, %v, with %d bytes left; want %d", got, r.err, len(r.rest), want)
		}
	}
}

func TestAnUnknownInstructionIsRefused(t *testing.T) {
	for name, code := range map[string]string{"a tail call": "\x12\x00", "a vector": "\xfd\x0c", "a table's size": "\xfc\x10\x00", "cut short": "\x44\x00"} {
		r := reader{rest: []byte(code)}
		if r.instruction(); r.err == nil {
			t.Errorf("%s: got no error", name)
		}
	}
}
