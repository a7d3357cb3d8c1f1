package verdict

import "strings"

// guaranteeLimits lists what keeps a trusted signature or an expected digest from guaranteeing that the files are as
// their author had them.
func (j *judge) guaranteeLimits() []string {
	if !j.Trust.IsAnchored() {
		return nil
	}
	var sentences []string
	for _, r := range j.report.Reservations {
		if r.Allowed > 0 {
			sentences = append(sentences, "An exception was made for "+allowedInWords(r)+", so your key or checksum guarantees nothing there.")
		}
	}
	for _, e := range j.Trust.WeaklyExpected() {
		sentences = append(sentences, "The checksum that you gave for "+e.Of+" uses "+e.Algorithm.Title()+", which is weak: the author could have prepared another version with the same checksum.")
	}
	for _, f := range j.Files {
		if algorithm := j.Trust.Weak[f]; algorithm != "" {
			sentences = append(sentences, f.Path+" uses "+strings.ToUpper(string(algorithm))+", which is weak: the author could have prepared other files with the same checksums.")
		}
		if f.SignsAsText {
			sentences = append(sentences, f.Path+" is a text-mode signature, so it would not show a change to the signed file's line endings.")
		}
	}
	return sentences
}
