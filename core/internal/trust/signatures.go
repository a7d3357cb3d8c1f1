package trust

import (
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/report"
)

// fromSignatures starts a chain at each trusted signature.
func (c *chains) fromSignatures() {
	signed := slices.DeleteFunc(slices.Clone(c.files), func(f *evidence.File) bool { return signersOf(f) == "" })
	slices.SortStableFunc(signed, shallowestFirst)
	for _, f := range signed {
		c.fromSeal(f)
	}
	var subjects, listed []*evidence.File
	seen, firsts := map[string]bool{}, map[string]*evidence.File{}
	for _, f := range signed {
		if list := c.sealAround(f); list != nil {
			c.addCosignature(f, list, seen)
			continue
		}
		if len(f.Signings) > 0 {
			subjects = append(subjects, c.fromDetached(f, firsts)...)
			continue
		}
		added, identity := c.fromSignature(f), signersOf(f)+f.Signed
		// A signature does not vouch for a copy of itself that is added to the bundle.
		if seen[identity] && len(added) == 0 {
			continue
		}
		seen[identity] = seen[identity] || len(added) > 0
		// A document that is signed as a whole is itself the manifest, so its files are one step from the anchor. A signed
		// record is separate from its subjects, which the anchor covers directly.
		if c.before[f] = f; f.NeedsSignature {
			c.add(f, f)
			listed = append(listed, added...)
		} else {
			subjects = append(subjects, added...)
		}
		c.recordBase(f, added)
	}
	c.extend(subjects, listed)
}

// signersOf names the trusted signers of a file, or is empty.
func signersOf(f *evidence.File) (signers string) {
	for _, s := range f.Signatures {
		if s.Status == report.Trusted {
			signers += s.Signer + "\n"
		}
	}
	return signers
}

// fromSignature adds the files that a signature names, and gives those that are new.
func (c *chains) fromSignature(f *evidence.File) []*evidence.File {
	rulings := c.ruleByName(f, c.baseOf(f))
	for i, stated := range f.Claims {
		if !f.NeedsSignature && !stated.Attested {
			rulings[i] = evidence.Ruling{}
		}
	}
	c.findSubjects(f, rulings)
	return c.follow(f, rulings)
}

// recordBase records what a signature's names are relative to. A subject that was found by its digest counts as its
// own anchor.
func (c *chains) recordBase(f *evidence.File, added []*evidence.File) {
	byDigest := map[*evidence.File]bool{}
	for _, r := range c.trust.Rulings[f] {
		byDigest[r.Target] = r.Force == evidence.ByDigest
	}
	named := slices.DeleteFunc(slices.Clone(added), func(subject *evidence.File) bool { return byDigest[subject] })
	for _, subject := range added {
		if byDigest[subject] {
			c.anchorBases = append(c.anchorBases, subject)
		}
	}
	if len(named) > 0 || len(added) == 0 {
		c.anchorBases = append(c.anchorBases, f)
	}
}

// listSealedBy gives the list beside a file that a trusted seal in that file is for, or nil.
func (c *chains) listSealedBy(f *evidence.File) (list *evidence.File, rulings []evidence.Ruling) {
	rulings = make([]evidence.Ruling, len(f.Claims))
	for i, stated := range f.Claims {
		if named := c.byPath()[path.Join(f.Folder(), stated.Exact)]; stated.Seals && stated.Attested && named != nil && named.SHA256 == stated.Digest {
			list, rulings[i] = named, evidence.Ruling{Target: named, Force: evidence.ByName}
		}
	}
	return list, rulings
}

// fromSeal follows a seal's list, and marks its folder as sealed. The list names every file, so no other chain may
// add a file in that folder.
func (c *chains) fromSeal(f *evidence.File) {
	list, rulings := c.listSealedBy(f)
	if list == nil || c.sealAround(list) != nil {
		return
	}
	c.follow(f, rulings)
	c.seals[list.Folder()], c.trust.Followed[list], c.anchorBases = list, true, append(c.anchorBases, list)
	c.follow(list, c.ruleByName(list, list.Folder()))
}

// addCosignature adds a signature of a seal's list to the chain. The list cannot name its own signatures, so they
// are accepted here: the seal's own, under its usual name, and one for each further signer.
func (c *chains) addCosignature(f, list *evidence.File, seen map[string]bool) {
	own, identity := c.byPath()[list.Path+intoto.SealEnding], list.Path+signersOf(f)
	if sealed, _ := c.listSealedBy(f); sealed != list && c.signedBy(f) != list || own == nil {
		return
	}
	if f == own || signersOf(f) != signersOf(own) && !seen[identity] {
		c.before[f], seen[identity] = f, true
	}
}
