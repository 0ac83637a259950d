package inspect

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// WeakScore is the chance of surviving below which a candidate is weak.
const WeakScore = 0.75

// Advice says that the best candidate is weak, and what to add to the page.
type Advice struct {
	Message string `json:"message"`
	// TestID is the attribute to add, such as data-testid="save-button". It is empty if the settings allow none.
	TestID string `json:"testId,omitempty"`
}

// Advise returns nil unless the best candidate for these elements is weak.
func Advise(best selector.Candidate, members []*dom.Node, s *settings.Settings) *Advice {
	findings := Fragility(best, s)
	// A list counts positions to name a column, which its score already allows for.
	fragile := len(members) == 1 && len(findings) > 0 && gravity[findings[0].Risk] >= gravity[Position]
	if len(members) == 0 || best.Score >= WeakScore && !fragile {
		return nil
	}
	advice := &Advice{Message: weakness(findings), TestID: testID(members, s)}
	switch {
	case advice.TestID == "":
	case len(members) > 1:
		advice.Message += remedy + advice.TestID + " to each item."
	default:
		advice.Message += remedy + advice.TestID + " to the element."
	}
	return advice
}

const remedy = " If you can edit the page, add "

func weakness(findings Findings) string {
	if len(findings) == 0 {
		return "The best selector is weak: nothing lasting sets this apart."
	}
	return "The best selector is weak: " + withSubject(findings[0].Message) + "."
}

// About returns the advice with the weakness of another candidate for the same elements.
func (a Advice) About(c selector.Candidate) *Advice {
	_, addition, found := strings.Cut(a.Message, remedy)
	if a.Message = weakness(Fragility(c, &settings.Settings{})); found {
		a.Message += remedy + addition
	}
	return &a
}

func withSubject(message string) string {
	if strings.HasPrefix(message, "the ") || strings.HasPrefix(message, ":") {
		return message
	}
	return "it " + message
}

// testID prefers the attribute that the page already uses, and a value that it does not.
func testID(members []*dom.Node, s *settings.Settings) string {
	doc := members[0].Doc
	names := slices.DeleteFunc(slices.Clone(s.TestIDs()), func(name string) bool { return !s.AllowsAttribute(name) })
	if len(names) == 0 {
		return ""
	}
	name := names[max(0, slices.IndexFunc(names, func(name string) bool { return len(doc.WithAttr(name)) > 0 }))]
	for _, value := range values(members) {
		if s.AllowsValue(value) && len(doc.WithAttrValue(name, value)) == 0 {
			return name + "=" + strconv.Quote(value)
		}
	}
	return ""
}

// values returns names for the elements, from the plainest to the most qualified.
func values(members []*dom.Node) []string {
	n := members[0]
	noun, own := slug(aria.Role(n), n.Tag), slug(aria.Name(n), n.Attr("name"), plainName(n))
	if len(members) > 1 {
		noun, own = "item", plainName(n)
	}
	around := ""
	for outer := n.ParentOrHost(); outer != nil && around == ""; outer = outer.ParentOrHost() {
		around = slug(outer.Attr("aria-label"), plainName(outer))
	}
	join := func(words ...string) string {
		return strings.Join(slices.Compact(strings.FieldsFunc(strings.Join(words, "-"), func(r rune) bool { return r == '-' })), "-")
	}
	if own == "" {
		own = around
	}
	return []string{join(own, noun), join(around, own, noun), join(around, own, "main", noun), join(around, own, "other", noun)}
}

// plainName returns the words of n's first id or class that someone chose.
func plainName(n *dom.Node) string {
	for _, name := range append([]string{n.Attr("id")}, n.Classes...) {
		if name != "" && volatile.Class(name) == volatile.Plain {
			return slug(name)
		}
	}
	return ""
}

const maxSlugWords = 3

// slug joins the first words, without figures, of the first text that has any.
func slug(texts ...string) string {
	for _, text := range texts {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if words = slices.DeleteFunc(words, volatile.Text); len(words) > 0 {
			return strings.Join(words[:min(len(words), maxSlugWords)], "-")
		}
	}
	return ""
}
