package verdict

import (
	"testing"

	"github.com/assay-verify/assay/core/report"
)

func TestEveryReservationHasPlainWords(t *testing.T) {
	for _, name := range kinds {
		isFailure := name == string(report.Changed) || name == string(report.Invalid) || name == Requirement
		if !isFailure && reservationWords[name] == "" {
			t.Errorf("%s is missing from reservationWords", name)
		}
	}
}
