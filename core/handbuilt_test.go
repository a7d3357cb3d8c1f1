package core_test

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
)

// These build archives byte by byte, since the usual writers refuse to make ambiguous ones.

const tarEnd = 2 * 512

func padded(data string) string { return data + strings.Repeat("\x00", -len(data)&511) }

// tarEntry gives a ustar header and its data. Each patch overwrites the header at an offset.
func tarEntry(flag byte, name, data string, patches ...map[int]string) string {
	header := make([]byte, 512)
	for _, patch := range append([]map[int]string{{0: name, 100: "0000644", 124: fmt.Sprintf("%011o", len(data)), 148: "        ", 156: string(flag), 257: "ustar\x0000"}}, patches...) {
		for offset, text := range patch {
			copy(header[offset:], text)
		}
	}
	total := 0
	for _, b := range header {
		total += int(b)
	}
	copy(header[148:], fmt.Sprintf("%06o\x00", total))
	return string(header) + padded(data)
}

func tarFile(name string) string         { return tarEntry('0', name, "data") }
func tarFolder(name string) string       { return tarEntry('5', name, "") }
func tarSymlink(name, to string) string  { return tarEntry('2', name, "", map[int]string{157: to}) }
func tarHardLink(name, to string) string { return tarEntry('1', name, "", map[int]string{157: to}) }
func tarOfEntries(entries ...string) string {
	return strings.Join(entries, "") + strings.Repeat("\x00", tarEnd)
}

func paxRecords(records ...string) (data string) {
	for _, record := range records {
		length := len(record) + 3
		if length > 9 {
			length++
		}
		data += fmt.Sprintf("%d %s\n", length, record)
	}
	return data
}

func paxHeader(records ...string) string { return tarEntry('x', "pax", paxRecords(records...)) }

// littleEndian joins strings and numbers of a fixed size.
func littleEndian(values ...any) string {
	var out []byte
	for _, value := range values {
		if text, ok := value.(string); ok {
			value = []byte(text)
		}
		out = must(binary.Append(out, binary.LittleEndian, value))
	}
	return string(out)
}

func crcOf(data string) uint32 { return crc32.ChecksumIEEE([]byte(data)) }

func deflated(data string) string {
	var out bytes.Buffer
	w := must(flate.NewWriter(&out, flate.BestSpeed))
	must(w.Write([]byte(data)))
	_ = w.Close()
	return out.String()
}

type zipEntry struct {
	name, data, extra string
	// packed replaces the data as it is stored, and after follows it.
	packed, after string
	flags, method uint16
	creator       uint16
	attributes    uint32
	// local changes the entry for its local header alone.
	local func(*zipEntry)
	// unlisted leaves the entry out of the central directory, and borrowed out of the data.
	unlisted, borrowed bool
}

func (e zipEntry) record() string {
	return littleEndian(uint16(20), e.flags, e.method, uint32(0), crcOf(e.data), uint32(len(cmp.Or(e.packed, e.data))), uint32(len(e.data)), uint16(len(e.name)), uint16(len(e.extra)))
}

func zipField(tag uint16, data string) string { return littleEndian(tag, uint16(len(data)), data) }

func unicodeField(rawName, name string) string {
	return zipField(0x7075, littleEndian("\x01", crcOf(rawName), name))
}

func descriptorOf(data string) string {
	return littleEndian("PK\x07\x08", crcOf(data), uint32(len(data)), uint32(len(data)))
}

func zipOfEntries(entries ...zipEntry) string {
	var body, directory string
	count := uint16(0)
	for _, e := range entries {
		offset, local := uint32(0), e
		if e.local != nil {
			e.local(&local)
		}
		if !e.borrowed {
			offset = uint32(len(body))
			body += "PK\x03\x04" + local.record() + local.name + local.extra + cmp.Or(e.packed, e.data) + e.after
		}
		if !e.unlisted {
			directory += littleEndian("PK\x01\x02", e.creator<<8|20, e.record(), [3]uint16{}, e.attributes, offset, e.name, e.extra)
			count++
		}
	}
	return body + directory + littleEndian("PK\x05\x06", uint32(0), count, count, uint32(len(directory)), uint32(len(body)), uint16(0))
}
