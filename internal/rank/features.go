package rank

// feature indexes the table below, and the weights of a survival model.
type feature = uint16

// definition is a feature's name, the reason that people are shown for it, and the weights that
// the element and field models start from before any data.
type definition struct {
	name, reason   string
	element, field float64
}

var definitions []definition

// Inlined at each use, it would add 60 KB to a module.
//
//go:noinline
func define(name, reason string, element, field float64) feature {
	definitions = append(definitions, definition{name, reason, element, field})
	return feature(len(definitions) - 1)
}

// defineTest defines a feature of one step. The feature after it adds to it in a selector's last
// step, which describes the target itself.
//
//go:noinline
func defineTest(name, reason string, element, field, ownElement, ownField float64) feature {
	index := define(name, reason, element, field)
	define(name+", own", "", ownElement, ownField)
	return index
}

var (
	bias = define("bias", "", 3, 4)

	testID       = defineTest("test id", "test id", -0.2, -0.2, 0, 0)
	id           = defineTest("id", "id", -0.8, -0.5, 0, 0)
	className    = defineTest("class", "class name", -1.3, -0.5, 0, 0)
	formName     = defineTest("form name", "field name", -0.4, -0.4, 0, 0)
	semantic     = defineTest("semantic attribute", "semantic attribute", -0.8, -0.2, 0, 0)
	kindAttr     = defineTest("kind attribute", "kind of element", -0.8, -0.5, -0.7, -0.7)
	dataValue    = defineTest("data attribute", "data attribute", -1.1, -0.7, 0, 0)
	presence     = defineTest("attribute presence", "data attribute", -1.5, -0.8, 0, 0)
	wordedAttr   = defineTest("worded attribute", "label or title", -0.9, -1.5, 0, -3)
	link         = defineTest("link", "link address", -1, -3, 0, -3)
	source       = defineTest("source", "file address", -1.8, -3, 0, -3)
	text         = defineTest("text", "text", -1, -1, 0.4, -4)
	accessible   = defineTest("role and name", "role and name", -0.6, -2, 0, -3)
	label        = defineTest("label", "label", -0.6, -1, 0, 0)
	roleAlone    = defineTest("role alone", "role", -1.5, -1.5, 0, 0)
	landmarkTag  = defineTest("landmark tag", "page region", -0.6, -0.4, 0, 0)
	titleTag     = defineTest("h1 tag", "main heading", -0.6, -0.2, 0, 0)
	customTag    = defineTest("custom tag", "component name", -0.8, -0.4, 0, 0)
	genericTag   = defineTest("div or span tag", "", -0.8, -0.4, -1.5, -1)
	otherTag     = defineTest("other tag", "", -0.8, -0.4, -1.5, -1)
	firstSibling = defineTest("first sibling", "depends on position", -1.6, -1.2, 0, 0)
	lastSibling  = defineTest("last sibling", "depends on position", -1.9, -1.5, 0, 0)
	nthSibling   = defineTest("nth sibling", "depends on position", -2.2, -1.8, 0, 0)

	caption     = define("caption", "caption", -0.8, -0.8)
	numbered    = define("numbered name", "has a number that may change", -1.8, -1.5)
	generated   = define("generated name", "looks generated", -2.2, -0.8)
	utility     = define("utility class", "styling class", -0.8, -0.5)
	state       = define("state class", "changes with state", -3, -2)
	stem        = define("part of a name", "stable part of a name", -0.3, -0.3)
	compound    = define("compound name", "", 0.1, 0.2)
	layoutName  = define("layout name", "", -0.3, -0.2)
	figures     = define("text with figures", "has figures that may change", -2, -2)
	shortText   = define("short text", "", -0.1, 0)
	longText    = define("long text", "", -0.3, -1)
	partOfText  = define("part of a text", "", 0, 0)
	partSize    = define("log length of that part, from 16", "", 0, 0)
	byWording   = define("text without a tag", "", 0, 0)
	linkPart    = define("part of a link", "", 0, 0)
	linkEnd     = define("end of a link", "", 0, 0)
	linkHost    = define("link with a host", "", -0.2, 0)
	linkQuery   = define("link with a query", "", -0.8, 0)
	linkFigures = define("link with figures", "", -0.4, 0)
	linkLocal   = define("link to a fragment", "", -0.2, 0)
	withTag     = define("tag besides a test", "", -0.1, 0)

	childAxis    = define("child step", "", -0.3, -0.1)
	siblingAxis  = define("sibling step", "next to its label", -0.4, -0.2)
	adjacent     = define("next to a named sibling", "depends on its neighbour", -1.2, -0.8)
	likeLabel    = define("label with the same tag", "", -1, -0.3)
	afterHeading = define("first after a heading", "under its heading", -0.6, -0.6)
	holding      = define("has step", "told apart by its content", -0.3, -0.2)
	firstMatch   = define("first match", "first of several", -1.6, -1)
	lastMatch    = define("last match", "last of several", -1.8, -1.5)
	nthMatch     = define("nth match", "depends on position", -2.4, -2)
	twins        = define("log matches of last step", "", -0.1, -0.1)
	amongTwins   = define("log matches, by order", "", -0.3, -0.2)
	sharedAnchor = define("log matches of first step", "", -0.15, -0.1)
	reach        = define("log levels to anchor", "", 0, 0)
	needless     = define("anchor on a unique step", "", 0, 0)
	bareSubject  = define("log levels above a bare tag", "", -0.4, -0.4)
	onHeading    = define("text of a heading", "", 0, 0)
	onProse      = define("text of prose", "", 0, 0)
	sameCase     = define("part of a text, in its case", "", -0.2, 0)
	oneWord      = define("part of a text, one word", "", 0, 0)
	headingLevel = define("text with a heading's level", "", -0.3, 0)
	placeAlone   = define("only says where it is", "", -0.5, -1)
	amongRecords = define("position among like records", "", -1.5, -0.5)
	farSibling   = define("log position, from 2", "", -0.3, -0.3)
	kindAlone    = define("only says what kind it is", "only one of its kind for now", -1.5, -1.5)
	kin          = define("log elements with the bare tag", "", -0.2, -0.1)
	buttonPart   = define("part of a button's text", "", -0.6, 0)
	mentions     = define("log other mentions of the text", "", -0.1, 0)
	classUsers   = define("log users of own class", "", -0.1, -0.1)
	onLink       = define("target is a link", "", 0, 0)
	inMenu       = define("target is in a header or menu", "", 0, 0)
	hostOnly     = define("host of a link", "", 0, 0)
)
