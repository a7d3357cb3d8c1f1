package envelope

import (
	"math"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

const (
	clockSlack = 5 * time.Minute
	// energySlack leaves room for the CPU's energy, which joules_per_token may include.
	energySlack = 0.25
)

var consistency = &check.Check{
	ID:        "envelope-consistency",
	Severity:  report.Error,
	Integrity: true,
	Title:     "InferenceBench envelopes that contradict themselves",
	Remedy:    "The benchmark runner never writes this. Ask the author how the envelope was made.",
	Doc: `An InferenceBench envelope is the signed record of one benchmark run. Its fingerprint_sha256 must be the checksum of the
listed hardware, and its run_id a UUIDv7 from within five minutes of the timestamp. Percentiles must rise, an average must not
exceed its peak, a rate must lie between 0 and 1, and no more samples can succeed than were taken. This catches numbers that were
altered and signed again with another key.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, e *Envelope) {
		if stated, computed := e.Hardware.Fingerprint, e.Hardware.fingerprint(); stated != computed {
			p.Reportf(file, check.Field(e.Hardware.At.Get("fingerprint_sha256")), "fingerprint_sha256 is %s, but the listed hardware gives %s, so one of them was altered",
				phrase.Short(stated), phrase.Short(computed))
		}
		checkRunID(p, file, e)
		for metric := range e.At.Get("metrics").Children() {
			checkMetric(p, file, e, metric)
		}
	}),
}

func checkRunID(p *check.Pass, file *evidence.File, e *Envelope) {
	at := check.Field(e.At.Get("run_id"))
	id, err := uuid.Parse(e.RunID)
	if err != nil || id.Version() != 7 {
		p.Reportf(file, at, "run_id is %q, which is not the UUIDv7 that the runner makes", phrase.Clip(e.RunID, 40))
		return
	}
	if made := time.Unix(id.Time().UnixTime()); made.Sub(e.Timestamp).Abs() > clockSlack {
		p.Reportf(file, at, "run_id was made at %s, but timestamp is %s, so they are not of one run",
			made.UTC().Format(time.RFC3339), e.Timestamp.UTC().Format(time.RFC3339))
	}
}

// upperBounds gives, for a part of a metric's name, the parts that name the metrics which it cannot exceed.
var upperBounds = []struct {
	part   string
	bounds []string
}{
	{"_p05", []string{"_p50", "_p95", "_p99"}}, {"_p50", []string{"_p90", "_p95", "_p99"}}, {"_p90", []string{"_p95", "_p99"}},
	{"_p95", []string{"_p99"}}, {"_avg", []string{"_peak"}}, {"n_ok", []string{"n_samples"}}, {"req_per_s_passing", []string{"req_per_s_all"}},
}

func checkMetric(p *check.Pass, file *evidence.File, e *Envelope, metric tree.Node) {
	name := metric.Key()
	value, isNumber := metric.Float()
	if !isNumber {
		if metric.Kind() != tree.String && metric.Kind() != tree.Null {
			p.Reportf(file, check.Field(metric), "metrics.%s is neither a number, a string nor null", name)
		}
		return
	}
	if isShare(name) && (value < 0 || value > 1) {
		p.Reportf(file, check.Field(metric), "metrics.%s is %s, and a rate lies between 0 and 1", name, metric.Raw())
	}
	for _, rule := range upperBounds {
		for _, part := range rule.bounds {
			other := strings.Replace(name, rule.part, part, 1)
			// An average of equal readings can come out a hair above them.
			if bound, ok := e.metric(other); ok && other != name && value-bound > math.Abs(bound)/1e9 {
				p.Reportf(file, check.Field(metric), "metrics.%s is %s, above %s at %s, which no run can give", name, metric.Raw(), other, e.At.Get("metrics", other).Raw())
				return
			}
		}
	}
}

// isShare reports whether a metric is a part of a whole. Some "rates" count things per second, and a word error rate can pass 1.
func isShare(name string) bool {
	switch name {
	case "request_rate", "token_rate", "sample_rate", "sampling_rate", "frame_rate", "bit_rate", "word_error_rate":
		return false
	}
	return strings.HasSuffix(name, "_rate") || name == "accuracy" || name == "pass_at_1"
}

var hashInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|-)([0-9a-f]{12})\.json$`) })

var limits = &check.Check{
	ID:       "envelope-limits",
	Severity: report.Warning,
	Title:    "InferenceBench envelopes whose numbers need care",
	Remedy:   "Ask the author about these before you quote the numbers.",
	Doc: `An InferenceBench envelope has no signature, records failed requests or its own warnings, or has a file name with a
content hash that is not its own. Or its energy per token is more than 25% away from its power divided by its throughput. That gap
can be honest, since the energy may include the CPU's.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, e *Envelope) {
		if len(file.Signatures) == 0 {
			p.Reportf(file, check.Line(0), "the envelope has no signature, so anyone could have written or edited it")
		}
		metrics := e.At.Get("metrics")
		if rate, ok := e.metric("ok_rate"); ok && rate == 0 {
			p.Reportf(file, check.Field(metrics.Get("ok_rate")), "metrics.ok_rate is 0: no request succeeded, so this run measured nothing")
		} else if ok && 0 < rate && rate < 1 {
			p.Reportf(file, check.Field(metrics.Get("ok_rate")), "metrics.ok_rate is %.3g: some requests failed, and the figures leave them out", rate)
		}
		for warning := range e.At.Get("warnings").Children() {
			p.Reportf(file, check.Field(warning), "the runner itself warns: %s", phrase.Clip(warning.Text(), 200))
		}
		power, _ := e.metric("power_avg_w")
		throughput, _ := e.metric("throughput_tok_per_s")
		if energy, _ := e.metric("joules_per_token"); power > 0 && throughput > 0 && energy > 0 && math.Abs(energy/(power/throughput)-1) > energySlack {
			p.Reportf(file, check.Field(metrics.Get("joules_per_token")), "metrics.joules_per_token is %.4g, but power_avg_w over throughput_tok_per_s is %.4g, so they do not measure the same",
				energy, power/throughput)
		}
		if m := hashInName().FindStringSubmatch(path.Base(file.Path)); m != nil {
			if hash := contentHash(e.At); !strings.HasPrefix(hash, m[1]) {
				p.Reportf(file, check.Line(0, hash), "the file's name holds %s, but its content hash is %s, so it was named for other content", m[1], phrase.Short(hash))
			}
		}
	}),
}
