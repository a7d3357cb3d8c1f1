package incident

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

var consistency = &check.Check{
	ID:        "incident-consistency",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Incident records that contradict their evidence",
	Remedy:    "Ask the author whether the record and its files are of the same incident.",
	Doc: `An incident correlation links a failed trial to its logs. Its native_trial must be among its evidence files. If those
files are here, the trial's failure classes must be the native_classification, the prompt of the trial's contender must have the
scheduler's fresh_prompt_tokens, and the kernel log must contain the Xid (NVIDIA's error code) of the kernel_classification.`,
	Wants: func(bundle *evidence.Bundle) []*evidence.File {
		var logs []*evidence.File
		for file, c := range evidence.With[Correlation](bundle) {
			logs = append(logs, c.kernelLogs(bundle, file)...)
		}
		return logs
	},
	Run: typed.Each(func(p *check.Pass, file *evidence.File, c *Correlation) {
		if !slices.ContainsFunc(c.Evidence, func(e Evidence) bool { return path.Clean(e.Path) == path.Clean(c.NativeTrial) }) {
			p.Reportf(file, check.Field(c.At.Get("native_trial")), "native_trial is %q, which is not among the evidence, so no checksum covers the trial", c.NativeTrial)
		}
		if trial := evidence.Fact[Trial](p.Named(file, c.NativeTrial)); trial != nil {
			c.checkTrial(p, file, trial)
		}
		c.checkXids(p, file)
	}),
}

func (c *Correlation) checkTrial(p *check.Pass, file *evidence.File, trial *Trial) {
	stated, at := asSet(c.NativeClassification), check.Field(c.At.Get("native_classification"))
	ofARound := slices.ContainsFunc(trial.Rounds, func(r Round) bool { return len(stated) > 0 && slices.Equal(asSet(r.FailureClasses), stated) })
	if at.Line > 0 && !ofARound && !slices.Equal(trial.failureClasses(), stated) {
		p.Reportf(file, at, "native_classification is %q, but the failure_classes of %s are %q", stated, c.NativeTrial, trial.failureClasses())
	}
	var prompts []int
	for _, round := range trial.Rounds {
		if round.Contender.PromptTokens != nil {
			prompts = append(prompts, *round.Contender.PromptTokens)
		}
	}
	if fresh := c.Scheduler.FreshPromptTokens; fresh != nil && len(prompts) > 0 && !slices.Contains(prompts, *fresh) {
		p.Reportf(file, check.Field(c.At.Get("scheduler", "fresh_prompt_tokens")), "scheduler.fresh_prompt_tokens is %d, but the contender's prompt in %s has %d tokens, so it is another request",
			*fresh, c.NativeTrial, prompts[len(prompts)-1])
	}
}

// xidPattern fits "Xid 31" and the kernel's "Xid (PCI:0000:01:00): 31".
var xidPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bXid(?: \([^)]*\))?[ :=]+(\d+)`) })

func xidsIn(text string) []string {
	var xids []string
	for _, m := range xidPattern().FindAllStringSubmatch(text, -1) {
		xids = append(xids, m[1])
	}
	return asSet(xids)
}

// kernelLogs gives none unless all are here, since the missing one could hold the Xid.
func (c *Correlation) kernelLogs(bundle *evidence.Bundle, file *evidence.File) []*evidence.File {
	var logs []*evidence.File
	for _, e := range c.Evidence {
		if name := path.Base(e.Path); strings.Contains(name, "kern") || strings.Contains(name, "dmesg") {
			logs = append(logs, bundle.Named(file, e.Path))
		}
	}
	if slices.Contains(logs, nil) {
		return nil
	}
	return logs
}

func (c *Correlation) checkXids(p *check.Pass, file *evidence.File) {
	logs := c.kernelLogs(p.Bundle, file)
	var logged []string
	for _, log := range logs {
		if p.Source(log) == nil || log.Pointer != "" {
			return
		}
		logged = append(logged, xidsIn(p.Source(log).Text)...)
	}
	for _, xid := range xidsIn(c.KernelClassification) {
		if len(logs) > 0 && !slices.Contains(logged, xid) {
			p.Reportf(file, check.Field(c.At.Get("kernel_classification")), "kernel_classification names Xid %s, but %s has %s", xid, file.RelPath(logs[0]),
				cmp.Or(phrase.List(logged, 3), "none"))
		}
	}
}

var limits = &check.Check{
	ID:       "incident-limits",
	Severity: report.Warning,
	Title:    "What an incident record does not show",
	Remedy:   "Keep these limits in mind, and ask the author for the control run with its checksum.",
	Doc: `An incident correlation says in cause_limit what it does not prove, names a trial that cannot be compared with it, or
names a control run that no checksum in the bundle covers.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, c *Correlation) {
		if c.CauseLimit != "" {
			p.Reportf(file, check.Field(c.At.Get("cause_limit")), "cause_limit says that the cause is not proven: “%s”", phrase.Clip(c.CauseLimit, 240))
		}
		if trial := p.Named(file, c.NativeTrial); trial != nil && evidence.Fact[Trial](trial) == nil {
			p.Reportf(file, check.Field(c.At.Get("native_trial")), "native_trial is %s, which is no stability trial that assay knows, so the two were not compared", c.NativeTrial)
		}
		name := c.controlFile()
		if name != "" && !slices.ContainsFunc(c.Evidence, func(e Evidence) bool { return e.Path == name }) && !p.HasDigest(p.Find(file, name)) {
			p.Reportf(file, check.Field(c.At.Get("control")), "control names %s without a checksum, so the control run cannot be confirmed", name)
		}
	}),
}

var receiptConsistency = &check.Check{
	ID:        "receipt-consistency",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Sanitization receipts that contradict themselves",
	Remedy:    "Ask the author what was changed in that file before it was published.",
	Doc: `A sanitization receipt records a file's checksum before and after private details were removed. Its field "changed" must
be true exactly when the two differ. Otherwise a receipt could hide that a file was edited.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, receipts *Receipts) {
		for _, r := range receipts.Files {
			if r.Changed != nil && *r.Changed != r.differs() {
				relation := "are the same"
				if r.differs() {
					relation = "differ"
				}
				p.Reportf(file, check.Field(r.At.Get("changed")), "changed is %t for %s, but its private and public digests %s", *r.Changed, r.Path, relation)
			}
		}
	}),
}
