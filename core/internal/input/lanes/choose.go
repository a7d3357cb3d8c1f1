package lanes

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"sync"
)

// Off is the name for using no kernel.
const Off = "off"

// Choose returns the kernel of a name, or nil for [Off].
func Choose(name string) (*Kernel, error) {
	for _, k := range kernels {
		switch {
		case !k.canRun:
		case name == k.name && isSound()[k]:
			return k, nil
		case name == k.name:
			return nil, fmt.Errorf("the %s lanes give a wrong SHA-256 on this processor; choose %s", name, Off)
		}
	}
	if name == Off {
		return nil, nil
	}
	return nil, fmt.Errorf("this processor has no hashing lanes called %q; set ASSAY_LANES (in Go, Options.Lanes) to one of: %s", name, strings.Join(Names(), ", "))
}

// Names returns what can be chosen on this processor.
func Names() []string {
	names := []string{Off}
	for _, k := range kernels {
		if k.canRun {
			names = append(names, k.name)
		}
	}
	return names
}

var isSound = sync.OnceValue(func() map[*Kernel]bool {
	sound := map[*Kernel]bool{}
	for _, k := range kernels {
		sound[k] = k.canRun && k.givesKnownAnswers()
	}
	return sound
})

// givesKnownAnswers is a self-test. It hashes a different message in each lane and one more alone, and compares the
// digests with the standard library's.
func (k *Kernel) givesKnownAnswers() bool {
	states, known := make([]State, k.Lanes+1), make([][sha256.Size]byte, k.Lanes+1)
	// In a second call, each lane also starts from another state.
	var starts, ends []Piece
	for i := range states {
		message := make([]byte, 2*BlockSize+i)
		for at := range message {
			message[at] = byte(7*at + 31*i)
		}
		states[i], known[i] = Start(), sha256.Sum256(message)
		message = states[i].Pad(message)
		starts, ends = append(starts, Piece{&states[i], message[:BlockSize]}), append(ends, Piece{&states[i], message[BlockSize:]})
	}
	k.Hash(starts)
	k.Hash(ends)
	for i := range states {
		if states[i].Hex() != hex.EncodeToString(known[i][:]) {
			return false
		}
	}
	return true
}
