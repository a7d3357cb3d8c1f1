package shrink

import "testing"

func TestJoinedSegmentsFillTheSameMemory(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01", "\x00\x02\x01n"
	// The segments are out of order, as the linker's are.
	const apart = before + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + after
	const want = before + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c"
	if got, err := Data([]byte(apart)); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	for name, module := range map[string]string{"cut short": apart[:20], "a passive segment": before + "\x0b\x04\x01\x01\x01c"} {
		if _, err := Data([]byte(module)); err == nil {
			t.Errorf("%s: got no error", name)
		}
	}
}
