package recipe

import (
	"bytes"
	"io"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/plainjson"
	"github.com/holdfast-dev/holdfast/internal/words"
)

// Format is a way to write rows.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
)

// Writer streams rows: each call reaches the output at once, in whole rows.
type Writer struct {
	out     io.Writer
	format  Format
	columns []string
	started bool
	rows    int
}

// NewWriter returns a writer of rows that have these columns. It writes nothing yet.
func NewWriter(out io.Writer, format Format, columns []string) (*Writer, error) {
	if format != CSV && format != JSON && format != JSONLines {
		return nil, fault.New(fault.InvalidPayload, "%q is not a format for rows; use csv, json or jsonl", format)
	}
	return &Writer{out: out, format: format, columns: columns}, nil
}

// Write adds rows, each with a cell for every column.
func (w *Writer) Write(rows ...[]string) error {
	out := w.opening()
	for _, row := range rows {
		switch w.format {
		case CSV:
			writeRecord(out, row)
		case JSONLines:
			w.writeObject(out, row)
			out.WriteByte('\n')
		default:
			if w.rows > 0 {
				out.WriteByte(',')
			}
			out.WriteString("\n  ")
			w.writeObject(out, row)
		}
		w.rows++
	}
	_, err := out.WriteTo(w.out)
	return err
}

// Close completes the output. It does not close the underlying writer.
func (w *Writer) Close() error {
	out := w.opening()
	if w.format == JSON {
		out.WriteString("\n]\n")
	}
	_, err := out.WriteTo(w.out)
	return err
}

// opening returns a buffer that holds what comes before the first row, if that is still owed.
func (w *Writer) opening() *bytes.Buffer {
	var out bytes.Buffer
	switch {
	case w.started:
	case w.format == CSV:
		writeRecord(&out, w.columns)
	case w.format == JSON:
		out.WriteByte('[')
	}
	w.started = true
	return &out
}

func (w *Writer) writeObject(out *bytes.Buffer, row []string) {
	before := "{"
	for i, name := range w.columns {
		out.WriteString(before + plainjson.Encode(printable(name)) + ":" + plainjson.Encode(printable(row[i])))
		before = ","
	}
	out.WriteByte('}')
}

// writeRecord quotes more than encoding/csv would: a semicolon, at which spreadsheets in many
// countries split, and a lone empty cell, which readers would skip as a blank line.
func writeRecord(out *bytes.Buffer, cells []string) {
	for i, cell := range cells {
		if i > 0 {
			out.WriteByte(',')
		}
		if cell = asSpreadsheetText(printable(cell)); strings.ContainsAny(cell, `",;`) || cell == "" && len(cells) == 1 {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out.WriteString(cell)
	}
	out.WriteByte('\n')
}

// printable keeps a page's control characters from reaching a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// asSpreadsheetText puts an apostrophe before what a spreadsheet would run as a formula.
func asSpreadsheetText(cell string) string {
	if trimmed := strings.TrimSpace(cell); strings.IndexAny(trimmed, "=+-@") == 0 && !isNegativeNumber(trimmed) {
		return "'" + cell
	}
	return cell
}

// isNegativeNumber accepts -5, -0.5, -1,234.50, -1.234,50, -2e-3, -5% and -$5.
func isNegativeNumber(cell string) bool {
	number, negative := strings.CutPrefix(cell, "-")
	number = strings.TrimFunc(strings.TrimSuffix(number, "%"), func(r rune) bool { return r == ' ' || unicode.Is(unicode.Sc, r) })
	number, exponent, scaled := strings.Cut(strings.ToLower(number), "e")
	if !negative || scaled && !words.IsDigits(strings.TrimPrefix(strings.TrimPrefix(exponent, "-"), "+")) {
		return false
	}
	groups := strings.Split(strings.ReplaceAll(strings.TrimPrefix(number, "."), ",", "."), ".")
	for i, group := range groups {
		if !words.IsDigits(group) || i > 0 && i < len(groups)-1 && len(group) != 3 {
			return false
		}
	}
	return true
}
