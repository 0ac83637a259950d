//go:build !js

package recipe_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

var trees = recipe.Recipe{
	Version: recipe.Version,
	Rows:    recipe.Locator{Selector: "ul > li"},
	Fields:  []recipe.Field{{Name: "größe", Selector: "h2"}, {Name: "link", Selector: "a", Attribute: "href"}},
	Next:    &recipe.Locator{Selector: "a.next", Frames: []string{"#shop"}},
}

func TestAFileAsPeopleSaveItReadsTheSame(t *testing.T) {
	clean := string(trees.Encode())
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, file := range map[string]string{
		"clean":        clean,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":       wide,
		"by hand": `{"version": 1, "rows": "ul > li", /* columns */ "fields": [{"name": "größe", "selector": "h2"},
			{"name": "link", "selector": "a", "attribute": "Href "},], "next": {"selector": "a.next", "frames": ["#shop"]},} // end`,
	} {
		read, err := recipe.Read(strings.NewReader(file))
		require.NoError(t, err, name)
		require.Equal(t, trees, read, name)
	}
}

func TestABadFileIsRefusedWithTheCause(t *testing.T) {
	const start = `{"version": 1, "rows": "li", `
	for file, cause := range map[string]string{
		" \n":                                                "empty",
		"{\n\"version\": 1,\n\"rows\" \"li\"}":               "line 3",
		`[{"title": "Oak"}]`:                                 "not its rows",
		`{"rows": "li"}`:                                     `no "version"`,
		`{"version": 2, "table": {}}`:                        "update Holdfast",
		`{"version": "1"}`:                                   `"version" cannot be a JSON string`,
		`{"version": 1, "fields": [{}]}`:                     `no "rows"`,
		start + `"fields": []}`:                              `no "fields"`,
		start + `"fields": [{"selector":"a"}]}`:              "field 1 has no name",
		start + `"fields": [{"name": "a", "selctor": "b"}]}`: `unknown key "selctor"`,
		start + `"fields": [{"name": "a"}, {"name": "a"}]}`:  `two fields are named "a"`,
		start + `"fields": [{"name": "a"}], "next": "a", "loadMore":"b"}`: "keep one",
		start + `"fields": [{"name": "a"}], "next": ""}`:                  "has no selector",
		strings.Repeat("[", recipe.MaxBytes+1):                            "over 1 MB",
	} {
		_, err := recipe.Read(strings.NewReader(file))
		require.ErrorContains(t, err, cause)
		require.True(t, fault.Is(err, recipe.Invalid), cause)
	}
}

func write(t *testing.T, format recipe.Format, columns []string, rows ...[]string) string {
	t.Helper()
	var out bytes.Buffer
	w, err := recipe.NewWriter(&out, format, columns)
	require.NoError(t, err)
	for _, row := range rows {
		require.NoError(t, w.Write(row))
	}
	require.NoError(t, w.Close())
	return out.String()
}

func TestFormulasStayTextAndNegativeNumbersStayNumbers(t *testing.T) {
	for cell, wanted := range map[string]string{
		"=1+1": "'=1+1", "+44 20": "'+44 20", "@home": "'@home", "-2+3": "'-2+3", "-": "'-", "- item": "'- item", "\t=A1": "' =A1", "-1.2.3": "'-1.2.3",
		"-5": "-5", "-0.25": "-0.25", "-1,234.50": "-1,234.50", "-1.234,50 €": "-1.234,50 €", "-2e-3": "-2e-3", "-7%": "-7%", "-$5": "-$5",
		`a "b", c; d`: `a "b", c; d`, "": "", "\x1b[2J": " [2J",
	} {
		records, err := csv.NewReader(strings.NewReader(write(t, recipe.CSV, []string{"=name"}, []string{cell}))).ReadAll()
		require.NoError(t, err)
		require.Equal(t, [][]string{{"'=name"}, {wanted}}, records)
	}
}

func TestJSONKeepsTheColumnsInOrderAndTheCellsAsTheyAre(t *testing.T) {
	columns, rows := []string{"z", "a"}, [][]string{{"=1", "<b>"}, {"", `"`}}
	require.Equal(t, []string{`{"z":"=1","a":"<b>"}`, `{"z":"","a":"\""}`, ""}, strings.Split(write(t, recipe.JSONLines, columns, rows...), "\n"))
	var read []map[string]string
	require.NoError(t, json.Unmarshal([]byte(write(t, recipe.JSON, columns, rows...)), &read))
	require.Equal(t, []map[string]string{{"z": "=1", "a": "<b>"}, {"z": "", "a": `"`}}, read)
	require.JSONEq(t, "[]", write(t, recipe.JSON, columns))
}

func TestAnUnknownFormatIsRefused(t *testing.T) {
	_, err := recipe.NewWriter(&bytes.Buffer{}, "xlsx", nil)
	require.ErrorContains(t, err, "use csv, json or jsonl")
}

func FuzzRead(f *testing.F) {
	f.Add(trees.Encode())
	f.Add([]byte(`{"version": 1, "rows": "li", /* all */ "fields": [{"name": "a", "attribute": " HREF"},], "loadMore": {"selector": "b", "frames": []}}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		read, err := recipe.Read(bytes.NewReader(file))
		if err != nil {
			require.True(t, fault.Is(err, recipe.Invalid), err)
			return
		}
		again, err := recipe.Read(bytes.NewReader(read.Encode()))
		require.NoError(t, err)
		require.Equal(t, string(read.Encode()), string(again.Encode()))
	})
}

func FuzzACellStaysOneCellOfText(f *testing.F) {
	for _, cell := range []string{"", `a,"b";c`, " =1+1", "-1,234.50", "-2+3", "\t@a\r\n"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		records, err := csv.NewReader(strings.NewReader(write(t, recipe.CSV, []string{"a"}, []string{cell}))).ReadAll()
		require.NoError(t, err)
		require.Len(t, records, 2)
		require.NotRegexp(t, `^\s*([=+@]|-.*[(!|=*])`, records[1][0])
		require.True(t, json.Valid([]byte(write(t, recipe.JSON, []string{cell}, []string{cell}))))
	})
}
