// Package render writes a report for people and for programs. It decides no order.
package render

import (
	"bufio"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfunwind/tfunwind/internal/sarif"
	"github.com/tfunwind/tfunwind/order"
)

// JSON writes the report in the format that docs/report.schema.json describes.
func JSON(w io.Writer, r *order.Report) error { return writeJSON(w, r) }

func writeJSON[T *order.Report | sarif.Log](w io.Writer, document T) error {
	out := bufio.NewWriter(w)
	if err := json.MarshalWrite(out, document, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	if err := out.WriteByte('\n'); err != nil {
		return err
	}
	return out.Flush()
}
