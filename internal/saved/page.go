// Package saved is the page port over saved HTML, with no browser. Declarative shadow roots and
// srcdoc frames are entered; styles are known only from tags and style attributes.
package saved

import (
	"context"
	"strings"

	"golang.org/x/net/html"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// Page is a parsed document. It implements port.Port.
type Page struct {
	Doc *dom.Document
	// BaseURL is what relative links resolve against.
	BaseURL string

	sandboxed bool
	nodes     []*html.Node // by dom.ID
	ids       map[*html.Node]dom.ID
	shadows   map[*html.Node]*html.Node
	closed    map[dom.ID]bool
}

// ParseString reads HTML that is already text.
func ParseString(source string) (*Page, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		// Reading a string cannot fail, which leaves the parser's limit on nesting.
		return nil, fault.New(fault.TooLarge, "it nests too deeply to be read without a browser (%v); run open on the file instead", err)
	}
	p := &Page{
		Doc: dom.NewDocument(false), nodes: []*html.Node{root},
		ids: map[*html.Node]dom.ID{}, shadows: map[*html.Node]*html.Node{}, closed: map[dom.ID]bool{},
	}
	builder := p.Doc.Edit()
	builder.Reopen(p.Doc.Root)
	p.addChildren(builder, root, false)
	if len(p.nodes) > dom.MaxElements {
		return nil, port.TooLarge("elements")
	}
	builder.Finish()
	return p, nil
}

func (p *Page) addChildren(builder *dom.Builder, parent *html.Node, hidden bool) {
	for child := range parent.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			builder.Text(child.Data)
		case html.ElementNode:
			p.addElement(builder, child, hidden)
		default:
		}
	}
	builder.Close()
}

func (p *Page) addElement(builder *dom.Builder, source *html.Node, hidden bool) {
	id := dom.ID(len(p.nodes))
	p.nodes, p.ids[source] = append(p.nodes, source), id
	attrs := make([]dom.Attr, len(source.Attr))
	for i, attr := range source.Attr {
		attrs[i] = dom.Attr{Name: attr.Key, Value: attr.Val}
		if attr.Namespace != "" {
			attrs[i].Name = attr.Namespace + ":" + attr.Key
		}
		if len(attr.Val) > dom.MaxValue {
			attrs[i].Value = attr.Val[:dom.MaxValue] + dom.Withheld
		}
	}
	n := builder.Open(id, source.Data, source.Namespace != "", attrs)
	n.Style = styleOf(n, hidden)
	if source.Data == "template" {
		source.FirstChild, source.LastChild = nil, nil // its content is not part of the document
	}
	if shadow, open := takeShadowRoot(source); open {
		p.shadows[source] = shadow
		builder.OpenShadow()
		p.addChildren(builder, shadow, n.Style.Hidden)
	} else if shadow != nil {
		p.closed[id] = true
	}
	p.addChildren(builder, source, n.Style.Hidden)
}

// takeShadowRoot detaches the template that declares the host's shadow root, if there is one.
func takeShadowRoot(host *html.Node) (root *html.Node, open bool) {
	for child := range host.ChildNodes() {
		for _, attr := range child.Attr {
			if child.Data == "template" && attr.Key == "shadowrootmode" {
				host.RemoveChild(child)
				child.Type = html.DocumentNode
				return child, attr.Val == "open"
			}
		}
	}
	return nil, false
}

// Read implements port.Port.
func (p *Page) Read(_ context.Context, request port.Request) (port.Reply, error) {
	reply := port.Reply{Doc: p.Doc, Epoch: "saved", BaseURL: p.BaseURL, CrossOrigin: p.sandboxed}
	for _, query := range request.Queries {
		reply.Matches = append(reply.Matches, p.run(query))
	}
	for _, id := range request.Closed {
		if p.closed[id] {
			reply.Closed = append(reply.Closed, id)
		}
	}
	return reply, nil
}

// Frame implements port.Port.
func (p *Page) Frame(_ context.Context, element dom.ID) (port.Port, error) {
	for _, attr := range p.nodes[element].Attr {
		if attr.Key == "srcdoc" {
			inner, err := ParseString(attr.Val)
			if err != nil {
				return nil, err
			}
			owner := p.Doc.Node(element)
			inner.sandboxed = owner.Has("sandbox") && !strings.Contains(owner.Attr("sandbox"), "allow-same-origin")
			return inner, nil
		}
	}
	return nil, fault.New(fault.Unreachable, "saved HTML does not hold this frame's document; open the page in a browser")
}
