package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/policy"
)

// eachSetting runs a test with each kernel of this processor, and with none, on several numbers of cores.
func eachSetting(t *testing.T, test func(t *testing.T, kernel *lanes.Kernel, cores int)) {
	for _, name := range lanes.Names() {
		kernel, err := lanes.Choose(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, cores := range []int{1, 3} {
			t.Run(fmt.Sprint(name, "/", cores), func(t *testing.T) { test(t, kernel, cores) })
		}
	}
}

// readFirst examines the files whose names end in .txt.
func readFirst(ctx context.Context, in bundle.Input, kernel *lanes.Kernel, cores, sharingCores int) (*Contents, error) {
	opened, err := unpack.Open(in, policy.Limits{}.WithDefaults(), cores, nil)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	reader := Reader{Bundle: opened, NewSHA256: sha256.New, Kernel: kernel, SharingCores: sharingCores}
	return reader.First(ctx, func(head Head) Examination {
		if !strings.HasSuffix(head.Name, ".txt") {
			return Examination{}
		}
		return Examination{Examine: func(*syntax.Source) error { return nil }, Done: func() error { return nil }, NeedsWhole: func() bool { return true }}
	})
}

func TestFilesOfMixedSizesGetTheirOwnDigests(t *testing.T) {
	sizes := []int{largestDelayed + 1, blockSize, blockSize + 1}
	for _, edge := range []int{9, text.HeadSize, largestBatched, 2 * pieceSize, 5 * pieceSize} {
		for _, off := range []int{-9, -8, -1, 0, 1, 55, 56, 64} {
			sizes = append(sizes, edge+off)
		}
	}
	noise := make([]byte, largestDelayed+len(sizes))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(sizes), func(i, j int) { sizes[i], sizes[j] = sizes[j], sizes[i] })

	var folder bundle.Input
	var zipped, tarred bytes.Buffer
	zipWriter, tarWriter, want := zip.NewWriter(&zipped), tar.NewWriter(&tarred), map[string]string{}
	for i, size := range sizes {
		name, data := fmt.Sprint(i, ".bin"), noise[i:][:size]
		if i%5 == 0 && size <= blockSize {
			name = fmt.Sprint(i, ".txt")
		}
		folder.Files, want[name] = append(folder.Files, unpack.InMemory(name, data)), fmt.Sprintf("%x", sha256.Sum256(data))
		if size > largestDelayed {
			continue
		}
		member, err := zipWriter.CreateHeader(&zip.FileHeader{Name: name, Method: []uint16{zip.Store, zip.Deflate}[i%2]})
		if err := errors.Join(err, tarWriter.WriteHeader(&tar.Header{Name: name, Size: int64(size)})); err != nil {
			t.Fatal(err)
		}
		_, _ = member.Write(data)
		_, _ = tarWriter.Write(data)
	}
	if err := errors.Join(zipWriter.Close(), tarWriter.Close()); err != nil {
		t.Fatal(err)
	}
	loose := func(name string, data []byte) bundle.Input {
		return bundle.Input{Files: []bundle.File{unpack.InMemory(name, data)}, Loose: true}
	}
	damaged := bytes.Clone(zipped.Bytes())
	damaged[len(damaged)/2] ^= 1

	eachSetting(t, func(t *testing.T, kernel *lanes.Kernel, cores int) {
		for _, in := range []bundle.Input{folder, loose("a.zip", zipped.Bytes()), loose("a.tar", tarred.Bytes())} {
			contents, err := readFirst(t.Context(), in, kernel, cores, cores)
			if err != nil || len(contents.Files) < len(sizes)-1 {
				t.Fatalf("%s: got %v, %v", in.Files[0].Path, contents, err)
			}
			for _, f := range contents.Files {
				if f.SHA256 != want[f.Path] {
					t.Errorf("%s: %s, of %d bytes, has the digest %q", in.Files[0].Path, f.Path, f.Size, f.SHA256)
				}
			}
		}
		_, err := readFirst(t.Context(), loose("a.zip", damaged), kernel, cores, cores)
		if _, isRefused := errors.AsType[*bundle.Refusal](err); !isRefused {
			t.Errorf("a damaged zip: got %v", err)
		}
	})
}

