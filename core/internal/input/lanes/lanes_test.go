package lanes

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func eachKernel(t *testing.T, test func(*testing.T, *Kernel)) {
	for _, k := range kernels {
		t.Run(k.name, func(t *testing.T) {
			if !k.canRun {
				t.Skip("this processor cannot run it")
			}
			test(t, k)
		})
	}
}

var noise = func() []byte {
	data := make([]byte, 1<<16)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

// compare hashes the messages in two calls, cut after some blocks of each.
func compare(k *Kernel, messages [][]byte, cut func(blocks int) int) error {
	states := make([]State, len(messages))
	var starts, ends []Piece
	for i, message := range messages {
		states[i] = Start()
		starts = append(starts, Piece{&states[i], message[:BlockSize*cut(len(message)/BlockSize)]})
	}
	k.Hash(starts)
	for i, message := range messages {
		resumed := states[i].Resume()
		rest := message[states[i].length:]
		if resumed.Write(rest); [sha256.Size]byte(resumed.Sum(nil)) != sha256.Sum256(message) {
			return fmt.Errorf("message %d, of %d bytes, has a wrong digest when it is resumed", i, len(message))
		}
		ends = append(ends, Piece{&states[i], states[i].Pad(slices.Clone(rest))})
	}
	k.Hash(ends)
	for i, message := range messages {
		if got, want := states[i].Hex(), fmt.Sprintf("%x", sha256.Sum256(message)); got != want {
			return fmt.Errorf("message %d, of %d bytes: got %s, want %s", i, len(message), got, want)
		}
	}
	return nil
}

func TestEveryShortLengthInEveryNumberOfLanes(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel) {
		for length := range 5 * BlockSize {
			var messages [][]byte
			for lane := range k.Lanes + 1 {
				messages = append(messages, noise[lane:][:length])
				if err := compare(k, messages, func(int) int { return 0 }); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func TestAnyMixOfLengthsAgreesWithTheStandardLibrary(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel) {
		rapid.Check(t, func(t *rapid.T) {
			var messages [][]byte
			for i, length := range rapid.SliceOfN(rapid.IntRange(0, len(noise)/2), 0, 40).Draw(t, "lengths") {
				messages = append(messages, noise[13*i:][:length])
			}
			if err := compare(k, messages, func(blocks int) int { return rapid.IntRange(0, blocks).Draw(t, "cut") }); err != nil {
				t.Fatal(err)
			}
		})
	})
}

func TestTheLengthOfAHugeMessageIsPadded(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel) {
		state := Start()
		state.length = 5 << 30
		want := fmt.Sprintf("%x", state.Resume().Sum(nil))
		if k.step([]Piece{{&state, state.Pad(nil)}}); state.Hex() != want {
			t.Errorf("got %s, want %s", state.Hex(), want)
		}
	})
}

func TestAFaultInAnyLaneFailsTheKnownAnswers(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel) {
		if chosen, err := Choose(k.name); chosen != k {
			t.Fatal(err)
		}
		for lane := range k.Lanes {
			faulty := *k
			faulty.blocks = func(states *[Most][8]uint32, data *[Most]*byte, blocks int) {
				data[lane] = data[(lane+1)%k.Lanes]
				k.blocks(states, data, blocks)
			}
			if faulty.givesKnownAnswers() {
				t.Errorf("lane %d read its neighbour's data unnoticed", lane)
			}
			faulty.blocks = func(states *[Most][8]uint32, data *[Most]*byte, blocks int) {
				states[lane] = states[(lane+1)%k.Lanes]
				k.blocks(states, data, blocks)
			}
			if faulty.givesKnownAnswers() {
				t.Errorf("lane %d took its neighbour's state unnoticed", lane)
			}
		}
	})
}

func TestOffAndAnUnknownNameGiveNoKernel(t *testing.T) {
	if k, err := Choose(Off); k != nil || err != nil {
		t.Errorf("off: got %v, %v", k, err)
	}
	if k, err := Choose("wide"); k != nil || !strings.Contains(fmt.Sprint(err), "one of: off") {
		t.Errorf("wide: got %v, %v", k, err)
	}
}

// BenchmarkKernels shows how many lanes must be in use for a kernel to beat a single stream.
func BenchmarkKernels(b *testing.B) {
	state := Start()
	measure := func(name string, lanes int, hash func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(lanes * len(noise)))
			for b.Loop() {
				hash()
			}
		})
	}
	measure("single", 1, func() { state.hashAlone(noise) })
	for _, k := range kernels {
		if k.canRun {
			measure(k.name, k.Lanes, func() { k.step([]Piece{{&state, noise}}) })
		}
	}
}
