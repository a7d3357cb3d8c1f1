package signed

import (
	"cmp"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/trust/forge"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// A certificate holds what Fulcio, Sigstore's authority, says of a signer. The zero value says nothing.
type certificate struct {
	*x509.Certificate
	// fields has the names that Sigstore's tools print.
	fields map[string]string
}

var (
	fulcioArc = asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 57264, 1}
	// fulcioFields names the extensions under that arc by their numbers.
	fulcioFields = map[int]string{
		1: "issuer", 2: "githubWorkflowTrigger", 3: "githubWorkflowSHA", 4: "githubWorkflowName", 5: "githubWorkflowRepository", 6: "githubWorkflowRef",
		8: "issuer", 9: "buildSignerURI", 10: "buildSignerDigest", 11: "runnerEnvironment", 12: "sourceRepositoryURI", 13: "sourceRepositoryDigest",
		14: "sourceRepositoryRef", 15: "sourceRepositoryIdentifier", 16: "sourceRepositoryOwnerURI", 17: "sourceRepositoryOwnerIdentifier",
		18: "buildConfigURI", 19: "buildConfigDigest", 20: "buildTrigger", 21: "runInvocationURI", 22: "sourceRepositoryVisibilityAtSigning",
		23: "deploymentEnvironment", 24: "tokenSubject",
	}
)

// certificateIn reads PEM or DER, and checks nothing.
func certificateIn(data []byte) certificate {
	// DER comes first: a certificate's own text could hold another in PEM, which nothing has checked.
	parsed, err := x509.ParseCertificate(data)
	if block, _ := pem.Decode(data); err != nil && block != nil {
		parsed, err = x509.ParseCertificate(block.Bytes)
	}
	if err != nil {
		return certificate{}
	}
	fields := map[string]string{"certificateIssuer": parsed.Issuer.String()}
	if len(parsed.URIs) > 0 {
		fields["subjectAlternativeName"] = parsed.URIs[0].String()
	} else if len(parsed.EmailAddresses) > 0 {
		fields["subjectAlternativeName"] = parsed.EmailAddresses[0]
	}
	for _, extension := range parsed.Extensions {
		const lastBare = 6 // later ones are strings in DER
		last := len(extension.Id) - 1
		if !extension.Id[:last].Equal(fulcioArc) || fulcioFields[extension.Id[last]] == "" {
			continue
		}
		value := string(extension.Value)
		if extension.Id[last] > lastBare {
			if _, err := asn1.Unmarshal(extension.Value, &value); err != nil {
				continue
			}
		}
		fields[fulcioFields[extension.Id[last]]] = strings.ToValidUTF8(value, "\ufffd")
	}
	return certificate{parsed, fields}
}

func (c certificate) identity() string { return c.fields["subjectAlternativeName"] }
func (c certificate) isFulcios() bool  { return c.fields["issuer"] != "" }

func (c certificate) commit() string {
	return cmp.Or(c.fields["sourceRepositoryDigest"], c.fields["githubWorkflowSHA"])
}

// repository is the URL of the source. Certificates from before 2023 have only GitHub's short name for it.
func (c certificate) repository() string {
	if short := c.fields["githubWorkflowRepository"]; short != "" && c.fields["sourceRepositoryURI"] == "" {
		return "https://" + forge.HostOf(c.identity()) + "/" + short
	}
	return c.fields["sourceRepositoryURI"]
}

// withSource adds the source that the certificate states.
func (c certificate) withSource(s report.Signature) report.Signature {
	s.Repository, s.Commit = c.repository(), c.commit()
	return s
}

// withoutTimestamp adjusts the status of a signature that has no log entry and no timestamp to show when it was made.
func (c certificate) withoutTimestamp(s report.Signature) report.Signature {
	if s.Status != report.UnknownSigner || !c.isFulcios() {
		return s
	}
	return report.Signature{Status: report.Unsupported, Message: "its Sigstore certificate was valid for minutes only, and no log entry or timestamp shows when it was used, " +
		"so it cannot be checked offline; ask for a Sigstore bundle, or check it online with cosign or slsa-verifier"}
}

// judgeSigner says what the policy makes of a signer whose certificate holds under a trusted root.
func (v *Verifier) judgeSigner(signer policy.Identity) report.Signature {
	s := report.Signature{Status: report.UnknownSigner, Signer: signer.String(), SourceChecked: signer.Repository != ""}
	var wanted []string
	isPinned := false
	for _, trusted := range v.policy.Identities {
		switch {
		case trusted.Identity != signer.Identity || trusted.Issuer != signer.Issuer:
		case trusted.Repository == "":
			s.Status = report.Trusted
		case forge.Same(trusted.Repository, signer.Repository):
			s.Status, isPinned = report.Trusted, true
		default:
			wanted = append(wanted, trusted.Repository)
		}
	}
	if s.Status != report.Trusted && len(wanted) > 0 {
		s.Message = "signed by " + s.Signer + ", but for " + cmp.Or(signer.Repository, "no repository") + ", and not for " + strings.Join(wanted, " or ")
		return s
	}
	if s.Status != report.Trusted {
		s.Message = "signed by " + s.Signer + "; if that is the author, say so with " + flagsFor(signer)
		isPinned = slices.ContainsFunc(v.policy.Identities, func(i policy.Identity) bool { return i.Repository != "" })
	}
	home := forge.OfWorkflow(signer.Identity)
	s.RepositoryUnpinned = !isPinned && home != "" && signer.Repository != "" && !forge.Same(home, signer.Repository)
	return s
}

func flagsFor(signer policy.Identity) string {
	flags := "--identity " + shellWord(signer.Identity) + " --issuer " + shellWord(signer.Issuer)
	if signer.Repository != "" {
		flags += " --repository " + shellWord(forge.Short(signer.Repository, signer.Identity))
	}
	return flags
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellWord makes a stranger's text safe to paste: a branch's name may hold $ and ;.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
