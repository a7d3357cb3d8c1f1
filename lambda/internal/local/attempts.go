package local

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const attemptsSchema = "assay.attempts/v1"

// Attempts is a folder with a file for each running job. The file counts the attempts that started and never returned.
type Attempts string

type attemptCount struct {
	Schema string `json:"schema"`
	Count  int    `json:"count"`
}

func (a Attempts) path(id string) string { return filepath.Join(string(a), id+".json") }

// count returns 0 for a missing or damaged file, which at worst gives a job more attempts.
func (a Attempts) count(id string) int {
	stored, _ := readJSON[attemptCount](a.path(id), attemptsSchema)
	return stored.Count
}

func (a Attempts) set(id string, count int) error {
	if count == 0 {
		if err := os.Remove(a.path(id)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := json.Marshal(attemptCount{attemptsSchema, count})
	if err != nil {
		return err
	}
	partial := a.path(id) + ".partial"
	if err := errors.Join(os.MkdirAll(string(a), 0o700), os.WriteFile(partial, data, 0o600)); err != nil {
		return err
	}
	return os.Rename(partial, a.path(id))
}
