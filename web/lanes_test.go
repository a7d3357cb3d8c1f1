package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const loadLanes = `await import("./worker/kernel.js").then(async (m) => (await import("./worker/lanes.js")).loadLanes(await m.loadKernel()))`

func TestTheLanesAgreeWithGo(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random, data := rand.New(source), make([]byte, 300_000)
	_, _ = source.Read(data)
	// Every length up to 300, lengths around a lane's input of 64 KiB, and any others.
	lengths := []int{65535, 65536, 65537, 131072}
	for length := range 301 {
		lengths = append(lengths, length, random.IntN(1<<random.IntN(19)))
	}
	random.Shuffle(len(lengths), func(i, j int) { lengths[i], lengths[j] = lengths[j], lengths[i] })
	// The inputs of a mix are hashed together. Each is the pieces of data between its cuts.
	mixes := [][][]int{{{0, 200_000}, {1, 200_001}, {2, 250_000}, {3, 300_000}}}
	for len(lengths) > 0 {
		count := min(1+random.IntN(12), len(lengths))
		var mix [][]int
		for _, length := range lengths[:count] {
			start := random.IntN(len(data) - length)
			cuts := []int{start, start + length}
			for range random.IntN(4) {
				cuts = append(cuts, start+random.IntN(length+1))
			}
			mix = append(mix, slices.Sorted(slices.Values(cuts)))
		}
		mixes, lengths = append(mixes, mix), lengths[count:]
	}
	encoded, err := json.Marshal(map[string]any{"data": data, "mixes": mixes})
	check(t, err)

	// Some pieces come late, and each mix runs together with an input whose read fails midway.
	got := strings.Split(usePage(t).eval(`await (async ({ data, mixes }) => {
		const lanes = `+loadLanes+`, bytes = Uint8Array.from(atob(data), (c) => c.charCodeAt(0)), digests = [];
		if (!lanes.isVectorised) throw new Error("the lanes failed their trial");
		for (const mix of mixes) {
			lanes.digest(async (update) => { await update(bytes.subarray(0, 100)); throw new Error("gone") }).catch(() => {});
			digests.push(...await Promise.all(mix.map((cuts) => lanes.digest(async (update) => {
				for (let i = 1; i < cuts.length; i++) {
					if (cuts[i] % 7 == 0) await new Promise((done) => setTimeout(done));
					await update(bytes.subarray(cuts[i - 1], cuts[i]));
				}
			}))));
		}
		return digests.map((await import("./worker/kernel.js")).hex);
	})(`+string(encoded)+`)`), ",")
	for i, cuts := range slices.Concat(mixes...) {
		if want := fmt.Sprintf("%x", sha256.Sum256(data[cuts[0]:cuts[len(cuts)-1]])); got[i] != want {
			t.Errorf("the data cut at %v: got %s, want %s", cuts, got[i], want)
		}
	}
}

func TestLargeFilesShareLanesUnlessTheyAreSwitchedOff(t *testing.T) {
	folder := asFolder(t, listed(map[string]int{"a": 16*mib + 1, "b": 16*mib + 63, "c": 17 * mib, "d": 18*mib + 5, "e": 16*mib + 64}))
	pool, err := os.ReadFile("page/worker/pool.js")
	check(t, err)
	onOneCore := slices.Concat(pool, []byte(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });`))
	// The core's worker and the pool's one worker each load the kernel.
	for query, want := range map[string]int32{"": 2, "?lanes=off": 0} {
		site := http.FileServer(http.Dir(builtSite(t)))
		var loads atomic.Int32
		url := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch name := path.Base(r.URL.Path); name {
			case "pool.js":
				http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(onOneCore))
				return
			case "sha256x4.wasm":
				w.Header().Set("Cache-Control", "no-store")
				loads.Add(1)
			}
			site.ServeHTTP(w, r)
		}))
		// No service worker runs on this host, so every load is the page's own.
		page := openURL(t, strings.Replace(url, "127.0.0.1", insecureHost, 1)+query)
		page.drop(folder)
		page.wantVerdict("pass")
		if got := loads.Load(); got != want {
			t.Errorf("with the query %q the kernel with lanes was loaded %d times, want %d", query, got, want)
		}
	}
}
