package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheCommittedDocumentIsFresh(t *testing.T) {
	t.Chdir("../api")
	want, err := generate()
	if got, _ := os.ReadFile("openapi.json"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("openapi.json is stale: run go generate ./schemas ./lambda/... (%v)", err)
	}
}
