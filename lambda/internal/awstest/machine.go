package awstest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// MachineOf returns the definition of the template's state machine, as JSON.
func MachineOf(t testing.TB, template string) string {
	t.Helper()
	text, err := os.ReadFile(template)
	must(t, err)
	var parsed struct {
		Resources map[string]struct {
			Properties map[string]any `yaml:"Properties"`
		} `yaml:"Resources"`
	}
	must(t, yaml.Unmarshal(text, &parsed))
	definition, err := json.Marshal(parsed.Resources["FanOut"].Properties["Definition"])
	must(t, err)
	return strings.ReplaceAll(string(definition), "${Steps}", "arn:aws:lambda:us-east-1:123456789012:function:steps")
}

// RunMachine has aws-local-stepfunctions run a definition, with each task sent to a function's URL. It reports whether the execution succeeded.
func RunMachine(t testing.TB, definition, input, function string) bool {
	t.Helper()
	node := findTool(t, "node")
	_, here, _, _ := runtime.Caller(0)
	cmd := exec.CommandContext(t.Context(), node, filepath.Join(filepath.Dir(here), "../../../.ci/aws/run-machine.mjs"), definition, input, function)
	cmd.Env = []string{"NODE_PATH=" + filepath.Join(filepath.Dir(node), "../node_modules")}
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("the interpreter: %v\n%s", err, printed)
	}
	t.Logf("the execution: %s", printed)
	return strings.HasPrefix(string(printed), "succeeded")
}
