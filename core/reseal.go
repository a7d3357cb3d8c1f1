package core

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/syntax"

	"github.com/assay-verify/assay/core/internal/checks/typed/links"
	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// An earlierSeal is what the seal that a folder has already says of it. A map is nil where the folder lacks that file.
type earlierSeal struct {
	digests, targets map[string]string
}

func readEarlierSeal(in Input) (seal earlierSeal, err error) {
	for _, f := range in.Files {
		if f.Path != SealList && f.Path != SealLinks || f.Open == nil {
			continue
		}
		data, err := readWhole(f)
		if err != nil {
			return seal, fmt.Errorf("%s cannot be read: %w", f.Path, err)
		}
		if f.Path == SealList {
			seal.digests = listedIn(data)
		} else {
			seal.targets = recordedIn(data)
		}
	}
	return seal, nil
}

func readWhole(f File) ([]byte, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.NewSectionReader(content, 0, f.Size))
	return data, errors.Join(err, content.Close())
}

func listedIn(list []byte) map[string]string {
	digests := map[string]string{}
	for _, c := range find.InText(syntax.Parse(SealList, text.Decode(list), Limits{}.WithDefaults().Nesting), len(list)).Claims {
		digests[path.Clean(c.Exact)] = c.Digest
	}
	delete(digests, SealLinks) // its links are compared one by one
	return digests
}

func recordedIn(data []byte) map[string]string {
	var record links.Record
	_ = json.Unmarshal(data, &record) // a damaged record has no links, and so each is named as new
	targets := map[string]string{}
	for _, link := range record.Links {
		targets[link.Path] = link.Target
	}
	return targets
}

// changesTo words what differs from the folder as it is now.
func (s earlierSeal) changesTo(digests, targets map[string]string) []string {
	if s.digests == nil {
		return nil
	}
	return append(changesBetween(s.digests, digests, ""), changesBetween(s.targets, targets, "the link ")...)
}

func changesBetween(before, now map[string]string, kind string) (changes []string) {
	all := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(now))
	slices.Sort(all)
	for _, name := range slices.Compact(all) {
		switch {
		case before[name] == "":
			changes = append(changes, kind+name+" is new")
		case now[name] == "":
			changes = append(changes, kind+name+" is gone")
		case before[name] != now[name]:
			changes = append(changes, kind+name+" has changed")
		}
	}
	return changes
}
