package unpack

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A rawHeader is one header block of a tar. Package tar silently resolves ambiguous headers in its own way, so the
// blocks that it has read are checked again here.
type rawHeader []byte

func (h rawHeader) name() string   { return cString(h[:100]) }
func (h rawHeader) flag() byte     { return h[156] }
func (h rawHeader) prefix() string { return cString(h[345:500]) }
func (h rawHeader) isUSTAR() bool  { return string(h[257:263]) == "ustar\x00" }

func (h rawHeader) isGNU() bool { return string(h[257:265]) == "ustar  \x00" }

func (h rawHeader) size() int64 {
	size, _ := tarNumber(h[124:136])
	return size
}

// hasPlainNumbers is false where Python would take the header for the end of the archive, or tools would read other values.
func (h rawHeader) hasPlainNumbers() bool {
	for _, field := range [][]byte{h[100:108], h[108:116], h[116:124], h[136:148], h[329:337], h[337:345]} {
		// A time, which is the one long field here, may be negative.
		if _, ok := tarNumber(field); !ok && (len(field) != 12 || field[0] != 0xff) {
			return false
		}
	}
	_, hasSize := tarNumber(h[124:136])
	return hasSize && len(bytes.Trim(h[124:136], " ")) > 0 && isTarHeader(h) && h[148] != 0
}

// tarNumber reads octal digits with padding around them, or GNU's binary form.
func tarNumber(field []byte) (n int64, ok bool) {
	if field[0] == 0x80 {
		for _, b := range field[1:] {
			if n >= 1<<55 {
				return 0, false
			}
			n = n<<8 | int64(b)
		}
		return n, true
	}
	for _, digit := range bytes.TrimLeft(bytes.TrimRight(field, " \x00"), " ") {
		if digit < '0' || digit > '7' {
			return 0, false
		}
		n = n<<3 | int64(digit-'0')
	}
	return n, true
}

// isTarHeader reports whether a block has the checksum of a header, as the most lenient tool reads it.
func isTarHeader(block []byte) bool {
	if len(block) < tarBlock {
		return false
	}
	var unsigned, signed int64
	for i, b := range block[:tarBlock] {
		if 148 <= i && i < 156 {
			b = ' '
		}
		unsigned, signed = unsigned+int64(b), signed+int64(int8(b))
	}
	field := bytes.TrimLeft(block[148:156], " \t\n\v\f\r\x00")
	if end := bytes.IndexAny(field, " \t\n\v\f\r\x00"); end >= 0 {
		field = field[:end]
	}
	stated, err := strconv.ParseInt(string(field), 8, 64)
	return err == nil && (stated == unsigned || stated == signed)
}

func cString(field []byte) string {
	text, _, _ := bytes.Cut(field, []byte{0})
	return string(text)
}

