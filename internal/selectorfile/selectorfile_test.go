package selectorfile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

const (
	oldPrint = `{"v":1,"kind":"element","tag":"button"}`
	newPrint = `{"v":1,"kind":"element","tag":"a"}`
)

func parse(t *testing.T, text string) *selectorfile.File {
	t.Helper()
	file, err := selectorfile.Parse([]byte(text))
	require.NoError(t, err)
	return file
}

func TestWrite(t *testing.T) {
	pay := selectorfile.Entry{Name: "pay", URL: "https://shop.example/?a&b", Selector: "form > button", Frames: []string{"#f"}, Fingerprint: json.RawMessage("{\n" + oldPrint[1:])}
	data, err := selectorfile.Write([]selectorfile.Entry{pay, {Name: "pay", URL: "/", Selector: "li", List: true}})
	require.NoError(t, err)
	const layout = `{
  "version": 1,
  "selectors": {
    "pay": {
      "url": "https://shop.example/?a&b",
      "selector": "form > button",
      "frames": ["#f"],
      "fingerprint": ` + oldPrint + `
    },
    "pay-2": {
      "url": "/",
      "selector": "li",
      "list": true
    }
  }
}
`
	assert.Equal(t, strings.Split(layout, "\n"), strings.Split(string(data), "\n"))
	assert.True(t, pay.Equal(parse(t, string(data)).Entries[0]))

	_, err = selectorfile.Write([]selectorfile.Entry{{Name: " ", URL: "/", Selector: "a"}})
	require.ErrorContains(t, err, "cannot name a selector")
}

// byHand has a byte order mark, CRLF, tabs, unknown keys, escapes and no final newline.
var byHand = "\uFEFF" + strings.ReplaceAll(`{
	"owner": {"team": "café", "n": 1.50},
	"selectors": {
		"\u0070ay": { "note": "\"selector\": x", "fingerprint" : `+oldPrint+`, "selector" : "#old" ,"url": "\/cart" },

		"bare": {"url": "/", "selector": "h1"}
	},
	"version": 1
}`, "\n", "\r\n")

func TestReplaceTouchesNothingElse(t *testing.T) {
	file := parse(t, byHand)
	entry := file.Entries[0]
	assert.Equal(t, byHand, string(file.Replace(map[string]selectorfile.Entry{"pay": entry})))

	entry.Selector, entry.Frames, entry.Fingerprint = `[title="$1"]`, []string{"iframe"}, json.RawMessage(newPrint)
	wanted := strings.NewReplacer(`"#old"`, `"[title=\"$1\"]", "frames": ["iframe"]`, oldPrint, newPrint).Replace(byHand)
	assert.Equal(t, wanted, string(file.Replace(map[string]selectorfile.Entry{"pay": entry})))
}

func TestAddFollowsTheFilesLayout(t *testing.T) {
	data, err := parse(t, byHand).Add(selectorfile.Entry{Name: "new", URL: "/", Selector: "p"})
	require.NoError(t, err)
	added := ",\r\n\t\t\"new\": {\r\n\t\t\t\"url\": \"/\",\r\n\t\t\t\"selector\": \"p\"\r\n\t\t}"
	assert.Equal(t, strings.Replace(byHand, `"h1"}`, `"h1"}`+added, 1), string(data))

	_, err = parse(t, byHand).Add(selectorfile.Entry{Name: "pay", URL: "/", Selector: "p"})
	require.ErrorContains(t, err, `line 4, column 3: the name "pay" is taken`)
}

func TestRefusalsNameTheirPlace(t *testing.T) {
	const start, entry = "{\"version\": 1, \"selectors\": {\n", `"a": {"url": "/", "selector": "p"`
	for text, message := range map[string]string{
		"":                                                "line 1, column 1: unexpected end",
		"[]":                                              "line 1, column 1:",
		"\xff\xfe{\x00":                                   "line 1, column 1: the file is not in UTF-8",
		`{"name": "other"}`:                               "this is not a selector file",
		"\uFEFF" + `{"version": 2, "new": true}`:          "line 1, column 13: the file has version 2",
		`{"version": "1", "selectors": {}}`:               `"version" must be a whole number`,
		`{"version": 1, "selectors": []}`:                 `line 1, column 29: "selectors" must be an object`,
		start + entry + "},\n}}":                          "line 3, column 1: invalid character '}'",
		start + "<<<<<<< HEAD\n":                          "line 2, column 1: invalid character '<'",
		start + entry + "},\n  " + entry + "}}}":          `line 3, column 3: "a" is also on line 2`,
		start + entry + `, "url": "/b"}}}`:                `"url" is also on line 2`,
		start + `"a": {"url": "/"}}}`:                     `line 2, column 1: "a" needs a "url" and a "selector"`,
		start + entry + `, "frames": "#f"}}}`:             `line 2, column 46: "frames" must be a list of strings`,
		start + entry + `, "fingerprint": {"v": 9}}}}`:    "line 2, column 51: the fingerprint has version 9",
		start + `}, "settings": {"neverPatterns": [""]}}`: "line 2, column 16: a pattern",
	} {
		_, err := selectorfile.Parse([]byte(text))
		require.ErrorContains(t, err, message, text)
		assert.True(t, fault.Is(err, selectorfile.InvalidFile), text)
	}
}

// FuzzEdits checks that a file which is read can be changed and read again.
func FuzzEdits(f *testing.F) {
	f.Add([]byte(byHand))
	f.Add(selectorfile.Empty())
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := selectorfile.Parse(data)
		if err != nil || file.Has("new") {
			return
		}
		entry := selectorfile.Entry{Name: "new", URL: "/", Selector: "p", Frames: []string{"#f"}, Fingerprint: json.RawMessage(newPrint)}
		added, err := file.Add(entry)
		require.NoError(t, err)
		file = parse(t, string(added))
		entry.Name, entry.List = file.Entries[0].Name, true
		assert.True(t, entry.Equal(parse(t, string(file.Replace(map[string]selectorfile.Entry{entry.Name: entry}))).Entries[0]))
	})
}
