package awstest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

const (
	startTimeout = 2 * time.Minute
	stopTimeout  = 10 * time.Second
)

// findTool looks where `make aws-tools` installs, and then on PATH.
func findTool(t testing.TB, name string) string {
	t.Helper()
	cache := os.Getenv("XDG_CACHE_HOME")
	if cache == "" {
		cache = filepath.Join(os.Getenv("HOME"), ".cache") // As the Makefile has it, on macOS too.
	}
	tools := filepath.Join(cache, "assay")
	for _, candidate := range []string{filepath.Join(tools, "bin", name), filepath.Join(tools, "aws", "bin", name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	missing := t.Skipf
	if os.Getenv("CI") == "true" {
		missing = t.Fatalf
	}
	missing("%s is not installed; run `make aws-tools`", name)
	return ""
}

func freeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// serve runs a server until the test ends, and returns once it listens on address.
// The server sees nothing of the user's environment, and so none of their credentials.
func serve(t testing.TB, address string, env []string, program string, args ...string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append([]string{"AWS_EC2_METADATA_DISABLED=true", "HOME=" + t.TempDir()}, env...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopTimeout
	must(t, cmd.Start())
	exited := make(chan error, 1)
	go func() {
		exited <- cmd.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		<-exited
		log.Close()
		if output, err := os.ReadFile(log.Name()); err == nil && t.Failed() {
			t.Logf("%s ended its log with:\n%s", filepath.Base(program), output[max(0, len(output)-4000):])
		}
	})
	for timeout := time.After(startTimeout); ; {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return
		}
		select {
		case err := <-exited:
			t.Fatalf("%s ended before it listened: %v", program, err)
		case <-timeout:
			t.Fatalf("%s does not listen on %s", program, address)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
