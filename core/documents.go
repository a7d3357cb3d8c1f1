package core

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
)

// documents holds what each content says, and keeps the bundle's claims within their limit.
// It decides by their sum, which only grows, so the order of the workers does not matter.
type documents struct {
	mostClaims int

	mu        sync.Mutex
	byContent map[int]*evidence.Document
	claims    int
	// blanks holds the different documents that say next to nothing. Most files share one of them.
	blanks []*evidence.Document
	// empty is shared by the contents that were only hashed.
	empty evidence.Document
}

func newDocuments(mostClaims int) *documents {
	return &documents{mostClaims: mostClaims, byContent: map[int]*evidence.Document{}}
}

// keep takes a content's document once it is complete.
func (d *documents) keep(content int, doc evidence.Document) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	hadMany := d.claims > find.ManyClaims
	d.claims += doc.ClaimCount()
	if err := d.admit(d.claims); err != nil {
		return err
	}
	if hadMany {
		doc = find.DropRepeats(doc)
	}
	d.byContent[content] = d.shared(&doc)
	if !hadMany && d.claims > find.ManyClaims {
		for _, doc := range d.byContent {
			*doc = find.DropRepeats(*doc)
		}
	}
	return nil
}

// shared gives an equal document that is kept already, if this one is blank, or else this one.
func (d *documents) shared(doc *evidence.Document) *evidence.Document {
	const mostBlanks = 16
	if len(doc.Claims) > 0 || doc.Pointer != "" || !check.FoundNothing(doc.Facts) {
		return doc
	}
	for _, blank := range d.blanks {
		if blank.IsJSON == doc.IsJSON && reflect.DeepEqual(blank, doc) {
			return blank
		}
	}
	if len(d.blanks) < mostBlanks {
		d.blanks = append(d.blanks, doc)
	}
	return doc
}

// of gives a content's document, which is empty where the content was not examined.
func (d *documents) of(content int) *evidence.Document {
	if doc := d.byContent[content]; doc != nil {
		return doc
	}
	return &d.empty
}

// keepUnsearched takes the document of a content that was not searched for claims.
func (d *documents) keepUnsearched(content int, doc *evidence.Document) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.byContent[content] = doc
}

// admitFiles counts again by path, since each link to a document states its claims anew, and a bag's manifests are read late.
func (d *documents) admitFiles(files []*evidence.File) error {
	claims := 0
	for _, f := range files {
		claims += f.ClaimCount()
	}
	return d.admit(claims)
}

func (d *documents) admit(claims int) error {
	if claims <= d.mostClaims {
		return nil
	}
	return &Refusal{IsPastLimit: true, Reason: fmt.Sprintf("the bundle has more than %s, which is the limit (--max-claims)", phrase.Count(d.mostClaims, "claim", "claims"))}
}
