package relocate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

// barred applies the rules that no weight may overrule. They cover the mistakes that do the most
// harm in an application, which the pages that the weights are fitted to seldom show.
func (q *search) barred(c *candidate) bool {
	return q.reader.Kind == fingerprint.List && c.series == nil || q.inAnotherRow(c) || q.isAnotherControl(c)
}

// credible asks more of a doubtful candidate than to be the best that is left, which is what a
// selector finds once its element has gone. An element must keep something of its own, and words
// do not count if one of the twins that said them is missing. A field's place must still be open.
func (q *search) credible(e, nothing evidence) bool {
	switch {
	case q.reader.Kind == fingerprint.List:
		return true
	case e.value(sameTag) == 0:
		return e.value(sameTestID) >= 1
	case q.reader.Kind == fingerprint.Field:
		return nothing.value(gap) < 0.3
	case e.value(sameText) > 0 && e.value(fewerTwins) > 0:
		return false
	default:
		return max(e.value(sameID), e.value(sameTestID), e.value(sameName), e.value(sameText), e.value(containedText)) >= 1 ||
			e.value(sameLabel) > 0.8 || e.value(sameLink) > 0 && e.value(sameQuery) >= 0
	}
}

// inAnotherRow holds for a twin in a row that does not say what the element's row alone said, or
// that says more of what another row said. Such a Delete button belongs to someone else.
func (q *search) inAnotherRow(c *candidate) bool {
	mark, says := q.mark, q.says(c)
	inRows := q.reader.Kind == fingerprint.Field || mark.Twins == 0 && c.evidence.value(sameID) < 1 && c.evidence.value(sameName) < 1 &&
		(mark.Link == nil || !slices.Equal(mark.Link, c.look.Link))
	for i := range mark.Rivals {
		rival := &mark.Rivals[i]
		if !alikeRows(mark, rival) {
			continue
		}
		if q.namesTellApart(c, rival) {
			return false
		}
		if inRows = true; rival.Record.Only(mark.Record, false).Among(says) > mark.Record.Only(rival.Record, false).Among(says) {
			return true
		}
	}
	return inRows && len(mark.Key) > 0 && !q.saysKey(c)
}

// says returns the runs that describe a candidate's row.
func (q *search) says(c *candidate) fingerprint.Digests {
	if len(c.twins) == 1 && c.place.Record == nil {
		return slices.Concat(c.place.Before, c.place.After)
	}
	return c.place.Record
}

// saysKey asks for the start of the key, which is usually the row's title, or else for most of it.
// Only a key that was tried against twins is known to be free of what every row says.
func (q *search) saysKey(c *candidate) bool {
	key := q.mark.Key
	if q.reader.Kind == fingerprint.Field {
		return sameAt(key, c.place.Before, 0)
	}
	return slices.Contains(q.says(c), key[0]) || q.mark.Twins > 0 && 2*key.Among(q.says(c)) > len(key)
}

// alikeRows reports whether a rival was a twin in the same position of another row.
func alikeRows(mark *fingerprint.Mark, rival *fingerprint.Rival) bool {
	return mark.Twins > 0 && mark.Self.At(fingerprint.SelfText) == rival.Self.At(fingerprint.SelfText) &&
		sameAt(mark.Route, rival.Route, fingerprint.RouteTags) && overlap(mark.Above, rival.Above) >= 0.5*one(mark.Above != nil)
}

var controlTypes = []string{"button", "submit", "menuitem", "tab"}

// isAnotherControl holds for a button or link that says something else and shares no name or
// address with the element. Standing in its place does not make "Sign out" the "Sign in" button.
func (q *search) isAnotherControl(c *candidate) bool {
	then, now, e := &q.mark.Look, &c.look, c.evidence
	isControl := q.family == "a" || slices.Contains(controlTypes, then.Type)
	if q.reader.Kind != fingerprint.Element || !isControl || then.Text+then.Label == "" || c.sameText ||
		max(e.value(sameID), e.value(sameTestID), e.value(sameName), e.value(sameLeaf)) >= 1 {
		return false
	}
	return !saysAlike(then.Text, now.Text) && !saysAlike(then.Text, now.Label) && !saysAlike(then.Label, now.Text) && !saysAlike(then.Label, now.Label)
}

func saysAlike(before, after string) bool {
	a, b := wordsOf(before), wordsOf(after)
	return before != "" && after != "" && (mostlyIn(a, b) || mostlyIn(b, a) || len(a)+len(b) == 0)
}

// mostlyIn allows one word in five to be missing, and so none from a short caption.
func mostlyIn(words, others []string) bool {
	missing := 0
	for _, word := range words {
		if !slices.Contains(others, word) {
			missing++
		}
	}
	return len(words) > 0 && 5*missing <= len(words)
}

// wordsOf leaves out figures. In scripts that are written without spaces, each character is a word.
func wordsOf(text string) (words []string) {
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) }) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}
