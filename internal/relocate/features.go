package relocate

import (
	_ "embed"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/linear"
)

// The features of a candidate. A weight counts against the answer "it is not there", whose own
// features are absent and gap.
const (
	absent = iota
	gap

	sameTag
	sameFamily
	otherType
	sameText
	sameLongText
	likeText
	containedText
	otherText
	otherFigures
	sameEnding
	likeLength
	likeFigures
	emptied
	sameLabel
	otherLabel
	sameID
	otherID
	sameTestID
	otherTestID
	sameName
	otherName
	sameLink
	sameLeaf
	otherLink
	sameQuery
	likeClasses
	rareClasses
	otherClasses
	likeTraits
	likeInner

	nextToBefore
	nextToAfter
	between
	likeNeighbours
	noNeighbours
	leftNeighbours
	wasNeighbour
	likeRecord
	sameKey
	sameColumn
	otherColumn
	noColumn
	likeAbove
	sameParent
	samePath
	sameTags
	sameNearPath
	likeLineage
	distance

	onlyOne
	allTwinsLeft
	sameRank
	fewerTwins
	rivalCloser
	rivalFarther
	rivalElsewhere
	bestText

	otherRole
	otherRoles
	otherTexture
	likeLengths
	likeCount
	dwindled
	lostSign
	featureCount
)

// features has the name of each feature and its weights before any data, for an element and for a
// slot: a field or a member of a list.
var features = [featureCount]struct {
	name          string
	element, slot float64
}{
	absent: {"not there", 6, 7},
	gap:    {"its neighbours have closed up", 3, 1},

	sameTag:       {"same tag", 1, 1.5},
	sameFamily:    {"same sort of element", 1.5, 1},
	otherType:     {"another type or role", -1, -1},
	sameText:      {"same text", 2, 0},
	sameLongText:  {"same long text", 1, 0},
	likeText:      {"like text", 2.5, 0},
	containedText: {"one text holds the other", 0.5, 0},
	otherText:     {"unlike text", -1, 0},
	otherFigures:  {"same words, other figures", -0.5, 0},
	sameEnding:    {"same end of text", 0.5, 0},
	likeLength:    {"like length", 0.5, 1},
	likeFigures:   {"both or neither have figures", 0, 0.5},
	emptied:       {"only one has text", -1, -2},
	sameLabel:     {"like label", 3, 1},
	otherLabel:    {"another label", -1.5, 0},
	sameID:        {"same id", 5, 3},
	otherID:       {"another id", -1, -1},
	sameTestID:    {"same test id", 7, 4},
	otherTestID:   {"another test id", -2, -2},
	sameName:      {"same name", 6, 3},
	otherName:     {"another name", -2, -2},
	sameLink:      {"same link path", 1, 0},
	sameLeaf:      {"same end of link", 2, 0},
	otherLink:     {"another link", -1, 0},
	sameQuery:     {"same query", 0.5, 0},
	likeClasses:   {"like classes", 0.7, 2},
	rareClasses:   {"shares a rare class", 1, 2},
	otherClasses:  {"no class in common", -0.3, -1},
	likeTraits:    {"like attributes", 0.7, 1},
	likeInner:     {"like content elements", 0.7, 0.7},

	nextToBefore:   {"same neighbour before", 1, 2},
	nextToAfter:    {"same neighbour after", 1, 1},
	between:        {"between the same neighbours", 1, 0.5},
	likeNeighbours: {"like neighbours", 2, 1.5},
	noNeighbours:   {"no neighbour in common", -0.5, 0},
	leftNeighbours: {"its neighbours are elsewhere", -1.5, -1.5},
	wasNeighbour:   {"is a former neighbour", -4, -4},
	likeRecord:     {"like row or card", 2, 1},
	sameKey:        {"the only row with its key", 5, 5},
	sameColumn:     {"same column", 1, 3},
	otherColumn:    {"another column", -3, -6},
	noColumn:       {"no longer in a column", 0, -2},
	likeAbove:      {"like ancestors", 1.5, 2.5},
	sameParent:     {"same nearest ancestor name", 0.3, 1},
	samePath:       {"same path", 0.5, 0.7},
	sameTags:       {"same tags on the path", 0.5, 0.7},
	sameNearPath:   {"same last steps", 0.5, 0.7},
	likeLineage:    {"same near tags", 0.5, 0.7},
	distance:       {"distance in the document", -1.5, -1},

	onlyOne:        {"had no look-alike and has none", 1, 0.5},
	allTwinsLeft:   {"as many twins as before", 0.5, 0},
	sameRank:       {"same rank among as many twins", 1, 0.5},
	fewerTwins:     {"fewer twins than before", -1.5, -0.5},
	rivalCloser:    {"fits a look-alike better", -4, -3},
	rivalFarther:   {"fits it better than any look-alike", 1, 1},
	rivalElsewhere: {"its look-alikes are accounted for", 0.5, 0},
	bestText:       {"the likest text on the page", 0.5, 0},

	otherRole:    {"is a heading or control among members", 0, -3},
	otherRoles:   {"its list holds other things", 0, -4},
	otherTexture: {"its list differs in figures", 0, -1},
	likeLengths:  {"its list has texts of like length", 0, 2},
	likeCount:    {"its list has a like size", 0, 1},
	dwindled:     {"its list is down to one or two", 0, -2},
	lostSign:     {"what marked its members is gone", 0, -2},
}

// FeatureNames returns the names under which weights are stored.
func FeatureNames() []string {
	names := make([]string, featureCount)
	for i, feature := range features {
		names[i] = feature.name
	}
	return names
}

// Prior returns the weights that fitting starts from and is held near.
func Prior(kind fingerprint.Kind) linear.Weights {
	weights := make(linear.Weights, featureCount)
	for i, feature := range features {
		if weights[i] = feature.slot; kind == fingerprint.Element {
			weights[i] = feature.element
		}
	}
	return weights
}

var (
	//go:embed weights/element.tsv
	elementWeights string
	//go:embed weights/field.tsv
	fieldWeights string
	//go:embed weights/list.tsv
	listWeights string
)

func parseWeights(text string, kind fingerprint.Kind) linear.Weights {
	return linear.Parse(text, FeatureNames(), Prior(kind))
}

var (
	forElement = parseWeights(elementWeights, fingerprint.Element)
	forField   = parseWeights(fieldWeights, fingerprint.Field)
	forList    = parseWeights(listWeights, fingerprint.List)
)

func fitted(kind fingerprint.Kind) linear.Weights {
	switch kind {
	case fingerprint.Field:
		return forField
	case fingerprint.List:
		return forList
	default:
		return forElement
	}
}

// evidence collects a candidate's features.
type evidence linear.Features

func (e *evidence) add(feature uint16, value float64) {
	if value != 0 {
		*e = append(*e, linear.Feature{Index: feature, Value: float32(value)})
	}
}

func (e *evidence) flag(feature uint16, holds bool) { e.add(feature, one(holds)) }

func (e evidence) value(feature uint16) float32 {
	if at := slices.IndexFunc(e, func(f linear.Feature) bool { return f.Index == feature }); at >= 0 {
		return e[at].Value
	}
	return 0
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
