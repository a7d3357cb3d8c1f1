package index

import "math"

// Bits measures evidence, in tenths of a bit: something that is true by chance once in 1,024 times is worth 100.
// It is a whole number, so that every architecture comes to the same sums.
type Bits int32

// Bit is one bit.
const Bit Bits = 10

// Log2 gives the bits of a positive ratio, to within a tenth of one.
func Log2(ratio float64) Bits {
	fraction, exponent := math.Frexp(ratio)
	const steps = 16
	return Bits(exponent-1)*Bit + [steps]Bits{0, 1, 2, 3, 4, 4, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10}[min(max(int(fraction*2*steps)-steps, 0), steps-1)]
}

// Among gives the bits that it takes to pick one of so many things.
func Among(count int) Bits { return Log2(float64(max(count, 1))) }
