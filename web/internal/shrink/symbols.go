package shrink

import (
	"bytes"
	"encoding/binary"
)

// The function table is described by pcHeader and _func in Go's runtime. These are offsets in the two.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerFunctions = 8
	headerNames     = 32
	headerUnits     = 40
	headerValues    = 56
	headerRecords   = 64

	recordName      = 4
	recordFrameSize = 16
	recordFile      = 20
	recordLine      = 24
	recordPCCount   = 28
	recordUnit      = 32
	recordStartLine = 36
	recordDataCount = 43
	recordSize      = 44
)

// These are indexes in the two lists that follow a record. WebAssembly is never preempted, and the rest serve to print arguments.
const (
	pcUnsafePoint = 0
	pcArgsLive    = 3
	dataArgs      = 5
	dataWrapped   = 7

	noData = ^uint32(0)
)

// anonymous has the form of a method's name, which the runtime takes apart when a method is called on a nil pointer.
const anonymous = "go.(*unnamed).function\x00"

var little = binary.LittleEndian

// dropSymbols clears the names, files and lines of functions, so a crash's stack trace no longer has them.
// It keeps what the collector, growing stacks and recover need, and moves no table.
func dropSymbols(module sections) error {
	memory := module[dataSection]
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 || start != bytes.LastIndex(memory, []byte(tableMagic)) {
		return errUnknownLayout
	}
	table := memory[start:]
	field := func(offset int) uint64 { return little.Uint64(table[offset:]) }
	names, records := table[field(headerNames):field(headerUnits)], table[field(headerRecords):]
	values := table[field(headerValues):field(headerRecords)]

	clear(table[field(headerUnits):field(headerValues)])
	unnamed, err := clearNames(names)
	kept := valueTables{old: bytes.Clone(values), packed: []byte{0}, offsets: map[string]uint32{}}
	for function := range field(headerFunctions) {
		record := records[little.Uint32(records[8*function+4:]):]
		if name := little.Uint32(record[recordName:]); !isNeeded(names[name:]) {
			little.PutUint32(record[recordName:], unnamed)
		}
		for _, offset := range []int{recordFile, recordLine, recordUnit, recordStartLine} {
			little.PutUint32(record[offset:], 0)
		}
		kept.move(record[recordFrameSize:])
		pcCount := little.Uint32(record[recordPCCount:])
		for index := range pcCount {
			if offset := record[recordSize+4*index:]; index == pcUnsafePoint || index == pcArgsLive {
				little.PutUint32(offset, 0)
			} else {
				kept.move(offset)
			}
		}
		for index := uint32(dataArgs); index <= dataWrapped && index < uint32(record[recordDataCount]); index++ {
			little.PutUint32(record[recordSize+4*(pcCount+index):], noData)
		}
	}
	if len(kept.packed) > len(values) {
		return errUnknownLayout
	}
	clear(values[copy(values, kept.packed):])
	return err
}

// isNeeded reports whether a name is one by which the runtime knows its own goroutines and the stubs of package reflect.
func isNeeded(name []byte) bool {
	return bytes.HasPrefix(name, []byte("runtime.")) || bytes.HasPrefix(name, []byte("reflect.m"))
}

// clearNames leaves the needed names, and gives the offset of one for all other functions.
func clearNames(names []byte) (unnamed uint32, err error) {
	for name := range bytes.SplitSeq(names, []byte{0}) {
		if !isNeeded(name) {
			clear(name)
		}
	}
	// Offset 0 means that there is no name, and the byte before the room ends another one.
	room := bytes.Index(names, make([]byte, 1+len(anonymous)))
	if room < 0 {
		return 0, errUnknownLayout
	}
	copy(names[room+1:], anonymous)
	return uint32(room + 1), nil
}

// valueTables packs the tables that are kept. Each gives a value for every place in a function.
type valueTables struct {
	old, packed []byte
	offsets     map[string]uint32
}

// move keeps the table whose offset stands at the start of field, and writes its new offset there.
// The last value is made to hold for all later places, so that functions of any length can share a table.
func (v *valueTables) move(field []byte) {
	offset := little.Uint32(field)
	if offset == 0 {
		return
	}
	r := reader{rest: v.old[offset:]}
	var upToLastValue []byte
	// Changes of value and of place alternate. No change of value ends the table, except at the function's entry.
	for place := int64(0); (r.unsigned() != 0 || place == 0) && r.err == nil; place += r.unsigned() {
		upToLastValue = r.since(v.old[offset:])
	}
	table := string(upToLastValue)
	if v.offsets[table] == 0 {
		v.offsets[table] = uint32(len(v.packed))
		v.packed = append(appendUnsigned(append(v.packed, table...), 1<<partBits), 0)
	}
	little.PutUint32(field, v.offsets[table])
}
