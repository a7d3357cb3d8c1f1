package web

import (
	"io/fs"
	"testing"
)

// BenchmarkPage measures from choosing a bundle to its verdict.
func BenchmarkPage(b *testing.B) {
	eight := smallFiles(8, 16*mib)
	for _, c := range []struct {
		name, picker string
		sizes        map[string]int
		wrap         func(testing.TB, fs.FS) string
	}{
		{"10000x4KiB", "#folder", smallFiles(10_000, 4<<10), asFolder},
		{"8x16MiB", "#folder", eight, asFolder},
		{"8x16MiB.tar.gz", "#files", eight, asTarGz},
		{"1x256MiB", "#folder", smallFiles(1, 256*mib), asFolder},
		{"1x512MiB", "#folder", smallFiles(1, 512*mib), asFolder},
	} {
		b.Run(c.name, func(b *testing.B) {
			path := c.wrap(b, listed(c.sizes))
			page := openPage(b)
			page.trySample("honest")
			b.SetBytes(int64(len(c.sizes) * c.sizes["runs/00000.bin"]))
			for b.Loop() {
				page.pick(c.picker, path)
			}
			page.wantVerdict("pass")
		})
	}
}
