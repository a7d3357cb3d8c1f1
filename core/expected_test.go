package core_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"

	"github.com/assay-verify/assay/internal/testkit/tools"
)

func expectingAll(checksums ...string) core.Options {
	return core.Options{Policy: core.Policy{Expect: checksums}}
}

// printedBy gives what a checksum tool prints for a file called a.iso.
func printedBy(t *testing.T, command, content string) string {
	t.Helper()
	args := strings.Fields(command)
	tools.Need(t, args[0])
	cmd := exec.CommandContext(t.Context(), args[0], append(args[1:], "a.iso")...)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "a.iso"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.Output()
	if err != nil {
		t.Skipf("this version of %s cannot do that: %v", args[0], err)
	}
	return string(out)
}

func TestWhatRealToolsPrintIsVerified(t *testing.T) {
	content := strings.Repeat("download", 9000)
	// The name is that of the list. Where it is SUMS, the line itself tells the algorithm, and so can be expected too.
	for command, name := range map[string]string{
		"b2sum": "B2SUMS", "b2sum -l 256": "a.iso.b2", "b2sum -l 384": "a.iso.blake2b", "b2sum --tag": "SUMS", "b2sum --tag -l 160": "SUMS",
		"b3sum": "B3SUMS", "b3sum --no-names": "a.iso.blake3", "cksum -a blake2b --base64": "SUMS",
		"openssl dgst -sha3-256": "SUMS", "openssl dgst -sha3-384 -r": "SHA3SUMS", "openssl dgst -sha512-256": "SUMS", "openssl dgst -blake2b512": "SUMS", "openssl dgst -sha512": "SUMS",
		"rhash --sha3-512": "a.iso.sha3-512", "rhash --bsd --sha3-224 --blake2b --sha256": "SUMS",
		"shasum -a 512256": "SHA512-256SUMS", "shasum -a 512224 --tag": "SUMS", "shasum -a 384 -b": "SUMS", "shasum": "SUMS", "md5sum --tag": "SUMS",
	} {
		t.Run(command, func(t *testing.T) {
			line := printedBy(t, command, content)
			for given, want := range map[string]core.Verdict{content: core.Pass, "D" + content[1:]: core.Fail} {
				if r := verify(t, files{name: line, "a.iso": given}.input(), core.Options{}); r.Verdict != want {
					t.Errorf("%s with %q: want %s, got %s", name, line, want, outline(r))
				}
				if name != "SUMS" {
					continue
				}
				if r := verify(t, alone("other.bin", given), expectingAll(line)); r.Verdict != want {
					t.Errorf("expecting %q: want %s, got %s", line, want, r.Headline)
				}
			}
		})
	}
}

func TestALabelReachesOnlyItsOwnDigests(t *testing.T) {
	blake3 := hexDigest("blake3", "a")
	for name, text := range map[string]string{
		"CHECKSUMS":     "SHA256:\n" + sum("a") + "  blake3-1.tar\nBLAKE3:\n" + blake3 + "  blake3-1.tar\n",
		"checksums.txt": "# BLAKE3 sums\n" + blake3 + "  blake3-1.tar\n# SHA-256\n" + sum("a") + "  blake3-1.tar\n",
		"published.txt": hexDigest(digest.SHA1, "a") + " (SHA1): blake3-1.tar\n",
		"README.md":     "The digest of `blake3-1.tar` is " + sum("a") + ".\n",
	} {
		if r := verify(t, files{name: text, "blake3-1.tar": "a"}.input(), core.Options{}); r.Verdict != core.Pass {
			t.Errorf("%s: %s", name, outline(r))
		}
	}
}

