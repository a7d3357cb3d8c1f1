package main

import (
	"strings"
	"testing"

	"github.com/assay-verify/assay/core/policy"
)

func TestEveryReservationIsExplained(t *testing.T) {
	for _, name := range policy.Reservations() {
		if got := noSuchCheck(name).Error(); !strings.Contains(got, "It means that") || !strings.Contains(got, "--allow "+name) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