func isBlank(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

func toBlocks(size int64) int64 { return size + -size&(tarBlock-1) }

// tarHeaders are the blocks that stand before one entry's data.
type tarHeaders struct {
	main rawHeader
	// extensions holds the data of the pax header and of GNU's long names, by type flag.
	extensions map[byte][]byte
	pax        map[string]string
	// sparseMap holds the blocks after the main header.
	sparseMap []byte
}

// checkTarHeaders checks that all tools would read an entry's header blocks in the same way. It returns the number of
// bytes of data that follow them.
func checkTarHeaders(blocks []byte, header *tar.Header) (stored int64, err error) {
	h, err := splitTarHeaders(blocks)
	if err != nil {
		return 0, err
	}
	if err := cmp.Or(h.checkKind(header), h.checkPAX(), h.checkNames(header)); err != nil || h.main.flag() == tar.TypeXGlobalHeader {
		return 0, err
	}
	stored = h.main.size()
	if size, ok := h.pax["size"]; ok {
		// Tools without pax support use the header's size field, which can hold sizes up to this one.
		const largestOctal = 1<<33 - 1
		inPAX, err := strconv.ParseUint(size, 10, 63)
		if err != nil || inPAX <= largestOctal && (int64(inPAX) != stored || h.isSparse()) {
			return 0, errors.New("has two sizes")
		}
		stored = int64(inPAX)
	}
	if !h.isSparse() {
		return stored, nil
	}
	return h.checkSparse(header, stored)
}

func splitTarHeaders(blocks []byte) (h tarHeaders, err error) {
	for len(blocks) >= tarBlock {
		h.main, blocks = blocks[:tarBlock], blocks[tarBlock:]
		if !h.main.hasPlainNumbers() {
			return h, errors.New("has a malformed number in its header")
		}
		flag, size := h.main.flag(), h.main.size()
		if !slices.Contains([]byte{tar.TypeXHeader, tar.TypeXGlobalHeader, tar.TypeGNULongName, tar.TypeGNULongLink}, flag) {
			h.sparseMap = blocks
			return h, nil
		}
		if _, isRepeated := h.extensions[flag]; isRepeated || flag == tar.TypeXGlobalHeader && h.extensions != nil {
			return h, errors.New("has more than one extended header or long name")
		}
		// Python reads on into the padding.
		if toBlocks(size) > int64(len(blocks)) || !isBlank(blocks[size:toBlocks(size)]) {
			return h, errors.New("has an extended header that is followed by stray data")
		}
		if h.extensions == nil {
			h.extensions = map[byte][]byte{}
		}
		h.extensions[flag], blocks = blocks[:size], blocks[toBlocks(size):]
		if flag == tar.TypeXHeader || flag == tar.TypeXGlobalHeader {
			if h.pax, err = parsePAX(string(h.extensions[flag])); err != nil {
				return h, err
			}
		}
	}
	return h, nil
}

func parsePAX(data string) (map[string]string, error) {
	records := map[string]string{}
	for data != "" {
		digits, _, _ := strings.Cut(data, " ")
		length, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || int(length) > len(data) || int(length) < len(digits)+2 {
			return nil, errors.New("has a malformed pax record")
		}
		key, value, _ := strings.Cut(data[len(digits)+1:length-1], "=")
		_, isRepeated := records[key]
		switch {
		case key == paxSparseOffset || key == paxSparseLength: // there is one for each piece
		case affectsEntry(key) && (isRepeated || value == "" || strings.Contains(value, "\x00")):
			return nil, fmt.Errorf("has a pax record %s that is empty or repeated", key)
		// GNU tar skips blanks before a key, and Python finds the records of a sparse file inside others.
		case strings.TrimLeft(key, " \t") != key || strings.Contains(value, " GNU.sparse."):
			return nil, errors.New("has a malformed pax record")
		}
		records[key], data = value, data[length:]
	}
	return records, nil
}

// affectsEntry reports whether some tool lets a pax record decide an entry's name or bytes.
func affectsEntry(key string) bool {
	return key == "path" || key == "linkpath" || key == "size" || strings.HasPrefix(key, paxSparse) || isVendorRecord(key)
}

// isVendorRecord reports whether only some tools use a pax record.
func isVendorRecord(key string) bool {
	return key == "SCHILY.realsize" || key == "SUN.holesdata" || key == "GNU.dumpdir" || strings.HasPrefix(key, "GNU.volume.")
}

func (h tarHeaders) checkPAX() error {
	var unfit []string
	for key := range h.pax {
		if isVendorRecord(key) || affectsEntry(key) && h.main.flag() == tar.TypeXGlobalHeader {
			unfit = append(unfit, key)
		}
	}
	if unfit != nil {
		return fmt.Errorf("sets %s in a pax header, which only some tools use", slices.Min(unfit))
	}
	return nil
}

func (h tarHeaders) checkKind(header *tar.Header) error {
	switch flag := h.main.flag(); flag {
	case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse, tar.TypeLink, tar.TypeSymlink, tar.TypeChar, tar.TypeBlock, tar.TypeDir, tar.TypeFifo, tar.TypeXGlobalHeader:
	case 0:
		// In the oldest form a slash makes a folder, and Python looks for it in the short name.
		if strings.HasSuffix(h.main.name(), "/") != (header.Typeflag == tar.TypeDir) {
			return errors.New("is a folder by one of its names, and a file by the other")
		}
	case 'D', 'M', 'N', 'V':
		return errors.New("belongs to an incremental, labelled or multi-volume archive, which only GNU tar reads")
	default:
		return fmt.Errorf("is of the unknown type %q", flag)
	}
	if h.main.isGNU() && h.main.flag() != tar.TypeGNUSparse && !isBlank(h.main[386:495]) {
		return errors.New("has the fields of a sparse file without being one, which only bsdtar notices")
	}
	return nil
}

func (h tarHeaders) checkNames(header *tar.Header) error {
	if h.main.flag() == tar.TypeXGlobalHeader {
		return nil
	}
	name := h.main.name()
	if prefix := h.main.prefix(); prefix != "" && h.main.flag() != tar.TypeGNUSparse {
		if name = prefix + "/" + name; !h.main.isUSTAR() {
			return errors.New("has a prefix to its name that only some tools use, as in an incremental archive")
		}
	}
	name, isOneName := h.longName(tar.TypeGNULongName, "path", name)
	target, isOneTarget := h.longName(tar.TypeGNULongLink, "linkpath", cString(h.main[157:257]))
	// A tool without support for sparse files unpacks one under the header's name, which must then be the usual
	// placeholder.
	_, isRenamed := h.pax[paxSparseName]
	isStandIn := isRenamed && strings.Contains("/"+name, "/GNUSparseFile.") && !hasDotDot(name)
	switch {
	case !isOneName || name != header.Name && !isStandIn:
		return errors.New("has two names")
	case !isOneTarget || target != header.Linkname:
		return errors.New("has two targets")
	}
	return nil
}

// longName returns the name that overrides a short one, and whether GNU's and pax's agree on it.
func (h tarHeaders) longName(flag byte, key, short string) (name string, isOne bool) {
	data, hasGNU := h.extensions[flag]
	gnu, pax := cString(data), h.pax[key]
	return cmp.Or(gnu, pax, short), !hasGNU || gnu != "" && (pax == "" || pax == gnu)
}
