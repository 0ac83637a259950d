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

// Classed tests that an element has any class.
var Classed = selector.Pred{Kind: selector.Attr, Name: "class", Op: selector.Exists}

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
			c.attribute(attr.Name, attr.Value)
		}
	}
	order.Rising(c.traits, func(each Trait) Kind { return each.Kind })
	return c.traits[:min(len(c.traits), maxTraits)]
}

type collector struct {
	settings *settings.Settings
	traits   []Trait
}

// add adds a test of an attribute or, without a name, for a class.
func (c *collector) add(kind Kind, name string, op selector.Op, value string) {
	for i := range c.traits {
		if known := &c.traits[i].Pred; known.Op == op && known.Name == name && known.Value == value {
			return
		}
	}
	pred := selector.WithAttr(name, op, value)
	if name == "" {
		pred.Kind = selector.Class
	}
	if len(value) <= 2*maxValue && c.settings.Allows(pred) {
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
		c.add(kind, "", selector.Equals, class)
		if stem, ok := volatile.StemOf(class); ok && (kind == Numbered || kind == Generated) && c.settings.AllowsValue(class) {
			c.add(Stem, "class", selector.Contains, stem.Text)
		}
	}
}

func (c *collector) id(id string) {
	if id == "" {
		return
	}
	c.name("id", id, ID)
	c.add(Presence, "id", selector.Exists, "")
}

// name adds a value that a program reads, and its stem if it has a part that varies.
func (c *collector) name(attribute, value string, plain Kind) {
	form := volatile.Name(value)
	if form == volatile.Plain {
		c.add(plain, attribute, selector.Equals, value)
		return
	}
	c.add(kindOfForm[form], attribute, selector.Equals, value)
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
		c.add(Stem, attribute, op, stem.Text)
	} else if word := strings.TrimRight(value, "0123456789"); len(word) >= 3 && volatile.Name(word) == volatile.Plain {
		c.add(Stem, attribute, selector.Prefix, word)
	}
}

var (
	meaningAttributes = []string{
		"itemprop", "itemtype", "role", "rel", "property", "headers", "scope", "slot", "part", "data-label", "data-th", "data-title", "data-field",
	}
	looksAttributes = []string{
		"style", "align", "valign", "width", "height", "bgcolor", "color", "size", "face", "border", "cellpadding", "cellspacing", "nowrap", "target", "dir",
	}
	stateAttributes = []string{
		"aria-current", "aria-selected", "aria-expanded", "aria-checked", "aria-disabled", "aria-hidden", "hidden", "disabled", "selected", "checked", "open", "tabindex",
	}
)

func (c *collector) attribute(name, value string) {
	kind, hasMeaning := Presence, slices.Contains(meaningAttributes, name)
	switch {
	case hasMeaning && value != "presentation" && (name != "rel" || !strings.HasPrefix(value, "no")):
		kind = Meaning
	case hasMeaning || slices.Contains(looksAttributes, name):
		kind = Looks
	case slices.Contains(stateAttributes, name):
		kind = State
	case volatile.Name(name) == volatile.Generated || strings.HasPrefix(name, "_ng") || strings.HasPrefix(name, "data-v-"):
		kind = Generated
	}
	if !hasMeaning {
		c.add(kind, name, selector.Exists, "")
	}
	switch {
	case value == "" || len(value) > maxValue || kind == Generated:
	case strings.HasPrefix(name, "on"): // a handler's code, which no one keeps for a selector's sake
	case kind != Presence:
		c.add(kind, name, selector.Equals, value)
	case slices.Contains(c.settings.TestIDs(), name):
		c.name(name, value, TestID)
	default:
		c.name(name, value, Value)
	}
}

// link adds the parts of an address that links of one sort share: the first folder, the last
// folder, the file type and the names of the parameters.
func (c *collector) link(attr dom.Attr) {
	c.add(Presence, attr.Name, selector.Exists, "")
	if strings.HasPrefix(attr.Value, "data:") || !c.settings.AllowsValue(attr.Value) {
		return
	}
	shape := func(op selector.Op, part string) {
		if len(part) > 2 && len(part) <= maxValue && volatile.Name(part) == volatile.Plain {
			c.add(LinkShape, attr.Name, op, part)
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
