package saved

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// NotHTML names the refusal of a file that holds something else.
const NotHTML fault.Name = "NotHTML"

// maxBytes is far above any page that a browser saves.
const maxBytes = 64 << 20

var (
	anyTag     = regexp.MustCompile(`<[a-zA-Z][\w:-]*[\s/>]`)
	tablePart  = regexp.MustCompile(`\A(?:\s|<!--[^>]*-->)*<(?i:t[rdh]|thead|tbody|tfoot)[\s>]`)
	mailHeader = regexp.MustCompile(`\A(?:[\w-]+:.*\n|[ \t].*\n)*MIME-Version:`)
)

// Decode reads a saved document or fragment. A BOM decides its encoding, else the label given,
// else what it declares.
func Decode(source io.Reader, encoding string) (*Page, error) {
	if known, _ := charset.Lookup(encoding); encoding != "" && known == nil {
		return nil, fault.New(fault.InvalidPayload, "%q is not an encoding; name one such as utf-8 or windows-1252", encoding)
	}
	raw, err := io.ReadAll(io.LimitReader(source, maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(raw) > maxBytes:
		return nil, fault.New(fault.TooLarge, "it is larger than %d MB; save a smaller part of the page", maxBytes>>20)
	case len(raw) == 0:
		return nil, notHTML("empty")
	}
	decoder, err := charset.NewReader(bytes.NewReader(raw), "text/html; charset="+encoding)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(decoder)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	switch kind := http.DetectContentType(raw); {
	case !strings.HasPrefix(kind, "text/") && (kind != "application/octet-stream" || bytes.IndexByte(raw, 0) >= 0):
		return nil, notHTML("of type " + kind)
	case json.Valid(text):
		return nil, notHTML("JSON")
	case mailHeader.Match(text):
		return nil, notHTML("an MHTML archive")
	case !anyTag.Match(text):
		return nil, notHTML("text without a tag")
	case tablePart.Match(text[:min(len(text), 1024)]):
		// Outside a table the parser drops these tags.
		text = append([]byte("<table>"), text...)
	}
	return ParseString(string(text))
}

func notHTML(what string) error {
	return fault.New(NotHTML, "it is %s, not HTML; save the page as HTML", what)
}
