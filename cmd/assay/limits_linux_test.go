package main

import (
	"strings"
	"testing"

	"github.com/assay-verify/assay/internal/testkit/overlimit"
)

func TestEachLimitIsNamedWithinACapOnMemoryAndProcessorTime(t *testing.T) {
	for _, c := range overlimit.Cases() {
		folder := writeFiles(t, map[string]string{c.Name: string(c.Data), "policy.json": overlimit.Policy})
		printed := shell(t, folder, "ulimit -d 400000; ulimit -t 5; GOMAXPROCS=2 assay verify --policy policy.json "+c.Name+" || echo status $?")
		if want := map[bool]string{true: "status 2", false: "status 3"}[c.Refused]; !strings.Contains(printed, want) || !strings.Contains(printed, c.Flag) {
			t.Errorf("%s: want %s and %s, got:\n%s", c.Name, want, c.Flag, printed)
		}
	}
}
