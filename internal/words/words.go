// Package words holds the few operations on plain text that several packages need.
package words

import (
	"strings"
	"unicode"
)

// SetOf returns the words of a text as a set. A map literal would compile to many times the size.
func SetOf(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

// Uncamel returns a name in lower case, with a space where a capital began a word.
func Uncamel(name string) string {
	var spaced strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return spaced.String()
}

// Clip cuts a text that has more than limit characters, and then adds the mark.
func Clip(text string, limit int, mark string) string {
	if len(text) <= limit {
		return text
	}
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + mark
		}
	}
	return text
}

// IsDigits reports whether a text is one or more of 0 to 9.
func IsDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
