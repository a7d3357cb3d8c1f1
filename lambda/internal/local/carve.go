package local

import (
	"bytes"
	"encoding/json"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// carve finds the records in the raw bytes of a database, without following its page structure. Free pages hold earlier
// states of some records, so it keeps the latest state of each.
func carve(data []byte) map[string]result.Result {
	const idLength = 36
	start, found := []byte(`{"schema":"`+result.Schema+`"`), map[string]result.Result{}
	for at := 0; ; at++ {
		next := bytes.Index(data[at:], start) // no name can hold this, since JSON escapes its quotes
		if next < 0 {
			return found
		}
		at += next
		var value json.RawMessage
		if at < idLength || json.NewDecoder(bytes.NewReader(data[at:])).Decode(&value) != nil {
			continue
		}
		if r, err := decode(data[at-idLength:at], value); err == nil && progress(r) > progress(found[r.ID]) {
			found[r.ID] = r
		}
	}
}

// progress ranks the states of a result from earliest to latest. It is 0 for an invalid state.
func progress(r result.Result) int {
	return map[result.State]int{result.Waiting: 1, result.Running: 2, result.Done: 3, result.Refused: 3, result.Error: 3}[r.State]
}
