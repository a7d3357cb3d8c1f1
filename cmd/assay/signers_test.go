//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/assay-verify/assay/internal/testkit/tools"
)

// A signer is a real tool, as shell commands. $K names a key, whose public part is $K.pub, and the signed file is b/f.
type signer struct{ name, program, keygen, sign, verify string }

const (
	gpgKey    = `gpg -q --batch --passphrase '' --quick-gen-key $K@example.org `
	gpgExport = ` never && gpg --export $K@example.org > $K.bin && gpg -a --export $K@example.org > $K.pub`
	gpgVerify = `gpgv --keyring ./$K.bin `
	sshSign   = `ssh-keygen -Y sign -n file -f $K b/f`
	sshVerify = `echo "me $(cat $K.pub)" > allowed && ssh-keygen -Y verify -n file -I me -f allowed -s b/f.sig < b/f`
	pemExport = ` -out $K && openssl pkey -in $K -pubout -out $K.pub`
	ecKey     = `openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:`
)

var signers = []signer{
	{"OpenPGP in armour", "gpg", gpgKey + "ed25519 sign" + gpgExport, `gpg -u $K -a --detach-sign b/f`, gpgVerify + "b/f.asc b/f"},
	{"binary OpenPGP", "gpg", gpgKey + "rsa2048 sign" + gpgExport + " && cp $K.bin $K.pub", `gpg -u $K -o b/f.gpg --detach-sign b/f`, gpgVerify + "b/f.gpg b/f"},
	{"OpenPGP as text", "gpg", gpgKey + "nistp256 sign" + gpgExport, `gpg -u $K --textmode --detach-sign b/f`, gpgVerify + "b/f.sig b/f"},
	{"an OpenPGP subkey", "gpg", gpgKey + `ed25519 cert never && gpg -q --batch --passphrase '' --quick-add-key $(gpg --with-colons -k $K | grep -m1 ^fpr | cut -d: -f10) ed25519 sign` + gpgExport,
		`gpg -u $K -a --detach-sign b/f`, gpgVerify + "b/f.asc b/f"},
	{"clearsigned", "gpg", gpgKey + "ed25519 sign" + gpgExport, `gpg -u $K --clearsign b/f && mv b/f.asc b/f`, gpgVerify + "b/f"},
	{"SSH Ed25519", "ssh-keygen", `ssh-keygen -q -t ed25519 -N '' -f $K`, sshSign, sshVerify},
	{"SSH RSA", "ssh-keygen", `ssh-keygen -q -t rsa -b 2048 -N '' -f $K`, sshSign, sshVerify},
	{"SSH ECDSA", "ssh-keygen", `ssh-keygen -q -t ecdsa -N '' -f $K`, sshSign, sshVerify},
	{"minisign", "minisign", `minisign -G -W -s $K -p $K.pub`, `minisign -S -s $K -m b/f`, `minisign -V -p $K.pub -m b/f`},
	{"legacy minisign", "minisign", `minisign -G -W -s $K -p $K.pub`, `minisign -S -l -s $K -m b/f`, `minisign -V -p $K.pub -m b/f`},
	{"signify", "signify-openbsd", `signify-openbsd -G -n -s $K.sec -p $K.pub`, `signify-openbsd -S -s $K.sec -m b/f`, `signify-openbsd -V -p $K.pub -m b/f`},
	{"signify around its text", "signify-openbsd", `signify-openbsd -G -n -s $K.sec -p $K.pub`,
		`signify-openbsd -S -e -s $K.sec -m b/f && mv b/f.sig b/f`, `signify-openbsd -V -e -p $K.pub -x b/f -m out`},
	{"as cosign does", "openssl", ecKey + "P-256" + pemExport, `openssl dgst -sha256 -sign $K b/f | openssl base64 -A > b/f.sig`,
		`openssl base64 -d -A < b/f.sig > raw && openssl dgst -sha256 -verify $K.pub -signature raw b/f`},
	{"ECDSA over SHA-384", "openssl", ecKey + "P-384" + pemExport, `openssl dgst -sha384 -sign $K -out b/f.sig b/f`, `openssl dgst -sha384 -verify $K.pub -signature b/f.sig b/f`},
	{"RSA over SHA-512", "openssl", `openssl genpkey -algorithm RSA` + pemExport, `openssl dgst -sha512 -sign $K -out b/f.sig b/f`, `openssl dgst -sha512 -verify $K.pub -signature b/f.sig b/f`},
	{"bare Ed25519", "openssl", `openssl genpkey -algorithm ED25519` + pemExport, `openssl pkeyutl -sign -rawin -inkey $K -in b/f -out b/f.sig`,
		`openssl pkeyutl -verify -rawin -pubin -inkey $K.pub -in b/f -sigfile b/f.sig`},
}

func TestSignaturesAreJudgedAsTheirToolsJudgeThem(t *testing.T) {
	if testing.Short() {
		t.Skip("making a key with each signing tool takes too long for a short run")
	}
	for _, s := range signers {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			tools.Need(t, s.program)
			folder := t.TempDir()
			home, end := gpgHome(t)
			defer end()
			run := func(key, command string) (string, bool) {
				cmd := exec.Command("sh", "-c", command)
				cmd.Dir, cmd.Env = folder, append(os.Environ(), "K="+key, "GNUPGHOME="+home)
				out, err := cmd.CombinedOutput()
				return string(out), err == nil
			}
			must := func(key, command string) {
				if out, ok := run(key, command); !ok {
					t.Fatalf("%s: %s", command, out)
				}
			}
			agree := func(what, key string, want bool) {
				theirs, toolAccepts := run(key, s.verify)
				ours, _ := run(key, "assay verify b --key $K.pub; echo exit $?")
				if wantEnd := map[bool]string{true: "exit 0\n", false: "exit 1\n"}[want]; toolAccepts != want || !strings.HasSuffix(ours, wantEnd) {
					t.Errorf("%s, want %s%s says:\n%s\nassay says:\n%s", what, wantEnd, s.program, theirs, ours)
				}
			}
			must("author", s.keygen)
			must("stranger", s.keygen)
			// It is longer than any block in which files are read, and has a line that armour must escape.
			must("author", `mkdir b && (echo '- a note'; seq 200000) > b/f && `+s.sign)
			agree("as signed", "author", true)
			agree("under another key", "stranger", false)
			must("", `sed 's/^199999$/199998/' b/f > edited && mv edited b/f`)
			agree("edited", "author", false)
		})
	}
}
