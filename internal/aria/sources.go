package aria

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Styles change without any mutation, so a name is only as fresh as the styles it was built from.
// This file finds, without styles, the few elements that could bear a name and what each depends on.

// MightBeNamed reports whether n's name could contain the squashed text, whichever of its parts
// are hidden.
func MightBeNamed(n *dom.Node, squashed string) bool {
	material := n.Memo
	if material == "" {
		g := gatherer{material: []byte{' '}}
		g.gather(n)
		material = string(g.material)
		if !g.refers {
			n.Memo = material
		}
	}
	for i := 0; i < len(material) && squashed != ""; i++ {
		if material[i] == squashed[0] {
			squashed = squashed[1:]
		}
	}
	return squashed == ""
}

// AppendSources appends the elements whose styles decide n's name and whether it is hidden.
func AppendSources(sources []*dom.Node, n *dom.Node) []*dom.Node {
	g := gatherer{sources: sources, wantSources: true}
	g.gather(n)
	return g.sources
}

type gatherer struct {
	material    []byte
	sources     []*dom.Node
	wantSources bool
	// outside lists the elements reached by a reference, which may lie outside the subtree.
	outside []*dom.Node
	// refers is set once an element may take words from outside, which a Memo would not follow.
	refers bool
}

func (g *gatherer) add(text string) {
	if !g.wantSources {
		g.material = dom.AppendSquashed(g.material, text)
	}
}

func (g *gatherer) gather(n *dom.Node) {
	if g.wantSources {
		g.sources = append(g.sources, n)
	}
	refers := n.Tag == "slot" || isLabelable(n)
	for _, attr := range n.Attrs {
		switch attr.Name {
		case "aria-label", "alt", "title", "value", "label", "placeholder", "summary", "xlink:title":
			g.add(attr.Value)
		case "aria-labelledby", "aria-owns":
			refers = true
		}
	}
	if refers {
		g.refers = true
		g.add(defaultCaption(n))
		g.follow(references(n, "aria-labelledby"))
		g.follow(Labels(n))
	}
	g.add(n.Style.Before)
	Content(n, g.add, g.gather)
	if refers {
		g.follow(Owned(n))
	}
	g.add(n.Style.After)
}

func (g *gatherer) follow(targets []*dom.Node) {
	for _, target := range targets {
		if !slices.Contains(g.outside, target) {
			g.outside = append(g.outside, target)
			g.gather(target)
		}
	}
}
