package unpack

import (
	"archive/tar"
	"errors"
	"slices"
	"strconv"
	"strings"
)

const (
	paxSparse       = "GNU.sparse."
	paxSparseName   = paxSparse + "name"
	paxSparseOffset = paxSparse + "offset"
	paxSparseLength = paxSparse + "numbytes"
)

var errSparse = errors.New("is a sparse file whose map does not fit its data")

// sparseKeys returns the pax records that describe a sparse file, sorted and without their prefix.
func (h tarHeaders) sparseKeys() string {
	var keys []string
	for key := range h.pax {
		if rest, ok := strings.CutPrefix(key, paxSparse); ok {
			keys = append(keys, rest)
		}
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}

func (h tarHeaders) isSparse() bool {
	return h.main.flag() == tar.TypeGNUSparse || h.sparseKeys() != ""
}

// checkSparse checks a sparse file's map, and returns the number of bytes of data that follow it. GNU tar finds the next
// header by the map, and other tools by the size, so the two must agree. GNU tar also starts each piece on a new block.
func (h tarHeaders) checkSparse(header *tar.Header, stored int64) (int64, error) {
	var pieces []int64 // an offset and a length for each
	switch keys, flag := h.sparseKeys(), h.main.flag(); {
	case flag == tar.TypeGNUSparse && keys == "":
		pieces = h.oldSparseMap()
	case flag != tar.TypeReg:
	case keys == "numblocks numbytes offset size", keys == "map name numblocks size", keys == "map numblocks size":
		pieces = decimals(strings.Split(header.PAXRecords[paxSparse+"map"], ","))
	case keys == "major minor name realsize" && h.pax[paxSparse+"major"] == "1" && h.pax[paxSparse+"minor"] == "0":
		pieces = decimals(strings.Split(strings.TrimSuffix(cString(h.sparseMap), "\n"), "\n"))
		if len(pieces) == 0 || pieces[0] != int64(len(pieces)/2) {
			return 0, errSparse
		}
		pieces, stored = pieces[1:], stored-int64(len(h.sparseMap))
	}
	if len(pieces) == 0 || len(pieces)%2 != 0 {
		return 0, errSparse
	}
	var total, end int64
	for piece := range slices.Chunk(pieces, 2) {
		if piece[1] > 0 && total%tarBlock != 0 {
			return 0, errSparse
		}
		total, end = total+piece[1], piece[0]+piece[1]
	}
	if total != stored || end != header.Size {
		return 0, errSparse
	}
	return stored, nil
}

// oldSparseMap reads the map of GNU's own format, which starts in the header and goes on in further blocks.
func (h tarHeaders) oldSparseMap() (pieces []int64) {
	const fieldSize, inHeader, inBlock = 12, 8, 42
	fields := slices.Clone(h.main[386:][:inHeader*fieldSize])
	for block := range slices.Chunk(h.sparseMap, tarBlock) {
		fields = append(fields, block[:inBlock*fieldSize]...)
	}
	for field := range slices.Chunk(fields, fieldSize) {
		if field[0] == 0 {
			break
		}
		n, ok := tarNumber(field)
		if !ok {
			return nil
		}
		pieces = append(pieces, n)
	}
	// After an empty field, some tools stop and others go on.
	rest := fields[len(pieces)*fieldSize:]
	if _, hasSize := tarNumber(h.main[483:495]); !hasSize || !isBlank(rest) || len(h.sparseMap) > 0 && len(rest) >= inBlock*fieldSize {
		return nil
	}
	return pieces
}

// decimals returns nil unless all fields are plain numbers.
func decimals(fields []string) []int64 {
	numbers := make([]int64, len(fields))
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 10, 63)
		if err != nil {
			return nil
		}
		numbers[i] = int64(n)
	}
	return numbers
}

// isStoredAsItIs reports whether an entry's bytes follow its headers in one piece.
func isStoredAsItIs(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return false
		}
	}
	return header.Typeflag != tar.TypeGNUSparse
}
