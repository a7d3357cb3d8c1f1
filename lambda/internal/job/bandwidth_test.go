package job

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aead.dev/minisign"

	"github.com/assay-verify/assay/core"
)

func TestTheDocsAndTheTemplateHaveTheCodesFigures(t *testing.T) {
	const terabyte, object, gigabyteSecond = 1e12, 5e9, 2.94 * 0.0000133
	b := DefaultBandwidth
	fanOut, seconds := b.FanOutBytes(0), terabyte/float64(b.BytesPerSecond())
	objects := make([]Object, terabyte/object)
	for i := range objects {
		objects[i].Size = object
	}
	batches := len((&FanOut{Bytes: fanOut}).batches(objects, maxBatches))
	for file, wanted := range map[string][]string{
		"template.yaml": {fmt.Sprintf("Default: %d\n", b), fmt.Sprintf("Timeout: %.0f\n", JobTime.Seconds())},
		"docs/deployment.md": {
			fmt.Sprintf("| at %d Mbit/s, or %d MB/s |", b, b.BytesPerSecond()/1e6),
			fmt.Sprintf("| the largest archive | %s |", gigabytes(b.InOneJob())),
			fmt.Sprintf("| a folder is hashed in batches above | %s |", gigabytes(fanOut)),
			fmt.Sprintf("| 1 TB in 200 objects | %d batches of %.0f s each |", batches, seconds/float64(batches)),
			fmt.Sprintf("| %d invocations in a row, and %.1f hours |", terabyte/fanOut+1, seconds/3600),
			fmt.Sprintf("0.0000133 a second | %.2f USD |", seconds*gigabyteSecond),
		},
	} {
		text, err := os.ReadFile("../../../" + file)
		for _, want := range wanted {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q (%v)", file, want, err)
			}
		}
	}
	if longestLife+time.Hour > 48*time.Hour {
		t.Error("a result can outlive the least UploadRetentionDays that the template takes")
	}
}

func TestAChosenFanOutSizeHoldsWhileAJobCanReadIt(t *testing.T) {
	for chosen, want := range map[int64]int64{1 << 20: 1 << 20, 32 << 30: 32 << 30, 1 << 40: 63_281_250_000} {
		if got := DefaultBandwidth.FanOutBytes(chosen); got != want {
			t.Errorf("%d gives %d, want %d", chosen, got, want)
		}
	}
}

// A sparseBucket has some texts, and zeros under any other key.
type sparseBucket struct {
	Bucket
	size  int64
	texts map[string]string
	read  atomic.Int64
}

func (b *sparseBucket) Stat(_ context.Context, u Upload) (Object, error) {
	return Object{Upload: u, Size: b.size}, nil
}

func (b *sparseBucket) ReadRange(_ context.Context, u Upload, p []byte, off int64) error {
	b.read.Add(int64(len(p)))
	if clear(p); b.texts[u.Key] != "" {
		copy(p, b.texts[u.Key][off:])
	}
	return nil
}

func TestAnArchiveThatNoJobCanReadIsRefusedAsItArrives(t *testing.T) {
	for _, c := range []struct {
		key       string
		size      int64
		isRefused bool
	}{{"bundles/run.TAR.gz", 70_312_500_001, true}, {"bundles/run.zip", 70_312_500_000, false}, {"bundles/weights.bin", 1e12, false}} {
		r := &Runner{Bucket: &sparseBucket{size: c.size}, FanOut: &FanOut{Bandwidth: DefaultBandwidth}}
		_, err := r.objectsOf(t.Context(), Upload{Key: c.key})
		if _, isRefused := errors.AsType[*core.Refusal](err); isRefused != c.isRefused {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAFileThatMustBeReadWholeAndCannotIsRefusedEarly(t *testing.T) {
	const size = 1e12
	public, private, err := minisign.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	signature := string(minisign.Sign(private, []byte("other bytes")))
	policy := func(context.Context) (core.Policy, error) {
		return core.Policy{Keys: []string{public.String()}}.Canonical()
	}
	for name, text := range map[string]string{"huge.bin.minisig": signature, "notes.txt": "no need to read it"} {
		bucket := &sparseBucket{texts: map[string]string{"folders/f/" + name: text}}
		r := &Runner{Bucket: bucket, FanOut: &FanOut{Bandwidth: 10}, Policy: policy}
		_, err := r.verifyObjects(t.Context(), Upload{Key: "folders/f/_SUCCESS"}, []Object{
			{Upload: Upload{Key: "folders/f/huge.bin"}, Size: size, SHA256: make([]byte, 32)},
			{Upload: Upload{Key: "folders/f/" + name}, Size: int64(len(text))},
		})
		refusal, isRefused := errors.AsType[*core.Refusal](err)
		if isRefused != (text == signature) || isRefused && refusal.Path != "folders/f/huge.bin" || !isRefused && err != nil || bucket.read.Load() > 1<<30 {
			t.Errorf("with %s, %d bytes were read, and it gave %v", name, bucket.read.Load(), err)
		}
	}
}
