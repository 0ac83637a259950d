package view

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// holdsInput reports whether n's content is what a person typed, or was worked out from it.
func holdsInput(n *dom.Node) bool {
	for ; n != nil; n = n.Parent {
		if role := n.Attr("role"); n.Editable() || n.Tag == "textarea" || n.Tag == "output" || role == "textbox" || role == "searchbox" {
			return true
		}
	}
	return false
}

var neverShown = []string{"checked", "selected", "aria-checked", "aria-valuenow", "aria-valuetext", "srcdoc", "nonce", wire.TargetAttribute}

// shownValue returns an attribute's value as a backend may see it, and false if not at all.
func shownValue(n *dom.Node, attr dom.Attr) (string, bool) {
	if attr.Value == dom.Withheld || n.Parent.Editable() || strings.ContainsAny(attr.Name, `"'<>=/`) {
		return "", false
	}
	if slices.Contains(neverShown, attr.Name) {
		return "", false
	}
	switch attr.Name {
	case "value":
		return attr.Value, n.IsInputButton()
	case "class", "id":
		return attr.Value, true
	default:
		return RedactURL(attr.Value), true
	}
}

// RedactURL takes the password and the values of the query out of an address, or out of a value
// that holds some. A fragment with parameters counts as a query, and so does ";session=1" in a path.
func RedactURL(address string) string {
	if strings.Contains(address, "@") {
		parts := strings.Split(address, "//")
		for i, part := range parts[1:] {
			parts[i+1] = part[strings.LastIndexByte(part[:strings.IndexAny(part+"/", "/?# ")], '@')+1:]
		}
		address = strings.Join(parts, "//")
	}
	start := queryStart(address)
	if start < 0 {
		return address
	}
	var names []string
	for _, parameter := range strings.Split(address[start:], "&") {
		if name, _, found := strings.Cut(parameter, "="); found {
			names = append(names, name+"=")
		}
	}
	return address[:start] + strings.Join(names, "&")
}

// queryStart returns where the parameters begin, or -1. A question mark that ends a word starts none.
func queryStart(text string) int {
	lastEquals, slash := strings.LastIndexByte(text, '='), strings.IndexByte(text, '/')
	for i := range len(text) - 1 {
		if text[i] == '?' && !strings.ContainsRune(" \t\n\"')!?", rune(text[i+1])) || text[i] == '#' && i < lastEquals ||
			text[i] == ';' && 0 <= slash && slash < i && isParameter(text[i+1:]) {
			return i + 1
		}
	}
	return -1
}

func isParameter(text string) bool {
	end := strings.IndexAny(text, "= :;")
	return end > 0 && text[end] == '='
}

// redactText applies RedactURL to each word, since pages print addresses too.
func redactText(text string) string {
	if !strings.ContainsAny(text, "?#@;") {
		return text
	}
	var out strings.Builder
	for text != "" {
		end := strings.IndexFunc(text, unicode.IsSpace)
		if end < 0 {
			end = len(text)
		}
		rest := strings.TrimLeftFunc(text[end:], unicode.IsSpace)
		if word := text[:end]; strings.ContainsAny(word, "/=") {
			out.WriteString(RedactURL(word))
		} else {
			out.WriteString(word)
		}
		out.WriteString(text[end : len(text)-len(rest)])
		text = rest
	}
	return out.String()
}

// Quotes reports whether every name, value and text in the selector is one that the view shows.
func Quotes(view string, s selector.Selector) bool {
	quotes := true
	for _, path := range s.Paths() {
		selector.Walk(path, func(pred *selector.Pred) { quotes = quotes && strings.Contains(view, escaper.Replace(pred.Value)) })
	}
	return quotes
}

// Probes reports whether the selector compares a part of something that a view would not show.
// Whoever learns what such selectors match can spell that thing out, letter by letter.
func Probes(doc *dom.Document, s selector.Selector) bool {
	return slices.ContainsFunc(s.Paths(), func(path []selector.Step) bool { return probes(doc, path) })
}

func probes(doc *dom.Document, steps []selector.Step) bool {
	for _, step := range steps {
		reaches := func(n *dom.Node) bool { return step.Tag == "" || strings.EqualFold(step.Tag, n.Tag) }
		for _, pred := range step.Preds {
			partial := pred.Op != selector.Equals && pred.Op != selector.Exists
			if probes(doc, pred.Sub) || partial && comparesRedacted(doc, pred, reaches) {
				return true
			}
		}
	}
	return false
}

func comparesRedacted(doc *dom.Document, pred selector.Pred, reaches func(*dom.Node) bool) bool {
	if pred.Kind == selector.Attr {
		return slices.ContainsFunc(doc.WithAttr(pred.Name), func(n *dom.Node) bool {
			value := n.Attr(pred.Name)
			shown, ok := shownValue(n, dom.Attr{Name: pred.Name, Value: value})
			switch {
			case !reaches(n) || value == "":
				return false
			case !ok || dropped(n):
				return true
			default:
				// A prefix that ends before any query or password does not depend on them.
				return shown != value && (pred.Op != selector.Prefix || strings.ContainsAny(pred.Value, "?#;") || strings.Contains(value, "@"))
			}
		})
	}
	seen := map[*dom.Node]bool{}
	return slices.ContainsFunc(doc.Nodes, func(n *dom.Node) bool {
		if text := n.OwnText(); !holdsInput(n) && !strings.Contains(text, dom.Withheld) && redactText(text) == text {
			return false
		}
		for ; n != nil && !seen[n]; n = n.Parent {
			if seen[n] = true; reaches(n) {
				return true
			}
		}
		return false
	})
}
