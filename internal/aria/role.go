// Package aria computes roles and accessible names from the index, to the same result as
// Playwright's role and label locators. Where the index lacks what a name needs, it says so.
package aria

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/words"
)

var knownRoles = words.SetOf(`alert alertdialog application article banner blockquote button caption cell checkbox code
	columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
	generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar
	menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio
	radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
	superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`)

// nativeRoles lists the tags that can have each role without a role attribute. As a map literal it
// would compile to twenty times the size.
const nativeRoles = `article=article banner=header blockquote=blockquote button=button,input caption=caption cell=td checkbox=input
	code=code columnheader=th combobox=select,input complementary=aside contentinfo=footer definition=dd deletion=del
	dialog=dialog document=html emphasis=em figure=figure form=form gridcell=td group=details,fieldset,optgroup
	heading=h1,h2,h3,h4,h5,h6 img=img,svg insertion=ins link=a,area list=ul,ol,menu listbox=select,datalist listitem=li
	main=main mark=mark math=math meter=meter navigation=nav option=option paragraph=p progressbar=progress radio=input
	region=section row=tr rowgroup=thead,tbody,tfoot rowheader=th search=search searchbox=input separator=hr slider=input
	spinbutton=input status=output strong=strong subscript=sub superscript=sup table=table term=dt,dfn
	textbox=textarea,input time=time`

// Tags with several roles are decided in nativeRole before roleByTag is read.
var tagsByRole, roleByTag = func() (map[string][]string, map[string]string) {
	tags, roles := map[string][]string{}, map[string]string{}
	for entry := range strings.FieldsSeq(nativeRoles) {
		role, list, _ := strings.Cut(entry, "=")
		tags[role] = strings.Split(list, ",")
		for _, tag := range tags[role] {
			roles[tag] = role
		}
	}
	return tags, roles
}()

var globalAttributes = words.SetOf(`aria-atomic aria-busy aria-controls aria-current aria-describedby aria-details
	aria-dropeffect aria-flowto aria-grabbed aria-hidden aria-keyshortcuts aria-live aria-owns aria-relevant
	aria-roledescription`)

// Role returns the element's role, or "" if it has none.
func Role(n *dom.Node) string {
	stated := statedRole(n)
	if stated != "" && !isPresentational(stated) {
		return stated
	}
	native := nativeRole(n)
	if native != "" && inheritsPresentation(n) {
		native = "presentation"
	}
	if stated != "" && !resistsPresentation(n, native) {
		return stated
	}
	return native
}

// WithRole returns the elements that have the role, hidden ones too, in document order.
func WithRole(doc *dom.Document, role string) []*dom.Node {
	var found []*dom.Node
	add := func(pool []*dom.Node) {
		found = dom.Merge(found, dom.Keep(pool, func(n *dom.Node) bool { return Role(n) == role }))
	}
	for _, tag := range tagsByRole[role] {
		add(doc.WithTag(tag))
	}
	add(doc.WithAttr("role"))
	return found
}

func statedRole(n *dom.Node) string {
	stated := n.Attr("role")
	if stated == "" || knownRoles[stated] {
		return stated
	}
	for role := range strings.SplitSeq(strings.ToLower(stated), " ") {
		if role = strings.TrimSpace(role); knownRoles[role] {
			return role
		}
	}
	return ""
}

func isPresentational(role string) bool { return role == "none" || role == "presentation" }

func nativeRole(n *dom.Node) string {
	holds := true
	switch n.Tag {
	case "div", "span":
		return ""
	case "a", "area":
		holds = n.Has("href")
	case "header", "footer":
		holds = !insideSection(n)
	case "form", "section":
		holds = n.Has("aria-label") || n.Has("aria-labelledby")
	case "img":
		if alt, ok := n.Lookup("alt"); ok && alt == "" && n.Attr("title") == "" && !resistsPresentation(n, "") {
			return "presentation"
		}
	case "input":
		return inputRole(n)
	case "select":
		if size, _ := strconv.Atoi(n.Attr("size")); size > 1 || n.Has("multiple") {
			return "listbox"
		}
		return "combobox"
	case "td":
		if table := closest(n, "table"); table != nil && (statedRole(table) == "grid" || statedRole(table) == "treegrid") {
			return "gridcell"
		}
		return "cell"
	case "th":
		return headerCellRole(n)
	}
	if !holds {
		return ""
	}
	return roleByTag[n.Tag]
}

