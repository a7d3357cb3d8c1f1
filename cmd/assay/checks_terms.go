package main

import (
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/policy"
)

// terms has the names that a report shows and that are not the IDs of checks. Each meaning follows "It means that".
var terms = []struct {
	kind, page string
	meanings   map[string]string
}{
	{"a reservation", "verdicts.md", map[string]string{
		"absent":           "a checksum is for a file that is not here",
		"namesake-differs": "the file that a checksum names is not here, and one of the same name in another folder has other content",
		"redacted":         "the publisher says that a file is an edited copy of the one that was hashed",
		"line-endings":     "a file matches its checksum only with other line endings",
		"final-newline":    "a file matches its checksum only once its final newline is added or removed",
		"bom":              "a file matches its checksum only once a byte order mark is added or removed",
		"json-formatting":  "a file matches its checksum only once its JSON is laid out differently",
		"compressed":       "a file was compressed or decompressed after it was hashed",
		"renamed":          "a file matches a checksum that is listed under another name",
		"appended":         "only the start of a file matches its checksum, because more was written to it later",
		"lfs-pointer":      "a Git LFS pointer is here in place of the file that was hashed",
		"uncovered":        "no checksum or signature vouches for a file",
		"unread":           "a document, a line of a checksum list or a signature could not be examined",
		"unknown-signer":   "a signature is valid, but you have not trusted its signer",
		"unsigned":         "a signature is required, and none that you trust covers a file",
		"unpinned":         "you gave the checksum of a list, and that list does not cover a file",
		"link":             "nothing confirms where a symbolic link leads",
		"inside":           "the content of an archive among the files fails verification or cannot be read",
	}},
	{"a verdict", "verdicts.md", map[string]string{
		"pass":      "every file is accounted for, apart from the exceptions that you allowed",
		"qualified": "nothing fails, but something could not be confirmed",
		"unproven":  "no checksum or signature confirms any file",
		"fail":      "a file has changed, a signature is invalid, a check found an error, or a requirement is not met",
	}},
	{"a kind of failure", "verdicts.md", map[string]string{
		"requirement": "the files lack something that you demanded, for example with --expect, --key or --require",
	}},
	{"the status of a checksum", "verdicts.md", map[string]string{
		"match":     "the file has the stated checksum",
		"changed":   "the file is here and does not have the stated checksum, so the verification fails",
		"explained": "the file differs from what was hashed in a way that assay reproduced, such as in its line endings",
		"opaque":    "the checksum could not be matched to a file here. It may be that of a container image or a prompt, and it does not affect the verdict",
	}},
	{"the status of a file", "verdicts.md", map[string]string{
		"covered": "a checksum or a signature vouches for the file",
		"root":    "the file vouches for others while nothing vouches for it, as with an unsigned checksum list",
	}},
	{"the status of a signature", "trust.md", map[string]string{
		"trusted":     "the signature is valid, and you trust its signer",
		"invalid":     "the signature is malformed or does not match what it signs, so the verification fails",
		"unsupported": "assay could not check the signature, for example because you gave no key that fits it",
	}},
	{"the status of a reported number", "figures.md", map[string]string{
		"traced":     "the number agrees with the data",
		"differs":    "the data has another value for the number",
		"consistent": "the number follows from other reported numbers, which could not be compared with data",
		"untraced":   "the number could not be compared with any data. It may still be right",
		"exempt":     "the author excluded the number with a comment",
	}},
}

// noSuchCheck explains a name that is one of the terms, since a report shows many of them as it does a check's ID.
func noSuchCheck(name string) error {
	for _, t := range terms {
		meaning, found := t.meanings[name]
		if !found {
			continue
		}
		if slices.Contains(policy.Reservations(), name) {
			meaning += ". To accept that, pass --allow " + name + " to assay verify"
		}
		return fmt.Errorf("%s is not a check but %s. It means that %s. The manual has more in docs/%s", name, t.kind, meaning, t.page)
	}
	return fmt.Errorf("there is no check %q; assay checks lists them", name)
}
