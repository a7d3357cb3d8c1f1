//go:build !amd64 || purego

package lanes

var kernels []*Kernel

// ticks has no kernel to time here.
func ticks() uint64 { return 0 }