func inputRole(n *dom.Node) string {
	switch kind := n.InputType(); kind {
	case "hidden":
		return ""
	case "button", "submit", "reset", "image", "file":
		return "button"
	case "checkbox", "radio":
		return kind
	case "number":
		return "spinbutton"
	case "range":
		return "slider"
	case "password", "color", "date", "datetime-local", "month", "time", "week":
		return "textbox"
	default:
		if lists := references(n, "list"); len(lists) > 0 && lists[0].Tag == "datalist" {
			return "combobox"
		}
		if kind == "search" {
			return "searchbox"
		}
		return "textbox"
	}
}

func headerCellRole(n *dom.Node) string {
	scope := n.Attr("scope")
	besideData := slices.ContainsFunc([]*dom.Node{n.Sibling(-1), n.Sibling(1)}, func(cell *dom.Node) bool {
		return cell != nil && cell.Tag == "td" && (len(cell.Children) > 0 || cell.Text() != "")
	})
	switch {
	case scope == "col" || scope == "colgroup":
		return "columnheader"
	case scope == "row" || scope == "rowgroup" || besideData:
		return "rowheader"
	case len(n.Parent.Children) == 1 && isOnlyRow(n.Parent):
		return ""
	default:
		return "columnheader"
	}
}

func isOnlyRow(row *dom.Node) bool {
	table := closest(row, "table")
	return row.Tag == "tr" && table != nil && len(table.Under(row.Doc.WithTag("tr"))) <= 1
}

func insideSection(n *dom.Node) bool {
	for ; n != nil; n = n.ParentOrHost() {
		role, stated := n.Lookup("role")
		if !stated {
			role = roleByTag[n.Tag]
		}
		if role == "article" || role == "complementary" || role == "main" || role == "navigation" || role == "region" {
			return true
		}
	}
	return false
}

// inheritsPresentation reports whether n is a required part of a list or table that was
// stripped of its role.
func inheritsPresentation(n *dom.Node) bool {
	for owner := n.ParentOrHost(); owner != nil && isPartOf(n.Tag, owner.Tag); n, owner = owner, owner.ParentOrHost() {
		if role := statedRole(owner); isPresentational(role) && !resistsPresentation(owner, role) {
			return true
		}
	}
	return false
}

func isPartOf(part, whole string) bool {
	switch part {
	case "li":
		return whole == "ul" || whole == "ol"
	case "dt", "dd":
		return whole == "dl" || whole == "div"
	case "div":
		return whole == "dl"
	case "td", "th":
		return whole == "tr"
	case "tr":
		return whole == "table" || isPartOf(whole, "table") && whole != "tr"
	case "thead", "tbody", "tfoot":
		return whole == "table"
	default:
		return false
	}
}

// resistsPresentation reports whether n keeps its native role when told to have none.
func resistsPresentation(n *dom.Node, role string) bool {
	for _, attr := range n.Attrs {
		naming := attr.Name == "aria-label" || attr.Name == "aria-labelledby"
		if globalAttributes[attr.Name] || naming && !namelessRoles[role] {
			return true
		}
	}
	return isFocusable(n)
}

func isFocusable(n *dom.Node) bool {
	if isDisabled(n) {
		return false
	}
	if index, stated := n.Lookup("tabindex"); stated {
		if _, err := strconv.ParseFloat(strings.TrimSpace(index), 64); err == nil || index == "" {
			return true
		}
	}
	switch n.Tag {
	case "a", "area":
		return n.Has("href")
	case "input":
		return !n.Has("hidden")
	default:
		return isControl(n) || n.Tag == "details"
	}
}

func isControl(n *dom.Node) bool {
	return n.Tag == "button" || n.Tag == "input" || n.Tag == "select" || n.Tag == "textarea"
}

// isDisabled reports whether a control is disabled, by itself or by a fieldset whose legend it is not in.
func isDisabled(n *dom.Node) bool {
	if !isControl(n) {
		return false
	}
	for inner, outer := n, n.ParentElement(); outer != nil; inner, outer = outer, outer.ParentElement() {
		if outer.Tag == "fieldset" && outer.Has("disabled") && inner != childWithTag(outer, "legend") {
			return true
		}
	}
	return n.Has("disabled")
}

func closest(n *dom.Node, tag string) *dom.Node {
	for n != nil && n.Tag != tag {
		n = n.ParentOrHost()
	}
	return n
}
