package main

import (
	"crypto"
	"crypto/ed25519"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sigstore/sigstore/pkg/signature"
	"github.com/theupdateframework/go-tuf/v2/metadata"

	"github.com/assay-verify/assay/internal/testkit/sigstoretest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func signedRole[T metadata.Roles](role *metadata.Metadata[T], key ed25519.PrivateKey) *fstest.MapFile {
	must(role.Sign(must(signature.LoadSigner(key, crypto.Hash(0)))))
	return &fstest.MapFile{Data: must(role.ToBytes(false))}
}

// tufRepository holds one target, the trusted root.
func tufRepository(t *testing.T, trustedRoot []byte) fstest.MapFS {
	public, key, _ := ed25519.GenerateKey(nil)
	tomorrow := time.Now().AddDate(0, 0, 1)
	root, targets := metadata.Root(tomorrow), metadata.Targets(tomorrow)
	root.Signed.ConsistentSnapshot = false
	for _, role := range metadata.TOP_LEVEL_ROLE_NAMES {
		if err := root.Signed.AddKey(must(metadata.KeyFromPublicKey(public)), role); err != nil {
			t.Fatal(err)
		}
	}
	targets.Signed.Targets["trusted_root.json"] = must(metadata.TargetFile().FromBytes("trusted_root.json", trustedRoot, "sha256"))
	return fstest.MapFS{"1.root.json": signedRole(root, key), "targets.json": signedRole(targets, key), "targets/trusted_root.json": {Data: trustedRoot},
		"snapshot.json": signedRole(metadata.Snapshot(tomorrow), key), "timestamp.json": signedRole(metadata.Timestamp(tomorrow), key)}
}

func TestVerifyUsesTheRootThatWasFetched(t *testing.T) {
	instance := sigstoretest.New(t)
	repository := tufRepository(t, instance.Root)
	mirror := httptest.NewServer(http.FileServerFS(repository))
	defer mirror.Close()
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"root.json": repository["1.root.json"], "run/a.txt": {Data: []byte("a")}, "run/a.txt.sigstore.json": {Data: instance.Sign("a")}}); err != nil {
		t.Fatal(err)
	}
	run := func(code int, printed string, args ...string) {
		t.Helper()
		cmd := exec.Command("assay", args...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != code || !strings.Contains(string(out), printed) {
			t.Fatalf("%s exits %d, want %d and %q:\n%s", args[0], cmd.ProcessState.ExitCode(), code, printed, out)
		}
	}
	fetch := []string{"fetch-root", "--mirror", mirror.URL, "--tuf-root", "root.json"}
	verify := []string{"verify", "run", "--identity", sigstoretest.Author, "--issuer", sigstoretest.Issuer}

	repository["targets/trusted_root.json"].Data = sigstoretest.New(t).Root
	run(exitNoVerdict, "no trusted root could be fetched", fetch...)
	run(exitFail, "run assay fetch-root once", verify...)

	repository["targets/trusted_root.json"].Data = instance.Root
	run(0, "trusted_root.json", fetch...)
	mirror.Close()
	run(0, "Chain of trust: "+sigstoretest.Author, verify...)
}
