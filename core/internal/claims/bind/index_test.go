package bind

import (
	"testing"
)

func FuzzQuickTestOfPlainNames(f *testing.F) {
	for _, name := range []string{"a/b.txt", "", ".", "a/", "/a", "a//b", "a/./b", "a/../b", "../a", ".hidden", " a", `a\b`, "file://a", "e\u0301", "a\xe9"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		// A leading space rules the quick test out, and is taken off again.
		if slow := normalised(" " + name); isNormalised(name) && slow != name {
			t.Errorf("%q is taken as plain, but its plain form is %q", name, slow)
		}
	})
}
