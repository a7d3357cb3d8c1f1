package render

import (
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// A topic is the title and the remedy of one kind of problem. The title follows a count, so it has a singular and a plural.
type topic struct {
	one, many string
	remedy    string
}

// topics has the problems that no check reports, by their ID.
var topics = map[string]topic{
	string(report.Changed): {"file has changed", "files have changed",
		"Ask the author for the original files, or what was edited and why."},
	string(report.Invalid): {"signature is invalid", "signatures are invalid",
		"The file or its signature changed after it was signed. Get both again from the author."},
	verdict.Requirement: {"requirement is not met", "requirements are not met",
		"Check that these are the right files, and that you gave the right checksum, key or policy."},
	policy.Unread: {"file could not be examined in full", "files could not be examined in full",
		"That part was not checked. Fix the cause given above, or check it yourself."},
	policy.UnknownSigner: {"file is signed, but not by anyone you trust", "files are signed, but not by anyone you trust",
		"Get the author's public key or identity from somewhere other than these files, and trust it (--key, --identity)."},
	policy.Unsigned: {"file is not covered by a trusted signature", "files are not covered by a trusted signature",
		"Such a file may have been added or altered after signing. If it is no part of the evidence, such as a key, leave it out. Otherwise ask the author to sign a list that names it."},
	policy.Unpinned: {"file is not covered by the checksum that you gave", "files are not covered by the checksum that you gave",
		"You gave the checksum of a list that does not name these paths. Ask the author for a list of every file, or for the checksum of the whole bundle."},
	policy.Link: {"symbolic link could not be confirmed", "symbolic links could not be confirmed",
		"A link can be pointed at another file unnoticed. Look at where each leads, or ask the author to run assay seal again, which records links."},
	policy.Inside: {"archive has content that fails verification", "archives have content that fails verification",
		"Verify the archive by itself to see every problem in it."},
	string(report.Appended): {"file has grown since it was hashed", "files have grown since they were hashed",
		"Read what was added, and ask the author for a new checksum."},
	string(report.NamesakeDiffers): {"file does not match a checksum that may be meant for it", "files do not match checksums that may be meant for them",
		"Ask the author whether these are the files that were hashed."},
	string(report.Absent): {"file has a checksum but is missing", "files have a checksum but are missing",
		"Add the missing files, or ask the author for them. If you downloaded only some of a list's files, accept that with --allow absent."},
	string(report.Redacted): {"file was redacted before it was published", "files were redacted before they were published",
		"This is the publisher's word, and cannot be checked without the originals. Ask what was removed."},
	string(report.LFSPointer): {"file is only a Git LFS pointer", "files are only Git LFS pointers",
		"Run git lfs pull, and verify again."},
	string(report.Renamed): {"file is here under another name", "files are here under other names",
		"The content matches. Rename each file to the name that its checksum gives, and verify again. If the new name is intended, check that it does not mislead."},
	string(report.Compressed): {"file was compressed after it was hashed", "files were compressed after they were hashed",
		"The content is the same. Decompress to get an exact match."},
	string(report.LineEndings): {"file differs only in line endings", "files differ only in line endings",
		"Mark such files -text in .gitattributes, so that git leaves them alone."},
	string(report.FinalNewline): {"file differs only in its final newline", "files differ only in their final newline",
		"Editors and commit hooks often cause this. Compute checksums last, just before publishing."},
	string(report.BOM): {"file differs only in a byte order mark", "files differ only in a byte order mark",
		"Editors often cause this. Compute checksums last, just before publishing."},
	string(report.JSONFormatting): {"file differs only in JSON formatting", "files differ only in JSON formatting",
		"The data is the same. Compute checksums after formatting."},
	policy.Uncovered: {"file is not covered by any checksum or signature", "files are not covered by any checksum or signature",
		"An edit would go unnoticed. Ask the author for checksums of all files, which assay seal writes."},
}

// unlistedRemedy replaces the remedy for uncovered files where there are checksums already, but not of those files.
const unlistedRemedy = "No checksum here is for such a file, so adding or editing it would go unnoticed. Ask the author for a list that names it."
