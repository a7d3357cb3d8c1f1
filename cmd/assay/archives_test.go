package main

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/assay-verify/assay/internal/testkit/tools"
)

// The rules against ambiguous archives must let through all that real tools write.
func TestHonestArchivesAreNotTakenForAmbiguous(t *testing.T) {
	if testing.Short() {
		t.Skip("so many archives take too long for a short run")
	}
	tools.Need(t, "python3")
	folder := writeFiles(t, map[string]string{"a.txt": strings.Repeat("a", 999), "sub/größe.txt": "b", "empty": "", ".git/HEAD": "ref", "BUILD": "c", "build/out": "d"})
	shell(t, folder, `mkdir nothing; ln a.txt hard.txt; python3 -m zipfile -c z.zip a.txt
		python3 -c '
with open("holes.bin", "wb") as f:
    for i in range(30): f.seek(i << 16); f.write(b"x")
with open("hole.bin", "wb") as f: f.truncate(1 << 20)
with open("tail.bin", "wb") as f: f.write(b"x"); f.truncate(1 << 20)'
		find . -type f ! -path './.git/*' -exec sha256sum {} + >../list; mv ../list SHA256SUMS`)
	check := func(commands ...string) {
		want := reportOn(t, folder)
		for _, command := range commands {
			t.Run(command, func(t *testing.T) {
				tools.Need(t, strings.Fields(command)[0])
				shell(t, filepath.Dir(folder), "rm -f a.*; "+command)
				if got := reportOn(t, must(filepath.Glob(filepath.Dir(folder) + "/a.*"))[0]); !reflect.DeepEqual(got, want) {
					t.Errorf("%s\n%+v", got.Headline, got.Files)
				}
			})
		}
	}
	check("zip -qr0 - run | cat >a.zip", "zip -qr -fd a.zip run", "zip -qrD a.zip run; echo note | zip -qz a.zip", "zip -qr a.zip run; zip -q a.zip run/a.txt",
		"7z a -tzip a.zip run", "7z a -tzip -mm=BZip2 a.zip run", "7z a -tzip -mm=xz a.zip run", "7z a -tzip -mcu=on -mx=0 a.zip run",
		"bsdtar --format zip -cf - run | cat >a.zip", "bsdtar -a --options zip:zip64 -cf a.zip run", "bsdtar -a --options zip:compression=store -cf a.zip run",
		"bsdtar -a --options zip:experimental -cf a.zip run", "python3 -m zipfile -c a.zip run",
		`python3 -c 'import pathlib, sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w") as z:
    for p in pathlib.Path("run").rglob("*"):
        if p.is_file():
            with z.open(str(p), "w", force_zip64=True) as f: f.write(p.read_bytes())' | cat >a.zip`)
	if _, err := exec.LookPath("jar"); err == nil {
		check("jar cfM a.zip run", "jar cfM0 a.zip run")
	}
	shell(t, folder, "ln -s sub best; ln -s best/../a.txt soft.txt; ln -s .git/HEAD head; ln -s gone broken; ln -s ../a.txt .git/link")
	check("zip -qry a.zip run", "7z a -tzip -snl a.zip run", "bsdtar -a -cf a.zip run", "python3 -m tarfile -c a.tar run",
		"tar --format=v7 -cf a.tar run", "tar --format=ustar -cf a.tar run", "tar --format=oldgnu -Scf a.tar run", "tar -C run -Scf a.tar .",
		"tar --format=pax -S --sparse-version=0.0 -cf a.tar run", "tar --format=pax -S --sparse-version=0.1 -cf a.tar run", "tar --format=pax --xattrs -Scf a.tar run",
		"bsdtar -cf a.tar run", "bsdtar --format v7 -cf a.tar run", "bsdtar --format gnutar -cf a.tar run", "bsdtar --format ustar -cf a.tar run")
}
