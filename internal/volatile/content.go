package volatile

import (
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/words"
)

// Text reports whether text holds a figure, and so may be a count, a date, a time or a price.
// A code such as INV-1042 or #1042 is a name, and lasts.
func Text(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) && !isCode(text) }

func isCode(text string) bool {
	prefix := strings.TrimRight(text, "0123456789")
	letters := strings.TrimSuffix(prefix, "-")
	return len(text)-len(prefix) >= 3 && (prefix == "#" || letters != "" && strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "")
}

// IsDate reports whether text has the shape "Month 1, 2000", in which the word is part of the value.
func IsDate(text string) bool {
	words := strings.Fields(text)
	return len(words) >= 3 && Text(words[1]) && len(strings.TrimRight(words[2], ",.")) == 4 && Text(words[2]) ||
		len(words) == 2 && len(words[1]) == 4 && Text(words[1])
}

// Words returns the longest run of whole words without a figure in normalised text, and whether
// that run starts the text.
func Words(text string) (words string, atStart bool) {
	start := 0
	closeRun := func(end int) {
		if run := strings.Trim(text[start:end], " ,.:;|·•–—-()"); len(run) > len(words) {
			words, atStart = run, strings.HasPrefix(text, run)
		}
	}
	at := 0
	for word := range strings.SplitSeq(text, " ") {
		if Text(word) {
			closeRun(at)
			start = min(at+len(word)+1, len(text))
		}
		at += len(word) + 1
	}
	closeRun(len(text))
	return words, atStart
}

// URL is a link taken apart into what lasts and what may not.
type URL struct {
	// Origin is the scheme and host of an absolute link.
	Origin string
	// Path ends before the query, the fragment and any ";name=value" session part.
	Path string
	// Rest is all that follows the path.
	Rest string
	// Transient reports whether Rest holds a version, signature, session or tracking value, or
	// what someone searched for.
	Transient bool
}

// SplitURL takes a link apart as it is written, without resolving or decoding it.
func SplitURL(link string) URL {
	var u URL
	if end := strings.IndexAny(link, "?#;"); end >= 0 {
		link, u.Rest = link[:end], link[end:]
	}
	if at := strings.Index(link, "//"); at >= 0 && !strings.Contains(link[:at], "/") {
		end := len(link)
		if slash := strings.IndexByte(link[at+2:], '/'); slash >= 0 {
			end = at + 2 + slash
		}
		u.Origin, link = link[:end], link[end:]
	}
	u.Path = link
	for parameter := range strings.FieldsFuncSeq(u.Rest, func(r rune) bool { return strings.ContainsRune("?#;&", r) }) {
		name, value, _ := strings.Cut(parameter, "=")
		u.Transient = u.Transient || Name(name) == Generated || Name(value) == Generated || isTransientParameter(strings.ToLower(name))
	}
	return u
}

var transientParameters = words.SetOf(`v ver version t ts time timestamp rev cb _ sig signature token sid nonce expires hash
	q s query search term keyword keywords email`)

func isTransientParameter(name string) bool {
	return transientParameters[name] || strings.HasPrefix(name, "utm_") || strings.Contains(name, "sess")
}
