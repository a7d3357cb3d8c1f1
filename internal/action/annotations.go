package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An annotation is a message on one line of a file, as a workflow command gives it.
type annotation struct {
	Level, Title, Message, File string
	Line                        int
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	unescapeSARIF  = strings.NewReplacer(`\\`, `\`, `\[`, "[", `\]`, "]", "{{", "{", "}}", "}")
)

func (a annotation) String() string {
	properties := "title=" + escapeProperty.Replace(a.Title)
	if a.File != "" {
		properties += fmt.Sprintf(",file=%s,line=%d", escapeProperty.Replace(a.File), max(a.Line, 1))
	}
	return "::" + a.Level + " " + properties + "::" + escapeMessage.Replace(a.Message)
}

// sarifLog is as much of SARIF as an annotation needs.
type sarifLog struct {
	Runs []struct {
		Results []struct {
			RuleID, Level, BaselineState string
			Message                      struct{ Text string }
			Locations                    []struct {
				PhysicalLocation struct {
					ArtifactLocation struct{ URI string }
					Region           struct{ StartLine int }
				}
			}
		}
	}
}

// readAnnotations returns the errors and warnings of a SARIF file that its baseline does not have.
func readAnnotations(path string, isStrict bool) (found []annotation, err error) {
	var log sarifLog
	text, err := os.ReadFile(path) //nolint:gosec // assay just wrote it
	if err == nil {
		err = json.Unmarshal(text, &log)
	}
	for _, run := range log.Runs {
		for _, r := range run.Results {
			if r.Level == "note" || r.BaselineState == "unchanged" {
				continue
			}
			a := annotation{Level: r.Level, Title: "assay: " + r.RuleID, Message: unescapeSARIF.Replace(r.Message.Text)}
			if isStrict {
				a.Level = "error"
			}
			if len(r.Locations) > 0 {
				place := r.Locations[0].PhysicalLocation
				a.File, a.Line = fileOf(place.ArtifactLocation.URI), place.Region.StartLine
			}
			found = append(found, a)
		}
	}
	return found, err
}

func fileOf(uri string) string {
	name, err := url.PathUnescape(uri)
	if err != nil {
		return uri
	}
	return filepath.ToSlash(filepath.Clean(name))
}

// worthShowing sorts errors first. It drops duplicates, and the annotations beyond GitHub's limit.
func worthShowing(all []annotation) (shown []annotation) {
	const maxOfLevel = 10 // GitHub's limit for one step
	slices.SortStableFunc(all, func(a, b annotation) int { return cmp.Compare(a.Level, b.Level) })
	type place struct {
		title, file string
		line        int
	}
	levels, counts, left := map[place]string{}, map[string]int{}, 0
	for _, a := range all {
		at := place{a.Title, a.File, a.Line}
		if level, isSeen := levels[at]; isSeen && (level != a.Level || slices.Contains(shown, a)) {
			continue
		}
		levels[at] = a.Level
		if counts[a.Level]++; counts[a.Level] <= maxOfLevel {
			shown = append(shown, a)
		} else {
			left++
		}
	}
	if left > 0 {
		shown = append(shown, annotation{Level: "notice", Title: "assay", Message: fmt.Sprintf("GitHub shows ten errors and ten warnings, so %d more are only in the reports. See the job summary.", left)})
	}
	return shown
}
