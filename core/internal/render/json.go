package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/assay-verify/assay/core/report"
)

// JSON writes the report in its one JSON form, the bytes that verifiers compare.
// encoding/json would hold all of them twice, so the lists that can be long are written in batches.
func JSON(w io.Writer, r *report.Report) error {
	frame := *r
	frame.Files, frame.Claims, frame.Findings = r.Files[:0], r.Claims[:0], r.Findings[:0]
	var encoded bytes.Buffer
	if err := newEncoder(&encoded, "").Encode(&frame); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	for line := range bytes.Lines(encoded.Bytes()) {
		var err error
		switch key, end, _ := bytes.Cut(line, []byte("[]")); string(key) {
		case `  "files": `:
			err = writeList(out, key, r.Files, end)
		case `  "claims": `:
			err = writeList(out, key, r.Claims, end)
		case `  "findings": `:
			err = writeList(out, key, r.Findings, end)
		default:
			_, err = out.Write(line)
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

func newEncoder(w io.Writer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	return encoder
}

// writeList writes a list of the report's top level, between its key and the end of its last line.
func writeList[T any](w io.Writer, key []byte, list []T, end []byte) error {
	const batchSize, closing = 256, "\n  ]"
	if len(list) == 0 {
		_, err := w.Write(slices.Concat(key, []byte("[]"), end))
		return err
	}
	var encoded bytes.Buffer
	encoder, lead := newEncoder(&encoded, "  "), string(key)+"["
	for batch := range slices.Chunk(list, batchSize) {
		encoded.Reset()
		if err := encoder.Encode(batch); err != nil {
			return err
		}
		if _, err := io.WriteString(w, lead); err != nil {
			return err
		}
		if _, err := w.Write(encoded.Bytes()[len("[") : encoded.Len()-len(closing+"\n")]); err != nil {
			return err
		}
		lead = ","
	}
	_, err := io.WriteString(w, closing+string(end))
	return err
}
