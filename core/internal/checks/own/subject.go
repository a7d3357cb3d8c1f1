package own

import (
	"encoding/json"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// Subject is the bundle that the checks examine.
type Subject struct {
	// Archive is the path of the file whose content this bundle is. It is empty for the outer bundle.
	Archive string
	Report  *report.Report
	Figures *report.Figures
	// Files are the report's files, in its order.
	Files []*evidence.File
	// Read reads some of them again.
	Read func([]*evidence.File, visitor) error
}

// fileNamed finds the file that a check means, or gives nil. The report's path differs from the real one where it holds
// a secret or is not UTF-8.
func (s Subject) fileNamed(name string) *evidence.File {
	if name == "" {
		return nil
	}
	for _, name := range []string{name, path.Clean(name)} {
		if f := evidence.FileAt(s.Files, name); f != nil {
			return f
		}
		if i := slices.IndexFunc(s.Report.Files, func(f report.File) bool { return f.Path == name }); i >= 0 {
			return s.Files[i]
		}
	}
	return nil
}

// copyOf gives a check a value of its own. A report shares its slices with what the verdict is decided from.
func copyOf[T any](original *T) (*T, error) {
	data, err := json.Marshal(original)
	if err != nil {
		return nil, err
	}
	copied := new(T)
	return copied, json.Unmarshal(data, copied)
}
