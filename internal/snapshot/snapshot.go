// Package snapshot decodes the flat buffer in which the page port sends a document, or the part of
// it that changed.
//
// The buffer is a run of fields, each ended by U+007F, a character that JSON messages carry in one
// byte and that the port takes out of the page's own strings. A field's first byte says what it is:
//
//	<id tag   opens an HTML element       {id tag   opens any other element
//	@name     an attribute of the element just opened or named; the next field is its value
//	'text     text                        #         opens the shadow root
//	>         closes what is open         =id       an unchanged child, in a patch
//	~id       reopens a node, whose content follows
//	!id       names an element whose attributes follow
//
// A whole document is a patch that reopens node 0 of an empty one.
package snapshot

import (
	"errors"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

const (
	separator = 0x7f
	attrSlab  = 1024
)

// ErrDamaged reports a buffer that does not fit the document, which must then be thrown away.
var ErrDamaged = errors.New("the page's snapshot is damaged")

// Apply writes the buffer into doc. The index keeps slices of the buffer and copies nothing.
func Apply(doc *dom.Document, buffer string) error {
	d := decoder{doc: doc, builder: doc.Edit(), rest: buffer}
	for d.rest != "" {
		if field := d.next(); field == "" || !d.apply(field[0], field[1:]) {
			return ErrDamaged
		}
	}
	if d.builder.Depth() != 0 {
		return ErrDamaged
	}
	d.builder.Finish()
	return nil
}

type decoder struct {
	doc     *dom.Document
	builder *dom.Builder
	rest    string
	attrs   []dom.Attr
}

func (d *decoder) next() string {
	end := strings.IndexByte(d.rest, separator)
	if end < 0 {
		d.rest = ""
		return ""
	}
	field := d.rest[:end]
	d.rest = d.rest[end+1:]
	return field
}

func (d *decoder) apply(kind byte, body string) bool {
	if d.builder.Depth() == 0 {
		return d.applyToExisting(kind, d.node(body))
	}
	switch kind {
	case '<', '{':
		number, tag, _ := strings.Cut(body, " ")
		id, err := strconv.ParseInt(number, 10, 32)
		if err != nil || id <= 0 || tag == "" || tag[0] == '#' {
			return false
		}
		d.builder.Open(dom.ID(id), tag, kind == '{', d.readAttrs())
	case '\'':
		d.builder.Text(body)
	case '#':
		return d.builder.OpenShadow()
	case '>':
		d.builder.Close()
	case '=':
		child := d.node(body)
		return child != nil && d.builder.Keep(child)
	default:
		return false
	}
	return true
}

func (d *decoder) applyToExisting(kind byte, n *dom.Node) bool {
	switch {
	case n != nil && kind == '~':
		d.builder.Reopen(n)
	case n != nil && kind == '!' && n.Parent != nil:
		d.builder.SetAttrs(n, d.readAttrs())
	default:
		return false
	}
	return true
}

func (d *decoder) node(number string) *dom.Node {
	id, err := strconv.ParseInt(number, 10, 32)
	if err != nil {
		return nil
	}
	return d.doc.Node(dom.ID(id))
}

func (d *decoder) readAttrs() []dom.Attr {
	if cap(d.attrs) < attrSlab/16 {
		d.attrs = make([]dom.Attr, 0, min(attrSlab, attrSlab/16+len(d.rest)/8))
	}
	for strings.HasPrefix(d.rest, "@") {
		name := strings.TrimPrefix(d.next(), "@")
		d.attrs = append(d.attrs, dom.Attr{Name: name, Value: d.next()})
	}
	count := len(d.attrs)
	attrs := d.attrs[:count:count]
	d.attrs = d.attrs[count:]
	return attrs
}
