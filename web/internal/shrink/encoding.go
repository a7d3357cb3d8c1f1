package shrink

import "encoding/binary"

// reader reads WebAssembly's binary format. After its first failure it has nothing left, and gives zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) require(holds bool) {
	if !holds {
		r.rest, r.err = nil, errUnknownLayout
	}
}

func (r *reader) next(n int64) []byte {
	if r.require(n <= int64(len(r.rest))); r.err != nil {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.next(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) sized() []byte { return r.next(r.unsigned()) }

// since returns the bytes that have been read since start was the unread rest.
func (r *reader) since(start []byte) []byte { return start[:len(start)-len(r.rest)] }

func (r *reader) unsigned() int64 {
	value, size := binary.Uvarint(r.rest)
	if r.require(size > 0 && value < 1<<32); r.err != nil {
		return 0
	}
	r.rest = r.rest[size:]
	return int64(value)
}

func (r *reader) signed() (value int64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		value |= int64(b&0x7f) << shift
		if b&0x80 == 0 {
			return value | -int64(b>>6)<<(shift+7)
		}
	}
}

func appendUnsigned[N int | int64](to []byte, value N) []byte {
	return binary.AppendUvarint(to, uint64(value))
}

func appendSigned(to []byte, value int64) []byte {
	for ; value < -0x40 || value >= 0x40; value >>= 7 {
		to = append(to, byte(value&0x7f)|0x80)
	}
	return append(to, byte(value&0x7f))
}

func appendSized(to, content []byte) []byte {
	return append(appendUnsigned(to, len(content)), content...)
}
