package intoto

import "crypto"

// SealType names the stored format of a seal, as its statement's predicate type.
const SealType = "https://github.com/assay-verify/assay/seal/v1"

// SealEnding is added to the list's name to make the name of its signature file.
const SealEnding = ".intoto.jsonl"

// SignSeal signs a checksum list. The statement carries the public key, in PEM, so that a
// reviewer who does not have it can still tell a whole seal from a broken one.
func SignSeal(key crypto.Signer, publicKey string, list Subject) ([]byte, error) {
	return Sign(key, []Subject{list}, SealType, map[string]string{"public_key": publicKey})
}
