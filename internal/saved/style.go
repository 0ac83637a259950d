package saved

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

var (
	unrenderedTags = strings.Fields(`head script style template datalist title meta link base noscript param source track`)
	inlineTags     = strings.Fields(`a abbr b bdi bdo br cite code data del dfn em font i iframe img ins kbd label mark output
		picture q s samp small span strong sub sup svg time u var video wbr`)
)

// styleOf applies the browser's defaults and the style attribute. Style sheets are not read.
func styleOf(n *dom.Node, insideHidden bool) dom.Style {
	inline := strings.ReplaceAll(strings.ToLower(n.Attr("style")), " ", "")
	folded := n.Parent.Tag == "details" && !n.Parent.Has("open") && n.Tag != "summary"
	hidden := insideHidden || folded || n.Has("hidden") || n.InputType() == "hidden" || n.Tag == "dialog" && !n.Has("open") ||
		slices.Contains(unrenderedTags, n.Tag) || strings.Contains(inline, "display:none") || strings.Contains(inline, "visibility:hidden")
	block := !n.Foreign && !strings.Contains(n.Tag, "-") && !slices.Contains(inlineTags, n.Tag)
	return dom.Style{Read: true, Hidden: hidden, Block: block}
}