func TestTheAnswerHasBothDigestsIfTheyDiffer(t *testing.T) {
	packed := gzipped(files{"a.txt": strings.Repeat("a", 99), "b.txt": "b"}.tar(""))
	for _, algorithm := range []digest.Algorithm{digest.SHA256, digest.SHA512} {
		for _, c := range []struct {
			name, published, given, start string
			want                          core.Verdict
		}{
			{"a.iso", "a", "a", "a.iso matches", core.Pass},
			{"a.iso", "a", "b", "a.iso does not match", core.Fail},
			{"a.tgz", packed, packed, "The archive matches", core.Pass},
			{"a.tgz", "a", packed, "The archive does not match", core.Fail},
			{"a.tgz", packed, packed[:len(packed)-20], "a.tgz does not match", core.Fail},
			{"a.tgz", packed[:len(packed)-20], packed[:len(packed)-20], "a.tgz matches", core.Pass},
		} {
			expected, found := hexDigest(algorithm, c.published), hexDigest(algorithm, c.given)
			r := verify(t, alone(c.name, c.given), expectingAll(expected+"  another-name.bin"))
			want := c.start + " the expected " + algorithm.Title() + ": expected " + expected + ", found " + found + "."
			if c.want == core.Pass {
				want = c.start + " the expected " + algorithm.Title() + ": " + expected + "."
			}
			if r.Verdict != c.want || !strings.HasPrefix(r.Headline, want) || r.Requirements[0].Found != found {
				t.Errorf("want %s, %s\ngot %s, %s", c.want, want, r.Verdict, r.Headline)
			}
		}
	}
}

func TestALargeArchiveIsNotSaidToDiffer(t *testing.T) {
	opts := expectingAll(sum("a"))
	opts.Policy.Limits.Files = 1
	_, err := core.Verify(t.Context(), alone("a.zip", files{"a.txt": "a", "b.txt": "b"}.zip("")), opts)
	if _, isRefused := errors.AsType[*core.Refusal](err); !isRefused {
		t.Errorf("got %v", err)
	}
}

func TestAWeakChecksumNarrowsUnlessAStrongOneAgrees(t *testing.T) {
	md5 := hexDigest(digest.MD5, "a")
	for want, opts := range map[int]core.Options{1: expectingAll(md5), 0: expectingAll(md5, sum("a"))} {
		r := verify(t, alone("a.iso", "a"), opts)
		warnings := slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return f.Check != "weak-algorithm" })
		if r.Verdict != core.Pass || len(warnings) != want || len(r.Narrowed) != want {
			t.Errorf("%v: %s, %v, %v", opts.Policy.Expect, r.Verdict, warnings, r.Narrowed)
		}
	}
}

func TestAListThatIsExpectedBySHA512StartsAChainUnderAnyName(t *testing.T) {
	for honest, algorithm := range map[string]digest.Algorithm{"SHA256SUMS": digest.SHA256, "B3SUMS": "blake3", "B2SUMS": "blake2b-512"} {
		list := hexDigest(algorithm, "a") + "  a.txt\n" + hexDigest(algorithm, "b") + "  b.txt\n"
		opts := expectingAll(hexDigest(digest.SHA512, list), hexDigest(digest.SHA384, list))
		r := verify(t, files{honest: list, "a.txt": "a", "b.txt": "b"}.input(), opts)
		if top := core.Vouchers(r)[0]; r.Verdict != core.Pass || r.Files[1].PinnedBy != honest || top.Vouchers[0].Title != honest || len(top.Leaves) > 0 || strings.Contains(r.Headline, "could have been added") {
			t.Errorf("%s: %s %+v", honest, r.Headline, top)
		}
		for _, name := range []string{honest, "SUMS", "B3SUMS", "B2SUMS", "SHA3SUMS", "SHA3-224SUMS", "BLAKE2SSUMS", "a.blake2", "a.md", "a.json", "a.log"} {
			for _, bundle := range []files{{name: list, "a.txt": "a", "b.txt": "altered"}, {name: list, "a.txt": "a"}, {name: list}} {
				if r := verify(t, bundle.input(), opts); r.Verdict == core.Pass {
					t.Errorf("%s renamed to %s passes with %v", honest, name, bundle.paths())
				}
			}
		}
	}
}

