package saved_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "<!doctype html>\n<title>T</title>\n<p>Café\n€5</p>"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, c := range map[string]struct{ source, encoding string }{
		"clean":      {source: clean},
		"BOM":        {source: "\uFEFF" + clean},
		"CRLF":       {source: strings.ReplaceAll(clean, "\n", "\r\n")},
		"UTF-16":     {source: wide},
		"declared":   {source: "<meta charset=iso-8859-15><p>Caf\xe9\n\xa45</p>"},
		"labelled":   {source: "<p>Caf\xe9\n\xa45</p>", encoding: "iso-8859-15"},
		"a fragment": {source: "<p>Café\n€5</p>"},
	} {
		t.Run(name, func(t *testing.T) {
			page, err := saved.Decode(strings.NewReader(c.source), c.encoding)
			require.NoError(t, err)
			require.Equal(t, "Café €5", page.Doc.WithTag("body")[0].Text())
		})
	}
}

func TestAFragmentOfATableKeepsItsRows(t *testing.T) {
	for _, source := range []string{"<tr><td>1<td>2</tr>", "<!-- rows -->\n<TBODY><tr><td>1<td>2", "<td>1</td><td>2</td>"} {
		page, err := saved.Decode(strings.NewReader(source), "")
		require.NoError(t, err)
		require.Len(t, page.Doc.WithTag("td"), 2, source)
	}
}

func TestOtherFilesAreRefusedByKind(t *testing.T) {
	for source, kind := range map[string]string{
		"":                        "empty",
		"%PDF-1.7 <a >":           "application/pdf",
		"\x00\x01<a>":             "octet-stream",
		`{"html": "<p>x</p>"}`:    "JSON",
		"name,price\ntea,3 < 4\n": "without a tag",
		"From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n\r\n<p class=3D\"a\">": "MHTML",
	} {
		_, err := saved.Decode(strings.NewReader(source), "")
		require.True(t, fault.Is(err, saved.NotHTML), source)
		require.ErrorContains(t, err, kind)
	}
}

func TestTheBaseElementMovesLinks(t *testing.T) {
	page, err := saved.ParseString(`<base href="/shop/">`)
	require.NoError(t, err)
	page.Locate("https://example.com/a/b")
	require.Equal(t, "https://example.com/shop/", page.BaseURL)
}
