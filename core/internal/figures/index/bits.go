package index

import (
	"math"
	"math/bits"
)

// Bits measures evidence in tenths of a bit: a fact that is true by chance once in 1,024 times is worth 100. It is an
// integer so that every architecture computes the same sums.
type Bits int32

// Bit is one bit.
const Bit Bits = 10

// Log2 returns the base-2 logarithm of a positive ratio, to within a tenth of a bit.
func Log2(ratio float64) Bits {
	fraction, exponent := math.Frexp(ratio)
	return Bits(exponent-1)*Bit + tenths[min(max(int(fraction*2*steps)-steps, 0), steps-1)]
}

// tenths holds the logarithms of 16 even steps from 1 to 2.
var tenths = [steps]Bits{0, 1, 2, 3, 4, 4, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10}

const steps = 16

// Among returns the bits needed to pick one of count things. It is [Log2] for whole numbers.
func Among(count int) Bits {
	n := uint64(max(count, 1))
	exponent := bits.Len64(n) - 1
	return Bits(exponent)*Bit + tenths[n*steps>>exponent%steps]
}
