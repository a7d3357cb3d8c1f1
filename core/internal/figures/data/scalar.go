package data

import (
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// parseScalar classifies a text. For a number it also returns the digits and the unit that follows them.
func parseScalar(text string) (n Node, number, unit string) {
	switch text {
	case "", "null", "NaN", "nan", "NA", "N/A", "n/a", "None", "Infinity", "-Infinity", "inf", "-inf", "Inf", "+Inf", "-Inf", "-nan", ".nan", ".inf", "~",
		"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?":
		return Node{Kind: Gap}, "", ""
	case "true", "True", "TRUE":
		return Node{Kind: Flag, Value: 1}, "", ""
	case "false", "False", "FALSE":
		return Node{Kind: Flag}, "", ""
	}
	end, decimals := numberPrefix(text)
	if end == 0 {
		return Node{Kind: Text}, "", ""
	}
	if number, unit = text[:end], strings.TrimSpace(text[end:]); unit != "" && !isUnit(unit) {
		return Node{Kind: Text}, "", ""
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return Node{Kind: Gap}, "", ""
	}
	return Node{Kind: Number, Value: value, Decimals: int8(max(min(decimals, 100), -100))}, number, unit
}

// numberPrefix returns the length of the number that a text starts with, and the place of its last digit.
func numberPrefix(text string) (end, decimals int) {
	digitsFrom := func(i int) int {
		for i < len(text) && '0' <= text[i] && text[i] <= '9' {
			i++
		}
		return i
	}
	signFrom := func(i int) int {
		if i < len(text) && (text[i] == '-' || text[i] == '+') {
			return i + 1
		}
		return i
	}
	start := signFrom(0)
	end = digitsFrom(start)
	if end < len(text) && text[end] == '.' && digitsFrom(end+1) > end+1 {
		decimals = digitsFrom(end+1) - end - 1
		end += decimals + 1
	}
	// A leading zero marks an identifier, such as 007.
	if end == start || end > start+1 && text[start] == '0' && text[start+1] != '.' {
		return 0, 0
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		const longestExponent = 4
		if last := digitsFrom(signFrom(end + 1)); last > signFrom(end+1) && last-end-1 <= longestExponent {
			exponent, _ := strconv.Atoi(text[end+1 : last]) // it is a few digits
			end, decimals = last, decimals-exponent
		}
	}
	return end, decimals
}

var units = words.SetOf(`% ns us µs μs ms s sec secs seconds min bytes B kB KB MB GB TB KiB MiB GiB TiB W J Hz MHz x ×`)

// isUnit is true of a rate too, such as tok/s.
func isUnit(text string) bool {
	quantity, per, isRate := strings.Cut(text, "/")
	return units[text] || isRate && !strings.ContainsAny(quantity, " 0123456789") && (per == "s" || per == "sec" || per == "op")
}
