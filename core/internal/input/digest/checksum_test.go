package digest

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func checksumOf(a Algorithm, content string) Checksum {
	h := a.New()
	h.Write([]byte(content))
	return Checksum{a, Hex(h)}
}

func grouped(s string, size int, gap string) string {
	return strings.Join(regexp.MustCompile(fmt.Sprintf(".{1,%d}", size)).FindAllString(s, -1), gap)
}

func TestEveryAlgorithmIsReadInEveryForm(t *testing.T) {
	for _, c := range computed {
		for _, content := range []string{"a", "b", "c"} {
			want := checksumOf(c.algorithm, content)
			raw, _ := hex.DecodeString(want.Hex)
			h, upper, title, name := want.Hex, strings.ToUpper(want.Hex), c.algorithm.Title(), string(c.algorithm)
			std, url := base64.StdEncoding.EncodeToString(raw), base64.RawURLEncoding.EncodeToString(raw)
			forms := []string{
				want.String(), title + ": " + upper, name + "=" + h, name + "-" + std, name + "=" + url, name + "-" + url, h + " (" + title + ")",
				h + " " + title, h + " - " + title, grouped(h, 8, " ") + " " + title, title + " (" + checksumOf(MD5, "x").Hex + ") = " + h,
				title + " (md5.txt) = " + h, title + "(b3sum)= " + h, title + " (a.iso) = " + std, title + " checksum:\r\n" + grouped(h, 32, "\r\n"),
				title + " hash of a.iso:\n" + grouped(h, 2, " ") + "\nCertUtil: -hashfile command completed successfully.",
				"Algorithm  Hash  Path\n---------  ----  ----\n" + title + "     " + upper + `     C:\Users\a b\sha1.iso`,
				"Algorithm : " + title + "\nHash      : " + grouped(upper, 60, "\n            ") + "\nPath      : C:\\a.iso",
				"| a.iso | 12345678 | " + title + " | `" + h + "` |", "https://example.org/a.whl#" + name + "=" + h,
			}
			if c.algorithm.IsUsual() {
				forms = append(forms, h, " "+upper+"\n", "0x"+h, std, url, grouped(std, 64, "\n"), grouped(upper, 2, ":"), grouped(upper, 2, "-"), grouped(h, 8, " "),
					grouped(h, 64, "\n"), grouped(h, 30, "\n"), grouped(h, 6, " "), "a.iso: "+grouped(grouped(upper, 8, " "), 36, "\n   "), grouped(h, 8, "\u200b"),
					h+"  blake3-1.5.tar.gz", h+" *b3sum", h+"  -", `\`+h+`  a\\b`, h+"  "+checksumOf(MD5, "x").Hex, "a.iso "+h, h+" 12345678 a.iso",
					`echo "`+h+` *a.iso" | `+name+"sum -c")
			}
			if size, isSHA := strings.CutPrefix(name, "sha"); isSHA && !strings.Contains(size, "-") {
				forms = append(forms, `echo "`+h+` *a.iso" | shasum -a `+strings.ReplaceAll(size, "/", "")+" --check")
			}
			for _, form := range forms {
				if got, err := ParseChecksums(form); err != nil || !slices.Equal(got, []Checksum{want}) || !IsChecksum(form) {
					t.Errorf("%q gives %v, %v, and IsChecksum %v", form, got, err, IsChecksum(form))
				}
			}
		}
	}
}

func TestEveryHashCanBeClonedMidway(t *testing.T) {
	start := strings.Repeat("a", 70000)
	for _, c := range computed {
		h := c.new()
		h.Write([]byte(start))
		clone, err := h.(hash.Cloner).Clone()
		if err != nil {
			t.Fatal(err)
		}
		clone.Write([]byte(start))
		h.Write([]byte("b"))
		if Hex(clone) != checksumOf(c.algorithm, start+start).Hex || Hex(h) != checksumOf(c.algorithm, start+"b").Hex {
			t.Errorf("a clone of %s shares its state", c.algorithm)
		}
	}
}

func TestSeveralChecksumsInOneText(t *testing.T) {
	md5, a, b := checksumOf(MD5, "a"), checksumOf(SHA256, "a"), checksumOf(SHA256, "b")
	for text, want := range map[string][]Checksum{
		"File: a.iso\nMD5: " + md5.Hex + "\nSHA 256: " + a.Hex:                        {md5, a},
		"MD5 | SHA256 | BLAKE3\n--|--|--\n" + md5.Hex + " | " + a.Hex + " | " + b.Hex: {md5, a, {blake3Name, b.Hex}},
		"File  SHA256  MD5\na.iso  " + a.Hex + "  " + md5.Hex:                         {a, md5},
		"RMD160 = " + b.Hex[:40] + "\nSHA256 = " + a.Hex:                              {a},
		md5.Hex + " SHA256 " + a.Hex:                                                  {md5, a},
		md5.Hex + " (MD5)\n" + a.Hex:                                                  {md5, a},
		md5.Hex + "\n" + a.Hex:                                                        {md5, a},
		a.Hex + ",\n" + b.Hex:                                                         {a, b},
		a.Hex + " " + b.Hex:                                                           {a, b},
	} {
		if got, err := ParseChecksums(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestAFaultyChecksumIsExplained(t *testing.T) {
	h, long := checksumOf(SHA256, "a").Hex, checksumOf(SHA512, "a").Hex
	for text, want := range map[string]string{
		h[1:]: "63 hex digits", h + "0": "65 hex digits", grouped(h[:62], 2, ":"): "62 hex digits", long[:64] + "\n" + long[64:126]: "62 hex digits",
		"SHA256: " + h[:40]: "labelled SHA-256", "SHA512 (a) = " + h: "labelled SHA-512", h[:40] + "…": "cut short", h[:9] + "O" + h[10:]: "not a hex digit",
		"sha512-H0D8ktokFpR1CXnubPWC8tXX0o4YM13gWrxU0FYOD1M": "labelled SHA-512", "sha512-H0D8ktokFpR1CXnubPWC8tXX0o4YM13gW": "cut short",
		"BLAKE2s-256: " + h: "does not compute", "Keccak-256: " + h: "does not compute", "HMAC-SHA256: " + h: "does not compute", "BLAKE2: " + h: "BLAKE2s",
	} {
		if _, err := ParseChecksums(text); err == nil || !strings.Contains(err.Error(), want) || !IsChecksum(text) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestADocumentIsNoChecksum(t *testing.T) {
	a, b := checksumOf(SHA256, "a").Hex, checksumOf(SHA256, "b").Hex
	list := a + "  a.txt\n" + b + "  b.txt\n"
	for _, text := range []string{"", "abc", list, `{"sha256": "` + a + `"}`, "SHA-256: " + a + "\n\nCorrection: the cache was warm.",
		"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl", "RWQf6LRCGA9i53mlYecO4IzT51TGPpvWucNSCh1CBM0QTaLn73Y7GFO3"} {
		if IsChecksum(text) {
			t.Errorf("%q is taken for a checksum", text)
		}
	}
	if _, err := ParseChecksums(list); err == nil || !strings.Contains(err.Error(), "several files") {
		t.Errorf("a list gives %v", err)
	}
}

func FuzzChecksumsKeepTheirCanonicalForm(f *testing.F) {
	f.Add("SHA256 (a) = " + checksumOf(SHA256, "a").Hex)
	f.Add("md5-DMF1ucDxtqgxw5niaXcmYQ==")
	f.Fuzz(func(t *testing.T, text string) {
		IsChecksum(text)
		checksums, _ := ParseChecksums(text)
		for _, c := range checksums {
			if again, err := ParseChecksums(c.String()); err != nil || !slices.Equal(again, []Checksum{c}) || FromCanonical([]string{c.String()})[0] != c {
				t.Errorf("%v is read again as %v, %v", c, again, err)
			}
		}
	})
}
