package hardware

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

var consistency = &check.Check{
	ID:        "sampling-consistency",
	Severity:  report.Error,
	Integrity: true,
	Title:     "GPU memory records that contradict themselves",
	Remedy:    "Ask the author for the raw samples.",
	Doc: `A context hardware sampling records free GPU memory at each context size. Its reserve_pass must be true exactly when the
least free memory is at least the reserve. Its segments must be in order and not overlap, and none may have more samples than fit
its duration. If the file named by source_artifact is here, the token counts must agree with it.`,
	Wants: func(bundle *evidence.Bundle) []*evidence.File {
		var sources []*evidence.File
		for file, s := range evidence.With[Sampling](bundle) {
			sources = append(sources, bundle.Find(file, s.SourceArtifact))
		}
		return sources
	},
	Run: typed.Each(func(p *check.Pass, file *evidence.File, s *Sampling) {
		for i, segment := range s.Segments {
			s.checkSegment(p, file, segment)
			if i == 0 {
				continue
			}
			if previous := s.Segments[i-1]; segment.Number <= previous.Number {
				p.Reportf(file, check.Field(segment.At.Get("segment")), "segment is %d after %d, so the segments are out of order", segment.Number, previous.Number)
			} else if segment.First.Before(previous.Last) {
				p.Reportf(file, check.Field(segment.At.Get("first_sample")), "first_sample is %s, before segment %d ends, so their samples cannot be told apart",
					segment.At.Get("first_sample").Text(), previous.Number)
			}
		}
		if source := p.Source(p.Find(file, s.SourceArtifact)); source != nil && source.Root.Get("context", "targets").Exists() {
			s.checkSource(p, file, slices.Collect(source.Root.Get("context", "targets").Children()))
		}
	}),
}

func (s *Sampling) checkSegment(p *check.Pass, file *evidence.File, segment Segment) {
	span := segment.Last.Sub(segment.First)
	if most := math.Floor(float64(span)/float64(time.Millisecond)/s.Interval) + 1; span < 0 {
		p.Reportf(file, check.Field(segment.At.Get("last_sample")), "last_sample is %s, before the first", segment.At.Get("last_sample").Text())
	} else if float64(segment.Samples) > most {
		p.Reportf(file, check.Field(segment.At.Get("samples")), "samples is %d, but only %.0f fit into %.1f seconds at one every %s ms",
			segment.Samples, most, span.Seconds(), plainly(s.Interval))
	}
	for _, gpu := range segment.GPUs {
		if gpu.ReservePass != (gpu.MinFree >= s.Reserve) {
			p.Reportf(file, check.Field(gpu.At.Get("reserve_pass")), "reserve_pass is %t for %s, but min_free_mib is %s and the reserve is %s",
				gpu.ReservePass, gpu.Role, plainly(gpu.MinFree), plainly(s.Reserve))
		}
	}
}

func (s *Sampling) checkSource(p *check.Pass, file *evidence.File, targets []tree.Node) {
	if ran := slices.DeleteFunc(slices.Clone(targets), func(t tree.Node) bool { return t.Get("prompt_tokens").Kind() != tree.Number }); len(ran) > len(s.Segments) {
		p.Reportf(file, check.Field(s.At.Get("segments")), "segments has %d, but %s ran %d requests, so some readings are left out", len(s.Segments), s.SourceArtifact, len(ran))
	}
	for i, segment := range s.Segments {
		isIt := func(target tree.Node) bool {
			tokens, _ := target.Get("target_tokens").Float()
			return tokens == float64(segment.Target)
		}
		// Where a size was run twice, the places tell which run is meant.
		if i >= len(targets) || !isIt(targets[i]) {
			i = slices.IndexFunc(targets, isIt)
		}
		if i < 0 {
			p.Reportf(file, check.Field(segment.At.Get("target_tokens")), "target_tokens is %d, but %s has no such target", segment.Target, s.SourceArtifact)
			continue
		}
		for own, theirs := range map[string]string{"attempted_context_tokens": "attempted_context_tokens", "actual_prompt_tokens": "prompt_tokens"} {
			stated, isStated := segment.At.Get(own).Float()
			if recorded, ok := targets[i].Get(theirs).Float(); ok && isStated && recorded != stated {
				p.Reportf(file, check.Field(segment.At.Get(own)), "%s is %s, but %s has %s, so it is of another request",
					own, plainly(stated), phrase.Place(s.SourceArtifact, targets[i].Get(theirs).Line()), plainly(recorded))
			}
		}
	}
}

var reservePolicy = &check.Check{
	ID:       "reserve-policy",
	Severity: report.Warning,
	Title:    "GPU memory below the reserve",
	Remedy:   "This shows that the requests work, but not that the setup is ready to be promoted to production.",
	Doc: `A context hardware sampling records that a GPU had less free memory than the reserve that its own policy requires. The
record itself is consistent. Reported once for each file.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, s *Sampling) {
		if short, all := s.shortfall(); len(short) > 0 {
			least := slices.MinFunc(short, func(a, b GPU) int { return cmp.Compare(a.MinFree, b.MinFree) })
			p.Reportf(file, check.Field(least.At.Get("min_free_mib")), "min_free_mib is %s against a reserve of %s, and %d of %d readings fall short, so the run works but misses its own memory target",
				plainly(least.MinFree), plainly(s.Reserve), len(short), all)
		}
	}),
}

var unvouchedSource = &check.Check{
	ID:       "sampling-source",
	Severity: report.Warning,
	Title:    "GPU memory records whose source file cannot be confirmed",
	Remedy:   "Ask the author for that file and its checksum.",
	Doc: `A context hardware sampling names the file of its run (source_artifact) without a checksum. That file is not in the
bundle, or no other checksum there covers it.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, s *Sampling) {
		switch source, at := p.Find(file, s.SourceArtifact), check.Field(s.At.Get("source_artifact")); {
		case s.SourceArtifact == "" || p.HasDigest(source):
		case source == nil:
			p.Reportf(file, at, "source_artifact names %s, which is not here, so the token counts were not compared", s.SourceArtifact)
		default:
			p.Reportf(file, at, "source_artifact names %s without a checksum, so that file cannot be confirmed", s.SourceArtifact)
		}
	}),
}
