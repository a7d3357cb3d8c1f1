package core_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

func TestLargeFilesNeedFewBuffersAndGiveOneReportWhateverTheCoresAndLanes(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector makes pools drop their buffers")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(64))
	var folder core.Input
	var zipped bytes.Buffer
	writer, zeros := zip.NewWriter(&zipped), make([]byte, 300<<10)
	for i := range 150 {
		name, data := fmt.Sprint(i, ".bin"), zeros[i:]
		folder.Files = append(folder.Files, unpack.InMemory(name, data))
		member, err := writer.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = member.Write(data)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	for _, in := range []core.Input{folder, {Files: []core.File{unpack.InMemory("a.zip", zipped.Bytes())}, Loose: true}} {
		var first *core.Result
		for _, name := range append(lanes.Names(), "") {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			result, err := core.Verify(t.Context(), in, core.Options{Lanes: name})
			if err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 32 {
				t.Errorf("%s, lanes %q: %d MiB were allocated", in.Files[0].Path, name, allocated)
			}
			if first == nil {
				first = result
			} else if !reflect.DeepEqual(result.Report, first.Report) {
				t.Errorf("%s, lanes %q: the report differs", in.Files[0].Path, name)
			}
		}
	}
}
