package list

import (
	"math/bits"

	"github.com/holdfast-dev/holdfast/internal/linear"
)

// signs are the ways in which an element differs from the examples: the features of the member
// model, a bit for each.
type signs uint64

func sign(name string, prior float64) signs { return 1 << MemberSchema.define(name, prior) }

var (
	always = sign("bias", 6)

	// Its path of tags.
	otherPath      = sign("other path", -10)
	pathNamed      = sign("other path, same name", 3)
	pathSameParent = sign("other path, same parent name", 1.5)
	pathsVary      = sign("other path, as among the examples", 7)
	pathInRow      = sign("other path, same name, alone in its row", 3.5)
	nested         = sign("inside a look-alike", -3.5)
	holdsExample   = sign("holds an example", -6)

	// Its own names.
	lacksName      = sign("lacks the name", -10)
	lacksSomeName  = sign("lacks one of the names", -2)
	lacksLooks     = sign("lacks a styling class", -1)
	lacksMostLooks = sign("lacks most styling classes", -6)
	extraName      = sign("has another name", -1.5)
	extraOnBare    = sign("has a class, unlike the examples", -2.5)
	extraLooks     = sign("has another styling class", -0.5)
	otherMark      = sign("other id, test id or label", -9)
	lacksAttr      = sign("lacks an attribute", -2)
	intruder       = sign("named as an advert, heading or control", -8)
	hidden         = sign("hidden", -5)

	// Its ancestors, below the one that holds all the examples.
	innerLacksName = sign("wrapper lacks the name", -8)
	innerLacksSome = sign("wrapper lacks a class or attribute", -1.2)
	innerExtra     = sign("wrapper has another name", -1.2)
	innerOtherMark = sign("wrapper has another id or label", -6)

	// Its place outside that ancestor, and the ancestors that it has there instead.
	outside        = sign("outside the examples' group", -2.5)
	farOutside     = sign("two levels outside", -0.5)
	veryFarOutside = sign("four levels outside", -0.7)
	outsideNamed   = sign("outside, same name", 1.5)
	outsideSameBox = sign("outside, in a group of the same name", 1)
	outerLacksName = sign("group lacks the name", -7)
	outerLacksSome = sign("group lacks a class or attribute", -1.5)
	outerExtra     = sign("group has another name", -2)
	outerOtherMark = sign("group has another id or label", -7.5)
	outsideUnlike  = sign("group has other content", -2.5)
	outsideAside   = sign("group is headed as a digression", -6)
	copied         = sign("outside, repeats a member", -1.5)
	copiedNumber   = sign("outside, repeats a page number", 8)

	// Its position, where the examples agree on theirs.
	otherColumn = sign("other column", -12)
	otherWidth  = sign("row of another width", -4)
	otherLabel  = sign("under another caption", -10)
	otherSlot   = sign("other position", -7)
	slotFirst   = sign("other position, examples are first", 1.5)
	slotInList  = sign("other position, in a list", 5)
	slotFixed   = sign("other position, same number of siblings", -1.5)
	slotRich    = sign("other position, of a whole card", 7)

	// Its content.
	empty          = sign("empty", -7)
	emptyCell      = sign("empty cell of a filled row", -3)
	notNumber      = sign("not a page number", -10)
	noDigits       = sign("no figures", -0.7)
	otherPattern   = sign("other pattern of text", -0.7)
	shorter        = sign("much shorter", -0.5)
	longer         = sign("much longer", -0.5)
	lacksSomeParts = sign("lacks a part", -0.5)
	lacksMostParts = sign("lacks most parts", -2)
	heading        = sign("holds a heading or header cell", -6)
	caption        = sign("all bold, or ends in a colon", -3.5)
	advert         = sign("holds an advert's mark", -7)
	otherLink      = sign("other kind of link", -1.5)

	// How its content compares with that of the rest of the list.
	outlier      = sign("content is rare", -0.7)
	outlierTwice = sign("content is rare in two ways", -1)
	outlierFirst = sign("odd, and first", -1.5)
	outlierLast  = sign("odd, and last", -0.7)
	oddBefore    = sign("odd, and before the examples", -1)
	likeExcluded = sign("like an exclusion", -12)

	contentSigns = noDigits | otherPattern | shorter | longer | lacksSomeParts | lacksMostParts | caption | otherLink | empty | heading
	// placeSigns would be different if an example had been picked in the element's own group.
	placeSigns = outside | farOutside | veryFarOutside | outsideNamed | outsideSameBox | outerLacksName | outerLacksSome | outerExtra |
		outerOtherMark | outsideUnlike | outsideAside | copied | copiedNumber
	slotSigns = otherSlot | slotFirst | slotInList | slotFixed | slotRich
	// hopeless elements are not worth a look at their content.
	hopeless = otherColumn | holdsExample
)

func (s signs) any(of signs) bool { return s&of != 0 }

func when(condition bool, s signs) signs {
	if condition {
		return s
	}
	return 0
}

func (s signs) features() linear.Features {
	var features linear.Features
	for ; s != 0; s &= s - 1 {
		features = append(features, feature(uint16(bits.TrailingZeros64(uint64(s))), 1))
	}
	return features
}
