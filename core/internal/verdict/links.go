package verdict

import (
	"maps"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// weighLinks compares the symbolic links with the seals' records of them. If there is neither a record nor an
// anchor, links are not reported.
func (j *judge) weighLinks() {
	if j.Trust.PinsArchive {
		return
	}
	links := map[string]report.Link{}
	for _, record := range j.Files {
		if j.Trust.IsAnchored() && !j.Trust.Whole[record] {
			continue
		}
		for _, sealed := range record.Links {
			out := report.Link{Path: path.Join(record.Folder(), sealed.Path), Record: record.Path}
			if link := j.LinkAt(out.Path); link != nil {
				out.Target = link.Target // another target than the sealed one is a finding
			} else {
				out.Message = "it was sealed as a link to " + sealed.Target + ", but is now missing or not a link"
			}
			links[out.Path] = out
		}
	}
	for _, link := range j.Links {
		if _, isRecorded := links[link.Path]; isRecorded || !j.Trust.IsAnchored() {
			continue
		}
		out := report.Link{Path: link.Path, Target: link.Target, Message: "it is a link to " + link.Target + ", and nothing confirms that the author's link led there"}
		if link.Target == "" {
			out.Message = "it is a device or a FIFO, which no checksum can cover"
		}
		links[link.Path] = out
	}
	for _, name := range slices.Sorted(maps.Keys(links)) {
		out := links[name]
		if !j.Policy.InScope(name) && (out.Record == "" || !j.Trust.IsAnchored()) {
			continue
		}
		out.Allowed = out.Message != "" && j.addReservation(policy.Link, name)
		j.report.Links = append(j.report.Links, out)
	}
}
