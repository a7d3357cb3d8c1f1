package wording

import "regexp"

const (
	trustAKey  = "“Trust a public key”"
	trustOne   = "“Trust this signer”"
	useARoot   = "“Use a trusted root”"
	useAPolicy = "“Use a policy”"

	opaque = "not matched to a file here (opaque)"
)

// phrases pairs each phrase of the core with its replacement. A flag is always matched with the words around it,
// since a message may quote a user's text that contains the flag. If two phrases begin alike, the longer comes first.
var phrases = []string{
	"give it with --key", "choose it with " + trustAKey,
	"give the bare key with --key", "choose the bare key with " + trustAKey,
	"trust it (--key, --identity)", "add it with " + trustAKey + " or " + trustOne,
	"with --repository OWNER/NAME, beside --identity", "as OWNER/NAME in the field Repository of " + trustOne,
	"run assay fetch-root once, or give one with --trusted-root", "choose Sigstore's trusted_root.json with " + useARoot,
	"instance with --trusted-root", "instance with " + useARoot,
	"and assay fetch-root gets the public one", "and Sigstore publishes the public one as trusted_root.json",
	"accept that with --allow absent", "choose “Accept for all files”",

	// The page has no control for these flags, so it names the field of a policy file.
	"say so with --ssh-namespace", "set ssh_namespace in a policy, and choose that with " + useAPolicy,
	"or give --open-archives", "or set open_archives in a policy and choose that with " + useAPolicy,
	"Raise --max-document-bytes", "Raise limits.document_bytes in a policy (" + useAPolicy + ")",
	" (--max-files, --max-unpack-ratio, --max-unpack-bytes)", " (limits.files, limits.unpack_ratio and limits.unpack_bytes in a policy)",
	" (--max-unpack-ratio, --max-unpack-bytes)", " (limits.unpack_ratio and limits.unpack_bytes in a policy)",
	" (--max-files)", " (limits.files in a policy)",
	" (--max-claims)", " (limits.claims in a policy)",
	" (--max-document-bytes)", " (limits.document_bytes in a policy)",
	" (--max-nesting)", " (limits.nesting in a policy)",
	" (--only) matches", " (the policy's field “only”) matches",
	"accounted for with --only", "accounted for in the policy's field “only”",
	" listed only with --all.", " not listed here.",
	"; assay checks lists them", "; the manual lists them",

	// Terms of the report that the page does not explain.
	": opaque → ", ": " + opaque + " → ",
	" → opaque", " → " + opaque,
	": the reservations are ", ": the problems that can be accepted are ",
}

// shellWord matches a word as the core quotes it for a shell.
const shellWord = `('[^']*'(?:\\''[^']*')*|[\w@%+=:,./-]*[\w/])`

var signerFlags = regexp.MustCompile(`say so with --identity ` + shellWord + ` --issuer ` + shellWord + `(?: --repository ` + shellWord + `)?`)
