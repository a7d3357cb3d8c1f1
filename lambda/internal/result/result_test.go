package result

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLongReasonKeepsItsEnds(t *testing.T) {
	var r Result
	r.Finish(Refused, "a"+strings.Repeat("é", 1<<19)+": climbs out")
	if len(r.Reason) > maxReason+10 || !utf8.ValidString(r.Reason) || !strings.HasSuffix(r.Reason, ": climbs out") {
		t.Errorf("a reason of %d bytes that ends in %q", len(r.Reason), r.Reason[len(r.Reason)-20:])
	}
}
