package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/report"
)

// JSON writes the report in its one JSON form, the bytes that verifiers compare.
func JSON(w io.Writer, r *report.Report) error {
	frame := *r
	frame.Files, frame.Claims, frame.Findings = r.Files[:0], r.Claims[:0], r.Findings[:0]
	return writeFramed(w, &frame, map[string]listWriter{"files": listOf(r.Files), "claims": listOf(r.Claims), "findings": listOf(r.Findings)})
}

// FiguresJSON writes a report on figures in its one JSON form.
func FiguresJSON(w io.Writer, r *report.Figures) error {
	frame := *r
	frame.WriteUps, frame.Findings, frame.Figures = []report.WriteUp{}, []report.Finding{}, []report.Figure{}
	return writeFramed(w, &frame, map[string]listWriter{"write_ups": listOf(r.WriteUps), "findings": listOf(r.Findings), "figures": listOf(r.Figures)})
}

// A listWriter writes a list of a report's top level, between its key and the end of its last line.
type listWriter func(w io.Writer, key, end []byte) error

func listOf[T any](list []T) listWriter {
	return func(w io.Writer, key, end []byte) error { return writeList(w, key, list, end) }
}

// writeFramed writes a report whose long lists were emptied, and puts each list in its place.
// encoding/json would hold all the bytes twice, so the lists are written in batches.
func writeFramed(w io.Writer, frame any, lists map[string]listWriter) error {
	var encoded bytes.Buffer
	if err := newEncoder(&encoded, "").Encode(frame); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	for line := range bytes.Lines(encoded.Bytes()) {
		var err error
		key, end, _ := bytes.Cut(line, []byte("[]"))
		if list := lists[strings.TrimSuffix(strings.TrimPrefix(string(key), `  "`), `": `)]; list != nil {
			err = list(out, key, end)
		} else {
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
