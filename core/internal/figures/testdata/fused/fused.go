// Package fused has arithmetic that arm64 fuses, and one function in which a conversion prevents that.
package fused

func Add(x, y, z float64) float64 { return x*y + z }

func SubtractProduct(x, y, z float64) float64 { return z - x*y }

func SubtractFromProduct(x, y, z float64) float64 { return x*y - z }

func AddRounded(x, y, z float64) float64 { return float64(x*y) + z }
