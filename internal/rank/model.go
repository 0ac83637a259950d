package rank

import (
	_ "embed"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/linear"
)

// Model holds a survival model for each intent, and the weights that judge which intent is meant.
type Model struct {
	Element, Field Survival
	Intent         linear.Weights
}

// Survival holds the log odds that a selector will find its element alone, and that it will find another.
type Survival struct {
	Right, Clash linear.Weights
}

// Before any data, a selector is believed to clash rarely, and more often for each of these.
var clashPrior = map[feature]float64{
	bias: -3.5, firstSibling: 1.5, lastSibling: 1.5, nthSibling: 2, firstMatch: 1.5, lastMatch: 1.5, nthMatch: 2, numbered: 1, state: 2,
	utility: 1, partOfText: 0.4, partSize: -0.4, linkPart: 0.3, hostOnly: 0.5, stem: 0.4, twins: 0.15, sharedAnchor: 0.2, kin: 0.2,
	adjacent: 1, amongRecords: 1.5, kindAlone: 1.5, kindAttr + 1: 1, oneWord: 0.5, buttonPart: 0.8, mentions: 0.3, classUsers: 0.3, needless: -0.5, bareSubject: 0.5, roleAlone + 1: 1, otherTag + 1: 1, genericTag + 1: 1, className + 1: 0.5,
}

// Ceilings is the most that some features may add to the odds of being right. In a small corpus
// a page's only image stays its only one, and its first link the first, but no one should rely on it.
var Ceilings = map[feature]float64{
	firstSibling: -0.8, lastSibling: -1, nthSibling: -1.4, firstSibling + 1: 0, lastSibling + 1: 0, nthSibling + 1: 0,
	firstMatch: -0.7, lastMatch: -0.7, amongTwins: 0, twins: 0, bareSubject: 0, kin: 0, childAxis: -0.1, utility: -0.7,
	genericTag: -0.2, otherTag: -0.1, genericTag + 1: -1, otherTag + 1: -1, roleAlone + 1: -0.5, figures: -1.2, numbered: -1.5,
	buttonPart: -0.6, generated: -1.2, kindAlone: -1.5, kindAttr + 1: -0.5, sameCase: -0.15, headingLevel: -0.3, layoutName: -0.1,
	adjacent: -1, amongRecords: -1.3, likeLabel: -0.7, placeAlone: -0.5, farSibling: -0.1,
}

// Prior returns what the models believe before any data.
func Prior() Model {
	var m Model
	for i, d := range definitions {
		m.Element.Right, m.Field.Right = append(m.Element.Right, d.element), append(m.Field.Right, d.field)
		m.Element.Clash, m.Field.Clash = append(m.Element.Clash, clashPrior[feature(i)]), append(m.Field.Clash, clashPrior[feature(i)])
	}
	for _, sign := range signs {
		m.Intent = append(m.Intent, sign.prior)
	}
	return m
}

type weightFile struct {
	path, committed string
	weights         *linear.Weights
	names           []string
}

func (m *Model) files() []weightFile {
	var featureNames, signNames []string
	for _, d := range definitions {
		featureNames = append(featureNames, d.name)
	}
	for _, sign := range signs {
		signNames = append(signNames, sign.name)
	}
	return []weightFile{
		{"weights/element-right.tsv", elementRight, &m.Element.Right, featureNames},
		{"weights/element-clash.tsv", elementClash, &m.Element.Clash, featureNames},
		{"weights/field-right.tsv", fieldRight, &m.Field.Right, featureNames},
		{"weights/field-clash.tsv", fieldClash, &m.Field.Clash, featureNames},
		{"weights/intent.tsv", intentWeights, &m.Intent, signNames},
	}
}

// Files returns the model as it is committed, by path under this package.
func (m Model) Files() map[string]string {
	files := map[string]string{}
	for _, file := range m.files() {
		files[file.path] = file.weights.Format(file.names)
	}
	return files
}

var (
	//go:embed weights/element-right.tsv
	elementRight string
	//go:embed weights/element-clash.tsv
	elementClash string
	//go:embed weights/field-right.tsv
	fieldRight string
	//go:embed weights/field-clash.tsv
	fieldClash string
	//go:embed weights/intent.tsv
	intentWeights string
)

var trained = sync.OnceValue(func() Model {
	m := Prior()
	for _, file := range m.files() {
		*file.weights = linear.Parse(file.committed, file.names, *file.weights)
	}
	return m
})
