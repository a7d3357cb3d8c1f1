package tree

import (
	"fmt"
	"strings"
	"testing"
)

func TestLookupsInALargeValueAgreeBeforeAndAfterItIsIndexed(t *testing.T) {
	const n = 500
	var members, elements []string
	for i := range n {
		members, elements = append(members, fmt.Sprintf(`"k%d": 0, "\u006b%[1]d": %[1]d`, i)), append(elements, `{"a": [1]}`)
	}
	root, _, err := Parse(`{`+strings.Join(members, ",")+`, "runs": [`+strings.Join(elements, ",")+`]}`, 1, 10)
	if err != nil {
		t.Fatal(err)
	}
	i := 0
	for run := range root.Get("runs").Children() {
		if got := root.Get(fmt.Sprint("k", i)).Raw(); got != fmt.Sprint(i) || root.Get("missing").Exists() {
			t.Fatalf("k%d is %q", i, got)
		}
		if got := run.Get("a").Path(); got != fmt.Sprintf("runs[%d].a", i) {
			t.Fatalf("run %d has the path %s", i, got)
		}
		i++
	}
}
