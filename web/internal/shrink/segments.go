package shrink

// joinSegments makes one segment of a module's data, which fills the memory from address 0. Go's linker leaves out
// runs of zeros by cutting the data into up to 100,000 segments, whose addresses compress far worse than the zeros.
func joinSegments(module sections) error {
	r := reader{rest: module[dataSection]}
	var memory []byte
	for left := r.unsigned(); left > 0 && r.err == nil; left-- {
		address, data := int(r.segmentStart()), r.sized()
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	module[dataSection] = appendSized([]byte{1, 0, i32Const, 0, end}, memory)
	return r.err
}

// segmentStart reads where a segment of data or of the table is put.
func (r *reader) segmentStart() int64 {
	flags, opcode := r.byte(), r.byte()
	r.require(flags == 0 && opcode == i32Const)
	start := r.signed()
	r.require(r.byte() == end && start >= 0 && start < 1<<31)
	return max(0, start)
}
