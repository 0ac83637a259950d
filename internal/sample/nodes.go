package sample

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// Elements returns a document's elements, those in shadow roots too.
func Elements(doc *dom.Document) []*dom.Node {
	return slices.DeleteFunc(slices.Clone(doc.Nodes), func(n *dom.Node) bool { return !n.IsElement() })
}

// Everywhere returns the elements of a frame that has been read, and of the frames in it.
func Everywhere(ctx context.Context, frame *page.Frame) ([]page.Element, error) {
	var all []page.Element
	for _, n := range Elements(frame.Doc) {
		if all = append(all, page.Element{Frame: frame, Node: n}); !n.IsFrame() {
			continue
		}
		inner, err := frame.Enter(ctx, n)
		if err != nil {
			return nil, err
		}
		inside, err := Everywhere(ctx, inner)
		if err != nil {
			return nil, err
		}
		all = append(all, inside...)
	}
	return all, nil
}

// Outline writes all that the index holds of a tree, one node a line.
func Outline(n *dom.Node) string {
	var out strings.Builder
	for _, n := range n.Doc.Nodes[n.Order:n.End] {
		fmt.Fprintf(&out, "%*s%s %t %q %q %d/%d/%d", n.Depth, "", n.Tag, n.Foreign, n.Attrs, n.Classes, n.Index, n.TypeIndex, n.TypeCount)
		for i := range len(n.Children) + 1 {
			fmt.Fprintf(&out, " %q", n.TextBefore(i))
		}
		fmt.Fprintf(&out, " %q, of %d", n.Squashed(), len(n.Doc.WithTag(n.Tag)))
		for _, attr := range n.Attrs {
			fmt.Fprint(&out, " ", slices.Index(n.Doc.WithAttrValue(attr.Name, attr.Value), n))
		}
		for _, class := range n.Classes {
			fmt.Fprint(&out, " ", slices.Index(n.Doc.WithClass(class), n))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// Orders returns the nodes' places in the document, which compare and print better than nodes do.
func Orders(nodes []*dom.Node) []int32 {
	orders := []int32{}
	for _, n := range nodes {
		orders = append(orders, n.Order)
	}
	return orders
}

// Marks returns the id attributes of the nodes, joined by spaces.
func Marks(nodes []*dom.Node) string {
	var ids []string
	for _, n := range nodes {
		ids = append(ids, n.Attr("id"))
	}
	return strings.Join(ids, " ")
}