func TestWhatIsInsideALoneFileDoesNotStandForIt(t *testing.T) {
	list := sum("a") + "  a.txt\n"
	listed, script := files{"SHA256SUMS": list, "a.txt": "a"}, files{"install.sh": "echo"}
	ofBundle := func(f files) string { return verify(t, f.input(), core.Options{}).Bundle.Digest }
	packed := gzipped(script.tar(""))
	for _, c := range []struct {
		name           string
		inside         files
		expected, says string
		want           core.Verdict
	}{
		{"install.sh", script, sum("echo"), "The archive install.sh does not match the expected SHA-256, which is that of install.sh inside it", core.Fail},
		{"install.sh", files{"other": "echo"}, sum("echo"), "that of other inside it", core.Fail},
		{"SHA256SUMS", listed, sum(list), "The archive SHA256SUMS does not match", core.Fail},
		{"tool.tar", script, sum("echo"), "install.sh matches", core.Pass},
		{"tool.tar", files{"tool.tar": "echo"}, sum("echo"), "The archive does not match", core.Fail},
		{"tool.tar", files{"data": packed}, sum(packed), "that of data inside it", core.Fail},
		{"tool.tar", files{"tool.tar": list, "a.txt": "a"}, sum(list), "The archive does not match", core.Fail},
		{"tool.tar", listed, sum(list), "SHA256SUMS matches", core.Pass},
		{"tool.tar", listed, ofBundle(listed), "The whole bundle matches", core.Pass},
		{"tool.bin", script, sum(script.tar("")), "The archive matches", core.Pass},
	} {
		if r := verify(t, alone(c.name, c.inside.tar("")), expectingAll(c.expected)); r.Verdict != c.want || !strings.Contains(r.Headline, c.says) {
			t.Errorf("%s: want %s, %s\ngot %s, %s", c.name, c.want, c.says, r.Verdict, r.Headline)
		}
	}
}

func TestASidecarIsReadAsToolsPrintIt(t *testing.T) {
	// These are digests of "hello\n".
	const sha256 = "5891B5B5 22D5DF08 6D0FF0B1 10FBD9D2 1BB4FC71 63AF34D0 8286A2E8\n       46F6BE03\n"
	const all = "a.iso:    MD5 = B1 94 6A C9 24 92 D2 34  7C 62 35 B4 D2 61 11 84\n" +
		"a.iso:   SHA1 = F572 D396 FAE9 2066 2871  4FB2 CE00 F72E 94F2 258F\n" +
		"a.iso: RMD160 = 0057 B0DC 5AAC 7C21 5A9A  458D 6C3C 85CD 2108 9AF8\na.iso: SHA256 = " + sha256
	for text, name := range map[string]string{
		"a.iso: " + sha256: "a.iso.sha256", "a.iso: \n" + sha256: "a.iso.sha256", "a.iso: \n " + sha256: "SHA256SUMS", sha256: "a.iso.sha256", all: "a.iso.mds",
		"SHA256: " + sum("hello\n"): "a.iso.sha256", "WJG1tSLV3whtD/CxEPvZ0hu0/HFjrzTQgoai6Eb2vgM=\n": "a.iso.sha256",
	} {
		for given, want := range map[string]core.Verdict{"hello\n": core.Pass, "jello\n": core.Fail} {
			if r := verify(t, files{name: text, "a.iso": given}.input(), core.Options{}); r.Verdict != want {
				t.Errorf("%s with %q: want %s, got %s", name, text, want, outline(r))
			}
			if r := verify(t, alone("a.iso", given), expectingAll(text)); r.Verdict != want {
				t.Errorf("expecting %q: want %s, got %s", text, want, r.Headline)
			}
		}
	}
}

func TestAMismatchSaysThatOtherAlgorithmsNeedALabel(t *testing.T) {
	for _, algorithm := range []digest.Algorithm{"blake3", "blake2b-512"} {
		r := verify(t, alone("a.iso", "a"), expectingAll(hexDigest(algorithm, "a")+"  a.iso"))
		if r.Verdict != core.Fail || !strings.Contains(r.Headline, "needs its label") {
			t.Errorf("%s: %s, %s", algorithm, r.Verdict, r.Headline)
		}
	}
}
