package propose

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// A clue is one step that describes an element, though perhaps not it alone.
type clue struct {
	step selector.Step
	node *dom.Node
	// doubt is a rough guess at its fragility. It only orders the search; the ranker judges.
	doubt   float32
	matches []*dom.Node
}

// Doubts, by what a clue rests on.
const (
	trusted  = 0.2
	named    = 1
	worded   = 1.2
	plain    = 1.6
	dubious  = 3
	unwanted = 4
)

const (
	maxClasses   = 5
	maxAttrValue = 70
)

type clues struct {
	*search
	node *dom.Node
	all  []*clue
}

func (c *clues) add(step selector.Step, doubt float32) {
	for i := range step.Preds {
		if !c.settings.Allows(step.Preds[i]) {
			return
		}
	}
	c.all = append(c.all, &clue{step: step, node: c.node, doubt: doubt})
}

func (c *clues) tagged(doubt float32, preds ...selector.Pred) {
	c.add(selector.Tagged(c.node, preds...), doubt)
}
func (c *clues) any(doubt float32, preds ...selector.Pred) { c.add(selector.Any(preds...), doubt) }

// markup returns what n's tag, classes and attributes say of it.
func (s *search) markup(n *dom.Node) []*clue {
	if known, ok := s.markups[n]; ok {
		return known
	}
	c := clues{search: s, node: n}
	switch {
	case IsLandmark(n.Tag):
		c.tagged(named)
	case n.Tag != "div" && n.Tag != "span" || n == s.target:
		c.tagged(plain)
	}
	for _, attr := range n.Attrs {
		if !s.settings.AllowsValue(attr.Value) && attr.Name != "class" {
			continue
		}
		switch {
		case attr.Name == "class":
			c.classes()
		case attr.Name == "id":
			c.name(attr, named)
		case slices.Contains(s.settings.TestIDs(), attr.Name):
			c.name(attr, trusted)
		case selector.IsAddress(attr.Name):
			c.link(attr)
		case isDescriptive(n, attr.Name):
			c.attribute(attr)
		}
	}
	s.markups[n] = c.all
	return c.all
}

// IsLandmark reports whether a tag names a region of the page.
func IsLandmark(tag string) bool {
	switch tag {
	case "header", "footer", "nav", "main", "aside", "article", "form", "dialog", "search":
		return true
	default:
		return false
	}
}

func (c *clues) name(attr dom.Attr, doubt float32) {
	if attr.Value == "" {
		return
	}
	form := volatile.Name(attr.Value)
	if form != volatile.Generated && len(attr.Value) <= maxAttrValue {
		if form == volatile.Numbered {
			doubt += named
		}
		c.any(doubt, selector.WithAttr(attr.Name, selector.Equals, attr.Value))
	}
	if form != volatile.Plain {
		c.stem(attr.Name, attr.Value, doubt+named)
	}
}

func (c *clues) stem(attribute, value string, doubt float32) {
	stem, ok := volatile.StemOf(value)
	if !ok || len(stem.Text) > maxAttrValue {
		return
	}
	op := selector.Contains
	switch {
	case attribute == "class":
	case stem.AtStart:
		op = selector.Prefix
	case stem.AtEnd:
		op = selector.Suffix
	}
	c.tagged(doubt, selector.WithAttr(attribute, op, stem.Text))
}

func (c *clues) classes() {
	type class struct {
		name  string
		doubt float32
		users int
	}
	var usable []class
	for _, name := range c.node.Classes {
		form := volatile.Class(name)
		if form == volatile.State || c.node.Doc.Drops(name) || !c.settings.Allows(selector.WithClass(name)) {
			continue
		}
		if (form == volatile.Generated || form == volatile.Numbered) && len(c.node.Classes) <= 2*maxClasses {
			c.stem("class", name, plain+trusted)
		}
		doubt := [...]float32{volatile.Plain: plain, volatile.Numbered: dubious, volatile.Utility: dubious, volatile.Generated: unwanted}[form]
		usable = append(usable, class{name, doubt, len(c.node.Doc.WithClass(name))})
	}
	order.Rising(usable, func(each class) float64 { return float64(each.doubt)*dom.MaxElements + float64(each.users) })
	usable = usable[:min(len(usable), maxClasses)]
	for _, each := range usable {
		doubt := each.doubt
		if each.users == 1 {
			doubt -= 2 * trusted
		}
		c.any(doubt, selector.WithClass(each.name))
		if c.node == c.target {
			c.tagged(doubt+trusted, selector.WithClass(each.name))
		}
	}
	if len(usable) > 1 && usable[0].users > 1 && usable[1].users > 1 && c.node == c.target {
		c.any(usable[1].doubt+named, selector.WithClass(usable[0].name), selector.WithClass(usable[1].name))
	}
}

