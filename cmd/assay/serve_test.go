package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestServeAnswersAtTheAddressThatItPrintsUntilStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	teapot := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	ended := make(chan error, 1)
	go func() {
		defer out.Close()
		ended <- serve(ctx, "127.0.0.1:0", teapot, out)
	}()

	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatalf("serve printed no address: %v", <-ended)
	}
	resp, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(line))
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusTeapot {
		t.Errorf("status = %d, want the handler's", resp.StatusCode)
	}

	stop()
	if err := <-ended; err != nil {
		t.Errorf("stopping gave %v, want no error", err)
	}
}

func TestServeNamesAnAddressThatIsTaken(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	addr := taken.Addr().String()

	err = serve(t.Context(), addr, http.NotFoundHandler(), io.Discard)
	if err == nil || !strings.Contains(err.Error(), addr) || !strings.Contains(err.Error(), "--addr") {
		t.Errorf("error = %v, want the address and the flag that changes it", err)
	}
}

func TestServeSaysWhatItsTokenIsFor(t *testing.T) {
	server := exec.Command("assay", "serve", "--addr", "127.0.0.1:0", "--data", t.TempDir())
	server.Env = append(os.Environ(), "ASSAY_TOKEN=")
	printed, explained := must(server.StdoutPipe()), must(server.StderrPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	if !regexp.MustCompile(`^The service's token is ASSAY_TOKEN=\S+\n`).MatchString(line) {
		t.Errorf("serve printed %q", line)
	}
	if line, _ := bufio.NewReader(explained).ReadString('\n'); !strings.HasPrefix(line, "The page needs no token to check files.") {
		t.Errorf("serve explained %q", line)
	}
}
