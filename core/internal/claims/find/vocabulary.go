package find

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

var (
	// digestWords say that a value is a digest, but not what was hashed.
	digestWords = words.SetOf(`hash hashes digest digests checksum checksums sum sums hex hexdigest integrity
		sha shasum sha2 sha1 sha224 sha256 sha384 sha512 md5 sha1sum sha256sum sha512sum md5sum sha256s sha256sums
		224 256 384 512 blake2 blake2b blake2s blake3 b3 b2 b3sum b2sum sha3 filehash oid`)
	// wrapperWords name an object that only holds more about the record around it.
	wrapperWords = words.SetOf(`metadata meta lfs info attributes properties stat`)
	// selfWords qualify a digest and still mean the bytes of the record's own file.
	selfWords = words.SetOf(`file files artifact artifacts artefact content contents expected actual observed current final
		public published sanitized sanitised redacted scrubbed committed retained recorded computed stored value`)
	// contentWords are what a record's own file may be called: "log_sha256" beside "path".
	contentWords = words.SetOf(`of output raw log result results report audio video image picture trace blob body object bytes`)
	// privateWords and publicWords mark the two ends of a sanitization receipt. Those in
	// sanitizingWords do so unmistakably.
	privateWords    = words.SetOf(`private unsanitized unsanitised unredacted unscrubbed original raw source pre before`)
	publicWords     = words.SetOf(`public published sanitized sanitised redacted scrubbed`)
	sanitizingWords = words.SetOf(`private unsanitized unsanitised unredacted unscrubbed public published sanitized sanitised redacted scrubbed`)
	// placeWords make up a key that states the folder which names are relative to.
	placeWords = words.SetOf(`base root dir directory folder basedir`)
	// placeQualifiers may stand beside them.
	placeQualifiers = words.SetOf(`path paths relative artifact artifacts evidence output results files bundle`)
)

// The keys, their words joined, that give a record's file name, best first, and its size.
var (
	pathKeys = []string{"path", "relativepath", "relpath", "filepath", "file", "filename", "rfilename", "localpath", "artifactpath"}
	nameKeys = append(slices.Clip(pathKeys), "artifact", "location", "name")
	sizeKeys = []string{"bytes", "sizebytes", "bytesize", "bytecount", "nbytes", "numbytes", "filesize", "sizeinbytes", "contentlength", "size", "length"}
	// elsewhereKeys say that the record is about a file that lives somewhere else.
	elsewhereKeys = []string{"repository", "repo", "repoid", "url", "urls", "uri", "downloadurl", "sourceurl", "sourcerepository", "revision", "resolved"}
	// partKeys declare that only some of the file was hashed.
	partKeys = []string{"offset", "byteoffset", "range", "byterange", "subset"}
	// commitKeys say which commit a digest is from, so the file here may be a later version.
	commitKeys = []string{"commit", "gitcommit", "gitsha", "gitrevision", "githead", "sourcecommit", "sourcerevision", "rev"}
)

// Values of [claim.Claim.Demotion]: things other than a file of this bundle that a digest can be of.
const (
	ofPart  = "a part of a file"
	ofImage = "an image"
)

var demotions = []struct {
	terms words.Set
	of    string
}{
	{words.SetOf(`private unsanitized unsanitised unredacted unscrubbed`), claim.PrivateOriginal},
	{words.SetOf(`container containers docker oci layers`), "a container, or a file in one"},
	{words.SetOf(`fingerprint fingerprints`), "a fingerprint"},
	{words.SetOf(`previous previously prior earlier former formerly old before original originals superseded history historical`), claim.Earlier},
	{words.SetOf(`upstream external`), claim.Elsewhere},
	{words.SetOf(`subset partial excerpt slice`), ofPart},
	{words.SetOf(`decoded decompressed uncompressed unpacked canonical canonicalized canonicalised normalized normalised`), "converted content"},
	{words.SetOf(`image images`), ofImage},
}

// demotionIn gives the demotion that the words of a key or a sentence imply, or "".
func demotionIn(terms []string) string {
	for _, d := range demotions {
		if d.terms.HasAny(terms) {
			return d.of
		}
	}
	return ""
}

// unlessPicture drops the demotion "an image" (a container image) if the name is that of a picture file.
func unlessPicture(demotion, name string) string {
	if demotion == ofImage && hasExtension(name) {
		return ""
	}
	return demotion
}

// listsDependencies reports whether a file is one that pins what a project downloads.
func listsDependencies(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return slices.Contains([]string{"poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock", "Cargo.lock", "Gemfile.lock", "composer.lock", "yarn.lock", "pixi.lock"}, name) ||
		slices.Contains([]string{"package-lock", "pnpm-lock", "conda-lock", "pylock", "Dockerfile", "Containerfile", "WORKSPACE"}, stem) ||
		strings.HasPrefix(name, "requirements") && path.Ext(name) == ".txt"
}