// isDescriptive reports whether an attribute says what an element is, rather than how it looks,
// what state it is in, or which generated id it points to.
func isDescriptive(n *dom.Node, name string) bool {
	switch name {
	case "name", "type", "for", "role", "aria-label", "title", "alt", "placeholder", "itemprop", "itemtype", "rel", "property",
		"autocomplete", "formcontrolname", "slot", "part", "label", "aria-controls", "aria-labelledby", "hreflang", "headers", "datetime":
		return true
	case "value":
		return n.Tag == "input" || n.Tag == "button" || n.Tag == "option"
	}
	rest, isData := strings.CutPrefix(name, "data-")
	return isData && volatile.Class(rest) == volatile.Plain && !volatile.IsStateAttribute(rest)
}

func (c *clues) attribute(attr dom.Attr) {
	isData := strings.HasPrefix(attr.Name, "data-")
	if isData && (attr.Value == "" || c.node == c.target) || attr.Name == "datetime" {
		c.tagged(plain+trusted, selector.WithAttr(attr.Name, selector.Exists, ""))
	}
	if attr.Value == "" || len(attr.Value) > maxAttrValue || attr.Name == "datetime" || strings.ContainsAny(attr.Value, "\n{") {
		return
	}
	equals := selector.WithAttr(attr.Name, selector.Equals, attr.Value)
	if selector.IsWorded(attr.Name) {
		if !volatile.Text(attr.Value) {
			c.tagged(worded, equals)
			return
		}
		c.tagged(dubious, equals)
		if words, _ := volatile.Words(attr.Value); len(words) >= minWords {
			c.tagged(plain, selector.WithAttr(attr.Name, selector.Contains, words))
		}
		return
	}
	switch form := volatile.Name(attr.Value); {
	case isData && volatile.Class(attr.Value) == volatile.State:
	case form == volatile.Plain && isData:
		c.any(plain, equals)
	case form == volatile.Plain:
		c.tagged(worded, equals)
	case form == volatile.Numbered:
		c.tagged(dubious, equals)
	default:
		c.stem(attr.Name, attr.Value, dubious)
	}
}

// link offers the whole address and the parts of it that outlive a move to another host or folder.
func (c *clues) link(attr dom.Attr) {
	link := attr.Value
	if link == "" || link == "#" || strings.HasPrefix(link, "javascript:") || strings.HasPrefix(link, "data:") || strings.HasPrefix(link, "blob:") {
		return
	}
	u := volatile.SplitURL(link)
	// Credentials stay out of selectors, and a port differs from one environment to the next.
	if strings.Contains(u.Origin, "@") || strings.LastIndexByte(u.Origin, ':') > strings.IndexByte(u.Origin, '/') {
		u.Origin, link = "", ""
	}
	offer := func(op selector.Op, value string, doubt float32) {
		if len(value) <= maxAttrValue && value != "" {
			c.tagged(doubt, selector.WithAttr(attr.Name, op, value))
		}
	}
	if !u.Transient {
		offer(selector.Equals, link, worded)
	}
	path := strings.TrimRight(u.Path, "/")
	last := path[strings.LastIndexByte(path, '/')+1:]
	if host := strings.TrimPrefix(u.Origin[strings.LastIndexByte(u.Origin, '/')+1:], "www."); host != "" {
		offer(selector.Contains, host, plain+trusted)
	}
	if len(last) < minWords {
		return
	}
	if volatile.Name(last) == volatile.Generated {
		if stem, ok := volatile.StemOf(last); ok {
			offer(selector.Contains, stem.Text, plain)
		}
		return
	}
	if last != path {
		last = "/" + last
	}
	offer(selector.Contains, last, worded)
	if path != last && volatile.Name(path) != volatile.Generated {
		offer(selector.Contains, path, plain)
	}
	if u.Rest == "" && link != last {
		offer(selector.Suffix, u.Path[len(path)-len(last):], plain)
	}
}
