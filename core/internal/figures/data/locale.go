package data

import (
	"regexp"
	"strings"
	"sync"
)

const (
	digits = "0123456789"
	// groupSpaces separate thousands in some countries, as a comma or a dot does in others.
	groupSpaces = "' \u00a0\u202f"
)

// hasDecimalComma reports whether a table uses decimal commas, judging by the numbers that can be read in only one way.
// If those do not decide, a semicolon as separator does, since spreadsheets use it when the comma is decimal.
func hasDecimalComma(rows [][]string, separator rune) bool {
	commas, dots, hasComma := 0, 0, false
	for _, row := range rows {
		for _, cell := range row {
			number, _ := cutUnit(plainSign(cell))
			if number == "" {
				continue
			}
			hasComma = hasComma || strings.Contains(number, ",")
			if isDecimalMark(number, ',') {
				commas++
			} else if isDecimalMark(number, '.') {
				dots++
			}
		}
	}
	return commas > dots || commas == dots && hasComma && separator == ';'
}

// isDecimalMark reports whether the last mark in a number can only be a decimal one.
func isDecimalMark(number string, mark byte) bool {
	at := strings.LastIndexAny(number, ",.")
	if at < 0 || number[at] != mark || strings.Count(number, string(mark)) > 1 {
		return false
	}
	const group = 3
	whole := strings.TrimLeft(number[:at], "+-")
	return len(number)-at-1 != group || len(whole) > group || whole == "0" || strings.ContainsAny(whole, ",.")
}

// cutUnit splits a cell into its number, and its exponent or unit. The number is empty if the cell is other text.
func cutUnit(cell string) (number, rest string) {
	rest = strings.TrimLeft(strings.TrimLeft(cell, "+-"), digits+",."+groupSpaces)
	number = strings.TrimRight(cell[:len(cell)-len(rest)], groupSpaces)
	if n, _, _ := parseScalar("1" + rest); n.Kind != Number || !strings.ContainsAny(number, digits) {
		return "", cell
	}
	return number, rest
}

// plainSign undoes full-width digits, the typographic minus, and the ways in which accountants write a minus.
func plainSign(cell string) string {
	cell = strings.Map(func(r rune) rune {
		switch {
		case r == '−':
			return '-'
		case '！' <= r && r <= '～':
			return r - '！' + '!'
		}
		return r
	}, cell)
	if strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") {
		return "-" + cell[1:len(cell)-1]
	}
	if number, ok := strings.CutSuffix(cell, "-"); ok {
		return "-" + number
	}
	return cell
}

var thousands = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:[,.` + groupSpaces + `]\d{3})+(?:[,.]\d+)?$`)
})

// plainNumber rewrites a number with a decimal point and no thousands separators. It returns any other text unchanged.
func (l layout) plainNumber(cell string) string {
	decimal, groups := ".", ","+groupSpaces
	if l.hasDecimalComma {
		decimal, groups = ",", "."+groupSpaces
	} else if end, _ := numberPrefix(cell); end == len(cell) {
		return cell
	}
	number, rest := cutUnit(plainSign(cell))
	if number == "" {
		return cell
	}
	if strings.ContainsAny(number, groups) && thousands().MatchString(number) {
		number = strings.Join(strings.FieldsFunc(number, func(r rune) bool { return strings.ContainsRune(groups, r) }), "")
	}
	plain := strings.Replace(number, decimal, ".", 1) + rest
	if n, _, _ := parseScalar(plain); n.Kind == Number {
		return plain
	}
	return cell
}
