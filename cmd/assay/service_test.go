package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/client"
)

const honest = "../../web/samples/honest"

// startServer runs assay serve until it is killed.
func startServer(t *testing.T, data string, flags ...string) (address string, kill func()) {
	t.Helper()
	server := exec.Command("assay", append([]string{"serve", "--addr", "127.0.0.1:0", "--data", data}, flags...)...)
	server.Env = append(os.Environ(), "ASSAY_TOKEN=secret")
	printed, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() { _, _ = server.Process.Kill(), server.Wait() })
	t.Cleanup(kill)
	line, _ := bufio.NewReader(printed).ReadString('\n')
	return regexp.MustCompile(`http://[\d.:]+`).FindString(line), kill
}

func assay(token string, args ...string) (printed string, exit int) {
	cmd := exec.Command("assay", args...)
	cmd.Env = append(os.Environ(), "ASSAY_TOKEN="+token)
	out, _ := cmd.Output()
	return string(out), cmd.ProcessState.ExitCode()
}

func TestSubmitPrintsAndExitsAsVerify(t *testing.T) {
	data := t.TempDir()
	address, kill := startServer(t, data)
	token, _ := assay("", "token", "add", "ci", "--data", data)
	token = strings.TrimSpace(token)
	for _, args := range [][]string{
		{honest}, {"../../web/samples/altered"}, {honest + "/results"}, {honest + "/run.log"}, {honest + "/run.log", honest + "/SHA256SUMS"},
		{honest, "--expect", strings.Repeat("0", 64)}, {"nowhere"},
	} {
		want, wantExit := assay("", append([]string{"verify", "--format", "json"}, args...)...)
		if got, exit := assay(token, append([]string{"submit", "--api", address, "--format", "json"}, args...)...); got != want || exit != wantExit {
			t.Errorf("%q: exit %d, want %d; printed:\n%s", args, exit, wantExit, got)
		}
	}
	assay("", "token", "revoke", "ci", "--data", data)
	if _, exit := assay(token, "submit", "--api", address, honest); exit != exitNoVerdict {
		t.Errorf("a revoked token gives exit %d", exit)
	}
	kill()
	if _, exit := assay(token, "submit", "--api", address, honest); exit != exitLater {
		t.Errorf("a service that is down gives exit %d", exit)
	}
}

func TestKillingTheServerLosesNoAcknowledgedResult(t *testing.T) {
	if testing.Short() {
		t.Skip("restarting the server again and again takes too long for a short run")
	}
	data := t.TempDir()
	content := bytes.NewReader(bytes.Repeat([]byte("a line of a log\n"), 1<<18))
	var acknowledged []string
	for range 4 {
		address, kill := startServer(t, data)
		for range 3 {
			started, err := client.Client{URL: address, Token: "secret"}.Upload(t.Context(), client.Upload{Name: "run.log", Content: content, Size: content.Size()})
			if err != nil {
				t.Fatal(err)
			}
			acknowledged = append(acknowledged, started.ID)
		}
		kill()
	}
	address, _ := startServer(t, data)
	for _, id := range acknowledged {
		if _, report, err := (client.Client{URL: address, Token: "secret"}).Report(t.Context(), id); err != nil || must(core.ParseReport(report)).Bundle.Bytes != content.Size() {
			t.Errorf("%s: %v", id, err)
		}
	}
}

func TestAJobPastItsMemoryEndsAndTheServerGoesOn(t *testing.T) {
	address, _ := startServer(t, t.TempDir(), "--job-memory", "64MiB")
	table := "request,prompt_sha256\n" + strings.Repeat("r,"+strings.Repeat("0123456789abcdef", 4)+"\n", 200_000)
	service := client.Client{URL: address, Token: "secret"}
	started, err := service.Upload(t.Context(), client.Upload{Name: "data.csv", Content: strings.NewReader(table), Size: int64(len(table))})
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := service.Report(t.Context(), started.ID); err == nil || !strings.Contains(err.Error(), "64 MiB") || !strings.Contains(err.Error(), "--job-memory") {
		t.Errorf("got %v, want the budget and its flag", err)
	}
	want, _ := assay("", "verify", "--format", "json", honest)
	if got, _ := assay("secret", "submit", "--api", address, "--format", "json", honest); got != want {
		t.Errorf("the next job gives %s", got)
	}
}

func TestADataFolderOfVersion1OpensWhole(t *testing.T) {
	const old = "testdata/version1/"
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS(old+"service")); err != nil {
		t.Fatal(err)
	}
	address, _ := startServer(t, data)
	get := func(route string) string {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, address+route, nil))
		request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(must(os.ReadFile(old+"token")))))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
	var stored, served client.Result
	if err := json.Unmarshal(must(os.ReadFile(old+"result.json")), &stored); err != nil {
		t.Fatal(err)
	}
	route := "/v1/results/" + stored.ID
	if err := json.Unmarshal([]byte(get(route)), &served); err != nil || !reflect.DeepEqual(served, stored) {
		t.Errorf("the result is %+v, and was %+v: %v", served, stored, err)
	}
	if report := get(route + "/report"); fmt.Sprintf("%x", sha256.Sum256([]byte(report))) != stored.ReportDigest {
		t.Errorf("the report is now %s", report)
	}
	for route, file := range map[string]string{route + "/receipt": "receipt.json", "/v1/key": "service.pub"} {
		if got := get(route); got != string(must(os.ReadFile(old+file))) {
			t.Errorf("%s gives %s", route, got)
		}
	}
}
