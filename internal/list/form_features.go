package list

import "github.com/holdfast-dev/holdfast/internal/trait"

// The features of the form model. Those of a clue count once for each clue in a selector.
const (
	// ofTrait is shifted by the kind of the trait.
	ofTrait signs = 1

	formBias signs = 1 << (int(trait.Kinds) + iota - 1)
	ofTag
	ofRegion
	ofTitle
	ofColumn
	ofSlot
	ofPlace
	ofEdge
	ofException
	ofNumber
	ofPlainness
	ofFilled
	ofWords
	ofHeading
	ofLabel
	ofSibling
	ofPart
	negated
	negatedIntent
	ofAncestor

	ownName
	someName
	nameHeight
	groupName
	bareSubject
	nestable
	adrift
	childSteps
	throughList
	roomy
	spare
	long
)

// FormSchema has the features of the form model.
var FormSchema = Schema{
	{formBias, "bias", 2, ""},
	{ofTrait << trait.TestID, "test id", -0.1, "test id"},
	{ofTrait << trait.Meaning, "microdata or role", -0.3, "semantic attribute"},
	{ofTrait << trait.Class, "class", -0.45, "class name"},
	{ofTrait << trait.ID, "id", -0.4, "id"},
	{ofTrait << trait.Stem, "stem of a name", -0.7, "stable part of a name"},
	{ofTrait << trait.Value, "attribute value", -1.1, "attribute"},
	{ofTrait << trait.Presence, "attribute presence", -1, "attribute"},
	{ofTrait << trait.LinkShape, "shape of a link", -1.3, "kind of link"},
	{ofTrait << trait.Looks, "styling", -1.3, "styling class"},
	{ofTrait << trait.Numbered, "numbered name", -2.6, "has a number that may change"},
	{ofTrait << trait.Generated, "generated name", -2.8, "looks generated"},
	{ofTrait << trait.State, "state", -3.2, "changes with state"},
	{ofTag, "tag of an ancestor", -0.5, ""},
	{ofRegion, "landmark or component", -0.5, "page region"},
	{ofTitle, "inside a heading", -0.05, "inside a heading"},
	{ofColumn, "column", -0.4, "table column"},
	{ofSlot, "position in a row", -1.5, "depends on position"},
	{ofPlace, "position in the page", -2.4, "depends on position"},
	{ofEdge, "not first or last", -1.4, "skips the first or last"},
	{ofException, "not that one", -3.5, "leaves out one element"},
	{ofNumber, "is a number", 0.5, "numbered links only"},
	{ofPlainness, "has no class", 0.2, "leaves out marked lines"},
	{ofFilled, "has text", -0.8, "skips empty ones"},
	{ofWords, "wording", -1.8, "text"},
	{ofHeading, "after a caption", -1.2, "follows its heading"},
	{ofLabel, "after its caption in a row", -0.2, "follows its caption"},
	{ofSibling, "after a sibling", -0.9, "follows a sibling"},
	{ofPart, "has a part", -0.9, "told apart by its content"},
	{negated, "negated", -0.5, "leaves out look-alikes"},
	{negatedIntent, "negates an advert, heading or control", 0.5, ""},
	{ofAncestor, "log height of a clue", -0.1, ""},
	{ownName, "members are named", 0.9, ""},
	{someName, "rests on a name", 0.8, ""},
	{nameHeight, "log height of the nearest name", -0.25, ""},
	{groupName, "group is named", 0.6, ""},
	{bareSubject, "log height of the nearest clue", -0.5, ""},
	{nestable, "bare tag that nests, at any depth", -0.4, ""},
	{adrift, "no name, and no clue to the group", -1.2, ""},
	{childSteps, "child steps", -0.14, ""},
	{throughList, "child steps above the group", -0.25, ""},
	{roomy, "log of text around the members", -0.1, ""},
	{spare, "has a spare clue", -0.1, ""},
	{long, "length, in 40s", -0.3, ""},
}

var formPrior = FormSchema.Prior()
