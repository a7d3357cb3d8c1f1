package deflate64_test

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core/internal/input/deflate64"
)

func unpack(packed []byte) ([]byte, error) {
	return io.ReadAll(io.LimitReader(deflate64.NewReader(bytes.NewReader(packed)), 1<<22))
}

// Deflate without a match of the greatest length is Deflate64 too. The command's tests have a zip from 7-Zip.
func FuzzDeflate64(f *testing.F) {
	f.Add([]byte("abracadabra, abracadabra"), uint8(9))
	f.Add([]byte{0x4b, 0x1c, 0x2d, 0, 0, 0}, uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, level uint8) {
		_, _ = unpack(data) // it must end, and not panic
		var plain []byte
		for i, piece := range slices.Collect(slices.Chunk(data, 100)) {
			plain = fmt.Appendf(plain, "%s%d", piece, i)
		}
		var packed bytes.Buffer
		w, _ := flate.NewWriter(&packed, int(level%10))
		_, _ = w.Write(plain)
		_ = w.Close()
		if got, err := unpack(packed.Bytes()); err != nil || !bytes.Equal(got, plain) {
			t.Errorf("got %q, %v", got, err)
		}
		if _, err := unpack(packed.Bytes()[:packed.Len()-1]); err == nil {
			t.Error("a stream that is cut short gives no error")
		}
	})
}

func TestTheLastLengthCodeHasSixteenExtraBits(t *testing.T) {
	// A last block of fixed codes: "a", code 285 with the extra bits 60000, the distance 1, and the end.
	stream := new(big.Int)
	for i, bit := range strings.ReplaceAll("1 10 10010001 11000101 0000011001010111 00000 0000000", " ", "") {
		stream.SetBit(stream, i, uint(bit-'0'))
	}
	packed := stream.FillBytes(make([]byte, 6))
	slices.Reverse(packed)
	if got, err := unpack(packed); err != nil || string(got) != strings.Repeat("a", 1+3+60000) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}
