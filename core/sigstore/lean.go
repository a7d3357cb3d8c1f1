//go:build js && !sigstore

package sigstore

// Verify cannot decide anything in this build.
func Verify(Question) Answer { return Answer{Undecided: "this build of assay is without Sigstore"} }
