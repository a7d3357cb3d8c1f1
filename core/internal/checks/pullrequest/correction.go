package pullrequest

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

var correctionPattern = lazily(`(?i)^[\s>*•#-]*((?:\w+ ){0,2}(?:correction|erratum|retraction)(?: \([^)]*\))?\**:\**\s+\S.*)`)

var otherSenses = words.SetOf(`error bonferroni holm bias gamma colour color continuity drift course spelling test testing comparison`)

// isOtherSense tells "Error correction: on" and "Correction: none" from a correction of the text.
func isOtherSense(line string) bool {
	label, rest, _ := strings.Cut(line, ":")
	return otherSenses.HasAny(words.Of(label)) || len(words.Of(rest)) < 2
}

// correction is the last one in a text.
type correction struct {
	line int
	text string
}

var laterCorrection = &check.Check{
	ID:       "later-correction",
	Severity: report.Warning,
	Title:    "Write-ups that contain a correction",
	Remedy:   "Read the correction before you rely on the text above it.",
	Doc: `A line starts with "Correction:", "Erratum:" or "Retraction:", after at most two other words. Such a line is easy to
miss at the end of a long pull request, so the report quotes the last one. A model's recorded output is ignored: code blocks, text
after a label such as "Assistant:" or "Model output", and files whose path has a word such as "responses" or "transcript".`,
	Scan: func(s *check.Scan) {
		var recorded map[int]bool
		for at, line := range linesWith(s, "orrection", "ORRECTION", "rratum", "etraction") {
			m := correctionPattern().FindStringSubmatch(line)
			if m == nil || isOtherSense(m[1]) {
				continue
			}
			if recorded == nil {
				recorded = recordedLines(s.Text, s.FirstLine)
			}
			if !recorded[at] {
				evidence.Update(s.Facts, func(last *correction) { *last = correction{at, strings.Clone(phrase.Clip(m[1], 280))} })
			}
		}
	},
	Run: func(p *check.Pass) {
		for file, last := range evidence.With[correction](p.Bundle) {
			if !isRecording(file.Path) {
				p.Reportf(file, check.Line(last.line, last.text), "the text corrects itself: “%s”", last.text)
			}
		}
	},
}

var (
	recordingNames = words.SetOf(`output outputs response responses completion completions generation generations transcript transcripts
		answer answers rollout rollouts reasoning stdout`)
	writeUpNames = words.SetOf(`readme report summary findings results notes analysis pr pull`)
)

// isRecording reports whether a path is that of recorded output, and not of a write-up about it.
// A Markdown file's own name often only tells its topic, so there a folder has to say so.
func isRecording(file string) bool {
	folder, name := path.Split(file)
	if writeUpNames.HasAny(words.Of(name)) {
		return false
	}
	isMarkdown := strings.HasSuffix(name, ".md") || strings.HasSuffix(name, ".markdown")
	for part := range strings.SplitSeq(folder, "/") {
		if said := words.Of(part); len(said) > 0 && recordingNames[said[len(said)-1]] {
			return true
		}
	}
	said := words.Of(strings.TrimSuffix(name, path.Ext(name)))
	return recordingNames.HasAny(said) && (!isMarkdown || len(said) <= 2)
}

var (
	modelsTurn = lazily(`(?i)^(?:<think(?:ing)?>|<\|im_start\|>assistant|[\s#*=\[-]*(?:here's a )?` +
		`(?:assistant|(?:model|raw|llm) (?:output|response|answer|reply)|thinking process|reasoning trace|transcript)[\s*=\]-]*(?::|$))`)
	promptLabel = lazily(`(?i)^[\s#*=\[-]*(?:prompt|user)[\s*=\]-]*(?::|$)`)
	replyLabel  = lazily(`(?i)^[\s#*=\[-]*(?:response|output|answer|completion|reasoning)[\s*=\]-]*(?::|$)`)
)

// recordedLines gives the lines from each start of a model's turn to the end of the section that it stands in.
func recordedLines(text string, at int) map[int]bool {
	recorded := map[int]bool{}
	section, inTurn, wasPrompted, inCode := 0, false, false, false
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "```") {
			inCode = !inCode
		}
		if !inCode {
			rest := strings.TrimLeft(line, "#")
			if level := len(line) - len(rest); level > 0 && strings.HasPrefix(rest, " ") && (!inTurn || level <= max(section, 2) && section > 0) {
				section, inTurn = level, false
			}
			wasPrompted = wasPrompted || promptLabel().MatchString(line)
			inTurn = inTurn || modelsTurn().MatchString(line) || wasPrompted && replyLabel().MatchString(line)
		}
		if inTurn {
			recorded[at] = true
		}
		at++
	}
	return recorded
}
