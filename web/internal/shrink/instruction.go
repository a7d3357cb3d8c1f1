package shrink

const (
	unreachable  = 0x00
	nop          = 0x01
	block        = 0x02
	loop         = 0x03
	ifThen       = 0x04
	orElse       = 0x05
	end          = 0x0b
	br           = 0x0c
	brIf         = 0x0d
	brTable      = 0x0e
	ret          = 0x0f
	call         = 0x10
	callIndirect = 0x11
	drop         = 0x1a
	choose       = 0x1b
	localGet     = 0x20
	localSet     = 0x21
	localTee     = 0x22
	globalGet    = 0x23
	globalSet    = 0x24
	firstLoad    = 0x28
	lastLoad     = 0x35
	i64Store     = 0x37
	lastStore    = 0x3e
	memoryGrow   = 0x40
	i32Const     = 0x41
	i64Const     = 0x42
	f32Const     = 0x43
	f64Const     = 0x44
	i32Eqz       = 0x45
	i64Eqz       = 0x50
	i32Add       = 0x6a
	i64Add       = 0x7c
	i32Wrap      = 0xa7
	i64Extend    = 0xad
	lastNumeric  = 0xc4
	prefixed     = 0xfc

	// These follow the prefix.
	lastTruncation = 7
	memoryCopy     = 10
	memoryFill     = 11

	noResult = "\x40"
)

type instruction struct {
	op byte
	// kept has the operands that are never edited, as they are encoded.
	kept string
	// n is the constant, index, depth or offset that follows them, if any.
	n int64
}

func (i instruction) opens() bool { return i.op >= block && i.op <= ifThen }

func (i instruction) isConst() bool { return i.op == i32Const || i.op == i64Const }

func (i instruction) isLocal() bool { return i.op >= localGet && i.op <= localTee }

func (i instruction) isLoad() bool { return i.op >= firstLoad && i.op <= lastLoad }

func (i instruction) hasUnsigned() bool {
	return i.op == br || i.op == brIf || i.op == call || i.op >= localGet && i.op <= globalSet || i.op >= firstLoad && i.op <= lastStore
}

// instruction reads one of the instructions that Go emits, and refuses any other.
func (r *reader) instruction() instruction {
	i := instruction{op: r.byte()}
	start := r.rest
	switch op := i.op; {
	case i.opens(), op >= firstLoad && op <= memoryGrow:
		r.require(r.byte() < 0x80)
	case op == brTable:
		r.depths()
	case op == callIndirect:
		r.unsigned()
		r.unsigned()
	case op == f32Const:
		r.next(4)
	case op == f64Const:
		r.next(8)
	case op == prefixed:
		r.prefixedOperands()
	default:
		r.require(op <= nop || op == orElse || op >= end && op <= call || op == drop || op == choose ||
			op >= localGet && op <= globalSet || op >= i32Const && op <= lastNumeric)
	}
	i.kept = string(r.since(start))
	if i.isConst() {
		i.n = r.signed()
	} else if i.hasUnsigned() {
		i.n = r.unsigned()
	}
	return i
}

func (r *reader) prefixedOperands() {
	switch op := r.unsigned(); op {
	case memoryCopy:
		r.next(2)
	case memoryFill:
		r.next(1)
	default:
		r.require(op <= lastTruncation)
	}
}

// depths reads the targets of a br_table, with its default last.
func (r *reader) depths() (depths []int64) {
	for left := r.unsigned(); left >= 0 && r.err == nil; left-- {
		depths = append(depths, r.unsigned())
	}
	return depths
}

func (i instruction) appendTo(to []byte) []byte {
	to = append(append(to, i.op), i.kept...)
	if i.isConst() {
		return appendSigned(to, i.n)
	}
	if i.hasUnsigned() {
		return appendUnsigned(to, i.n)
	}
	return to
}

func startsWith(code []instruction, ops ...byte) bool {
	for at, op := range ops {
		if at == len(code) || code[at].op != op {
			return false
		}
	}
	return true
}