// A watchedHost offers files of zeros, counts what is done with them, and lets a test make one fail.
type watchedHost struct {
	open, bytesRead atomic.Int64
	mu              sync.Mutex
	maxOpen         int
	onRead          func(name string, offset int64) error
	onClose         func(name string) error
}

type watchedFile struct {
	*watchedHost
	name string
}

func (h *watchedHost) offer(count int, size int64) (in bundle.Input) {
	for i := range count {
		name := fmt.Sprint(i, ".bin")
		in.Files = append(in.Files, bundle.File{Path: name, Size: size, Open: func() (bundle.Content, error) {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.maxOpen = max(h.maxOpen, int(h.open.Add(1)))
			return watchedFile{h, name}, nil
		}})
	}
	return in
}

func (f watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	if f.onRead != nil {
		if err := f.onRead(f.name, offset); err != nil {
			return 0, err
		}
	}
	clear(p)
	f.bytesRead.Add(int64(len(p)))
	return len(p), nil
}

func (f watchedFile) Close() error {
	if f.open.Add(-1); f.onClose != nil {
		return f.onClose(f.name)
	}
	return nil
}

func TestAFaultNamesItsFileAndLeavesNoneOpen(t *testing.T) {
	eachSetting(t, func(t *testing.T, kernel *lanes.Kernel, cores int) {
		for _, count := range []int{1, 20} {
			for _, fail := range []func() error{func() error { return errors.New("broken") }, func() error { panic("broken") }} {
				faulty := fmt.Sprint(count/2, ".bin")
				onClose := func(name string) error {
					if name == faulty {
						return fail()
					}
					return nil
				}
				onRead := func(name string, offset int64) error {
					if kernel != nil && offset == 0 {
						return nil
					}
					return onClose(name)
				}
				for _, host := range []*watchedHost{{onRead: onRead}, {onClose: onClose}} {
					_, err := readFirst(t.Context(), host.offer(count, 3*pieceSize), kernel, cores, cores)
					if got := fmt.Sprint(err); !strings.HasPrefix(got, faulty) || !strings.HasSuffix(got, "broken") || host.open.Load() != 0 {
						t.Errorf("%s: got %v, with %d files open", faulty, err, host.open.Load())
					}
				}
			}
		}
	})
}

func TestACancelStopsEndlessFiles(t *testing.T) {
	eachSetting(t, func(t *testing.T, kernel *lanes.Kernel, cores int) {
		for _, count := range []int{1, 6, 100} {
			ctx, cancel := context.WithCancel(t.Context())
			var host watchedHost
			var atCancel atomic.Int64
			host.onRead = func(_ string, offset int64) error {
				if offset > pieceSize {
					cancel()
					atCancel.CompareAndSwap(0, host.bytesRead.Load())
				}
				return nil
			}
			_, err := readFirst(ctx, host.offer(count, 1<<50), kernel, cores, cores)
			cancel()
			if after := host.bytesRead.Load() - atCancel.Load(); !errors.Is(err, context.Canceled) || host.open.Load() != 0 || after > int64(cores)*blockSize {
				t.Errorf("%d files: got %v after %d more bytes, with %d open", count, err, after, host.open.Load())
			}
		}
	})
}

func TestOnlySharingOpensMoreFilesThanWorkers(t *testing.T) {
	eachSetting(t, func(t *testing.T, kernel *lanes.Kernel, cores int) {
		for _, sharingCores := range []int{0, cores} {
			var host watchedHost
			least, most := 1, cores
			if kernel != nil && sharingCores > 0 {
				least, most = kernel.Lanes, cores*kernel.Lanes+cores-1
			}
			_, err := readFirst(t.Context(), host.offer(60, 2*pieceSize), kernel, cores, sharingCores)
			if got := host.maxOpen; err != nil || got < least || got > most {
				t.Errorf("sharing %d: got %v, with %d files open at once", sharingCores, err, got)
			}
		}
	})
}
