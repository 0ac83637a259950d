// Package trait lists what an element may have in common with others of its sort: the predicates
// from which selectors for lists and for the fields of their rows are built.
package trait

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Kind says what a trait rests on, and so how well it is likely to last.
type Kind uint8

// The kinds.
const (
	TestID    Kind = iota
	Meaning        // microdata, a role or a relation
	Class          // a class that someone chose
	ID             // an id that someone chose
	Stem           // the lasting part of a numbered or generated class or id
	Value          // another attribute with a plain value
	Presence       // an attribute, whatever its value
	LinkShape      // the start, file type or parameter of a link
	Looks          // a utility class or a presentational attribute
	Numbered       // a name with a counter
	Generated      // a name with a hash
	State          // a class or attribute that comes and goes
	Kinds          // the number of kinds
)

// Trait is a predicate that an element satisfies.
type Trait struct {
	Pred selector.Pred
	Kind Kind
}

const (
	maxValue   = 48
	maxClasses = 12
	maxTraits  = 32
)

// Of returns the traits of an element that the settings allow, the most lasting kinds first.
func Of(n *dom.Node, s *settings.Settings) []Trait {
	c := collector{settings: s}
	for _, attr := range n.Attrs {
		if !s.AllowsAttribute(attr.Name) || strings.ContainsAny(attr.Name, ":@") || attr.Name != strings.ToLower(attr.Name) {
			continue
		}
		switch attr.Name {
		case "class":
			c.classes(n)
		case "id":
			c.id(attr.Value)
		case "href", "src":
			c.link(attr)
		default:
			c.attribute(attr)
		}
	}
	order.Rising(c.traits, func(each Trait) int { return int(each.Kind) })
	return c.traits[:min(len(c.traits), maxTraits)]
}

type collector struct {
	settings *settings.Settings
	traits   []Trait
}

func (c *collector) add(kind Kind, pred selector.Pred) {
	same := func(t Trait) bool {
		return t.Pred.Op == pred.Op && t.Pred.Name == pred.Name && t.Pred.Value == pred.Value
	}
	if len(pred.Value) <= 2*maxValue && c.settings.Allows(pred) && !slices.ContainsFunc(c.traits, same) {
		c.traits = append(c.traits, Trait{pred, kind})
	}
}

var kindOfForm = [...]Kind{
	volatile.Plain: Class, volatile.Numbered: Numbered, volatile.Utility: Looks, volatile.State: State, volatile.Generated: Generated,
}

func (c *collector) classes(n *dom.Node) {
	for i, class := range n.Classes {
		kind := kindOfForm[volatile.Class(class)]
		if i >= maxClasses && kind != Class {
			continue
		}
		c.add(kind, selector.WithClass(class))
		if stem, ok := volatile.StemOf(class); ok && (kind == Numbered || kind == Generated) && c.settings.AllowsValue(class) {
			c.add(Stem, selector.WithAttr("class", selector.Contains, stem.Text))
		}
	}
}

func (c *collector) id(id string) {
	if id == "" {
		return
	}
	c.name("id", id, ID)
	c.add(Presence, selector.WithAttr("id", selector.Exists, ""))
}

// name adds a value that a program reads, and its stem if it has a part that varies.
func (c *collector) name(attribute, value string, plain Kind) {
	form := volatile.Name(value)
	if form == volatile.Plain {
		c.add(plain, selector.WithAttr(attribute, selector.Equals, value))
		return
	}
	c.add(kindOfForm[form], selector.WithAttr(attribute, selector.Equals, value))
	if !c.settings.AllowsValue(value) {
		return
	}
	if stem, ok := volatile.StemOf(value); ok {
		op := selector.Contains
		if stem.AtStart {
			op = selector.Prefix
		} else if stem.AtEnd {
			op = selector.Suffix
		}
		c.add(Stem, selector.WithAttr(attribute, op, stem.Text))
	} else if word := strings.TrimRight(value, "0123456789"); len(word) >= 3 && volatile.Name(word) == volatile.Plain {
		c.add(Stem, selector.WithAttr(attribute, selector.Prefix, word))
	}
}

func (c *collector) attribute(attr dom.Attr) {
	exists, equals := selector.WithAttr(attr.Name, selector.Exists, ""), selector.WithAttr(attr.Name, selector.Equals, attr.Value)
	short := attr.Value != "" && len(attr.Value) <= maxValue
	switch attr.Name {
	case "itemprop", "itemtype", "role", "rel", "property", "headers", "scope", "slot", "part", "data-label", "data-th", "data-title", "data-field":
		if attr.Value == "presentation" || attr.Name == "rel" && strings.HasPrefix(attr.Value, "no") {
			c.add(Looks, equals)
		} else if short {
			c.add(Meaning, equals)
		}
	case "style", "align", "valign", "width", "height", "bgcolor", "color", "size", "face", "border", "cellpadding", "cellspacing", "nowrap", "target", "dir":
		c.add(Looks, exists)
		if short {
			c.add(Looks, equals)
		}
	case "aria-current", "aria-selected", "aria-expanded", "aria-checked", "aria-disabled", "aria-hidden", "hidden", "disabled", "selected", "checked", "open", "tabindex":
		c.add(State, exists)
		if short {
			c.add(State, equals)
		}
	default:
		if volatile.Name(attr.Name) == volatile.Generated || strings.HasPrefix(attr.Name, "_ng") || strings.HasPrefix(attr.Name, "data-v-") {
			c.add(Generated, exists)
			return
		}
		c.add(Presence, exists)
		if short && slices.Contains(c.settings.TestIDs(), attr.Name) {
			c.name(attr.Name, attr.Value, TestID)
		} else if short {
			c.name(attr.Name, attr.Value, Value)
		}
	}
}

// link adds the parts of an address that links of one sort share: the first folder, the last
// folder, the file type and the names of the parameters.
func (c *collector) link(attr dom.Attr) {
	c.add(Presence, selector.WithAttr(attr.Name, selector.Exists, ""))
	if strings.HasPrefix(attr.Value, "data:") || !c.settings.AllowsValue(attr.Value) {
		return
	}
	shape := func(op selector.Op, part string) {
		if len(part) > 2 && len(part) <= maxValue && volatile.Name(part) == volatile.Plain {
			c.add(LinkShape, selector.WithAttr(attr.Name, op, part))
		}
	}
	link := volatile.SplitURL(attr.Value)
	if scheme, _, found := strings.Cut(link.Path, ":"); found {
		shape(selector.Prefix, scheme+":")
		return
	}
	parts := strings.Split(link.Path, "/")
	folders, file := parts[:len(parts)-1], parts[len(parts)-1]
	for i, folder := range folders {
		if i > 0 && (i == 1 || i >= len(folders)-2) {
			shape(selector.Contains, "/"+folder+"/")
		}
	}
	if dot := strings.LastIndexByte(file, '.'); dot >= 0 && link.Rest == "" {
		shape(selector.Suffix, file[dot:])
	} else if dot >= 0 {
		shape(selector.Contains, file)
	}
	for i, parameter := range strings.FieldsFunc(link.Rest, func(r rune) bool { return r == '?' || r == '&' }) {
		if name, _, found := strings.Cut(parameter, "="); found && i < 6 {
			shape(selector.Contains, name+"=")
		}
	}
}

// Named returns the first class of n that says what it is, or "".
func Named(n *dom.Node) string {
	for _, class := range n.Classes {
		if volatile.Class(class) == volatile.Plain {
			return class
		}
	}
	return ""
}
