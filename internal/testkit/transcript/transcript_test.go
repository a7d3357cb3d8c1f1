package transcript_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/internal/testkit/transcript"
)

func parse(t *testing.T, page string) []transcript.Command {
	t.Helper()
	commands, err := transcript.Parse(page)
	if err != nil {
		t.Fatal(err)
	}
	return commands
}

func TestOnlyConsoleBlocksHoldCommands(t *testing.T) {
	page := "```sh\n$ not run\n```\n````markdown\n```console\n$ not run\n```\n````\n" +
		"```console\n$ a \\\n  b\nout\n\n$ cat <<'EOF'\n$ text\nEOF\n```\n- item\n  ```console\n  $ c\n  more\n  ```\n"
	var got []string
	for _, c := range parse(t, page) {
		got = append(got, c.Script+" -> "+strings.Join(c.Shown, "|"))
	}
	if want := []string{"a \\\n  b -> out", "cat <<'EOF'\n$ text\nEOF -> ", "c -> more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMalformedBlockIsAnError(t *testing.T) {
	for _, page := range []string{"```console\n$ a\n", "```console\noutput\n```\n", "```console\n```\n"} {
		if _, err := transcript.Parse(page); err == nil {
			t.Errorf("%q was accepted", page)
		}
	}
}

func TestOutputIsComparedAndRewritten(t *testing.T) {
	// A "|" ends a line. Where want is what was shown, the output fits.
	for _, c := range []struct{ name, shown, printed, want string }{
		{"the same", "a|b|", "a  |b||", "a|b|"},
		{"no lines elided", "a|…|b|", "a|b|", "a|…|b|"},
		{"text elided", "key … made|", "key 1 2 made|", "key … made|"},
		{"an elision stays in its line", "a…|", "a|b|", "a…|b|"},
		{"a line more", "a|", "a|b|", "a|b|"},
		{"unexpected output", "", "a|", "a|"},
		{"no output", "a|", "", ""},
		{"a new headline", "old|…|", "new|b|c|", "new|…|"},
		{"a reworded line between elisions", "…|run.log has changed|…|", "a|b|run.log has since changed|c|", "…|run.log has since changed|…|"},
		{"a line added beside shown ones", "a|b|…|z|", "a|new|b|c|d|z|", "a|new|b|…|z|"},
		{"another digest", "digest 0123abcd…|", "the digest 99887766554433221100|", "the digest 99887766…|"},
		{"a reworded start", "Made the key … today|", "Wrote a new key X1 today|", "Wrote a new key … today|"},
		{"a reworded cut", "one two …|", "three four five six|", "three four …|"},
	} {
		t.Run(c.name, func(t *testing.T) {
			lines := strings.NewReplacer("|", "\n").Replace
			page := func(shown string) string { return "```console\n$ run\n" + lines(shown) + "\n$ next\n```\n" }
			commands, printed := parse(t, page(c.shown)), lines(c.printed)
			if fits := commands[0].Shows(printed); fits != (c.want == c.shown) {
				t.Errorf("Shows is %t", fits)
			}
			rewritten := transcript.Rewrite(page(c.shown), commands, []string{printed, ""})
			if rewritten != page(c.want) || !parse(t, rewritten)[0].Shows(printed) {
				t.Errorf("rewritten as\n%s", rewritten)
			}
		})
	}
}

func TestALineThatIsNoLongerPrintedIsNotElidedAway(t *testing.T) {
	page := "```console\n$ run\n…\nrun.log has changed\n…\n```\n"
	if rewritten := transcript.Rewrite(page, parse(t, page), []string{"all is well\nno more\n"}); rewritten != page {
		t.Errorf("rewritten as\n%s", rewritten)
	}
}
