package list

// The ways in which an element differs from the examples. MemberSchema says what each means.
const (
	always signs = 1 << iota

	// Its path of tags.
	otherPath
	pathNamed
	pathSameParent
	pathsVary
	pathInRow
	nested
	holdsExample

	// Its own names.
	lacksName
	lacksSomeName
	lacksLooks
	lacksMostLooks
	extraName
	extraOnBare
	extraLooks
	otherMark
	lacksAttr
	intruder
	hidden

	// Its ancestors, below the one that holds all the examples.
	innerLacksName
	innerLacksSome
	innerExtra
	innerOtherMark

	// Its place outside that ancestor, and the ancestors that it has there instead.
	outside
	farOutside
	veryFarOutside
	outsideNamed
	outsideSameBox
	outerLacksName
	outerLacksSome
	outerExtra
	outerOtherMark
	outsideUnlike
	outsideAside
	copiedNumber

	// Its position, where the examples agree on theirs.
	otherColumn
	otherWidth
	otherLabel
	otherSlot
	slotFirst
	slotInList
	slotFixed
	slotRich

	// Its content.
	empty
	emptyCell
	notNumber
	noDigits
	otherPattern
	shorter
	lacksSomeParts
	lacksMostParts
	heading
	caption
	advert

	// How its content compares with that of the rest of the list.
	outlier
	outlierFirst
	oddBefore
	likeExcluded
)

// Sets of signs.
const (
	contentSigns = noDigits | otherPattern | shorter | lacksSomeParts | lacksMostParts | caption | empty | heading
	// placeSigns would be different if an example had been picked in the element's own group.
	placeSigns = outside | farOutside | veryFarOutside | outsideNamed | outsideSameBox | outerLacksName | outerLacksSome | outerExtra |
		outerOtherMark | outsideUnlike | outsideAside | copiedNumber
	slotSigns = otherSlot | slotFirst | slotInList | slotFixed | slotRich
	// anywhere are the signs that mean the same on an ancestor as on the element.
	anywhere = intruder | hidden | otherColumn | otherWidth | otherLabel | slotSigns
	// hopeless elements are not worth a look at their content.
	hopeless = otherColumn | holdsExample
)

// MemberSchema has the features of the member model.
var MemberSchema = Schema{
	{always, "bias", 6, ""},
	{otherPath, "other path", -10, ""},
	{pathNamed, "other path, same name", 3, ""},
	{pathSameParent, "other path, same parent name", 1.5, ""},
	{pathsVary, "other path, as among the examples", 7, ""},
	{pathInRow, "other path, same name, alone in its row", 3.5, ""},
	{nested, "inside a look-alike", -3.5, ""},
	{holdsExample, "holds an example", -6, ""},
	{lacksName, "lacks the name", -10, ""},
	{lacksSomeName, "lacks one of the names", -2, ""},
	{lacksLooks, "lacks a styling class", -1, ""},
	{lacksMostLooks, "lacks most styling classes", -6, ""},
	{extraName, "has another name", -1.5, ""},
	{extraOnBare, "has a class, unlike the examples", -2.5, ""},
	{extraLooks, "has another styling class", -0.5, ""},
	{otherMark, "other id, test id or label", -9, ""},
	{lacksAttr, "lacks an attribute", -2, ""},
	{intruder, "named as an advert, heading or control", -8, ""},
	{hidden, "hidden", -5, ""},
	{innerLacksName, "wrapper lacks the name", -8, ""},
	{innerLacksSome, "wrapper lacks a class or attribute", -1.2, ""},
	{innerExtra, "wrapper has another name", -1.2, ""},
	{innerOtherMark, "wrapper has another id or label", -6, ""},
	{outside, "outside the examples' group", -2.5, ""},
	{farOutside, "two levels outside", -0.5, ""},
	{veryFarOutside, "four levels outside", -0.7, ""},
	{outsideNamed, "outside, same name", 1.5, ""},
	{outsideSameBox, "outside, in a group of the same name", 1, ""},
	{outerLacksName, "group lacks the name", -7, ""},
	{outerLacksSome, "group lacks a class or attribute", -1.5, ""},
	{outerExtra, "group has another name", -2, ""},
	{outerOtherMark, "group has another id or label", -7.5, ""},
	{outsideUnlike, "group has other content", -2.5, ""},
	{outsideAside, "group is headed as a digression", -6, ""},
	{copiedNumber, "outside, repeats a page number", 8, ""},
	{otherColumn, "other column", -12, ""},
	{otherWidth, "row of another width", -4, ""},
	{otherLabel, "under another caption", -10, ""},
	{otherSlot, "other position", -7, ""},
	{slotFirst, "other position, examples are first", 1.5, ""},
	{slotInList, "other position, in a list", 5, ""},
	{slotFixed, "other position, same number of siblings", -1.5, ""},
	{slotRich, "other position, of a whole card", 7, ""},
	{empty, "empty", -7, ""},
	{emptyCell, "empty cell of a filled row", -3, ""},
	{notNumber, "not a page number", -10, ""},
	{noDigits, "no figures", -0.7, ""},
	{otherPattern, "other pattern of text", -0.7, ""},
	{shorter, "much shorter", -0.5, ""},
	{lacksSomeParts, "lacks a part", -0.5, ""},
	{lacksMostParts, "lacks most parts", -2, ""},
	{heading, "holds a heading or header cell", -6, ""},
	{caption, "all bold, or ends in a colon", -3.5, ""},
	{advert, "holds an advert's mark", -7, ""},
	{outlier, "content is rare", -0.7, ""},
	{outlierFirst, "odd, and first", -1.5, ""},
	{oddBefore, "odd, and before the examples", -1, ""},
	{likeExcluded, "like an exclusion", -12, ""},
}
