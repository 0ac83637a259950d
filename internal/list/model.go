package list

import (
	_ "embed" // for the weights
	"sync"

	"github.com/holdfast-dev/holdfast/internal/linear"
)

// Model holds the weights of the three judgements that inference makes.
type Model struct {
	// Member gives the log odds that an element belongs, from how it differs from the examples.
	Member linear.Weights
	// Form gives the log odds that a selector is also exact on the next page.
	Form linear.Weights
	// Reading chooses among the sets that have a selector.
	Reading linear.Weights
}

// Schema names one model's features, and holds what is believed of each before any data.
type Schema struct {
	Names []string
	Prior linear.Weights

	reasons []string
}

// The schemas of the three models.
var (
	MemberSchema  Schema
	FormSchema    Schema
	ReadingSchema Schema
)

func (s *Schema) define(name string, prior float64) uint16 { return s.explained(name, "", prior) }

// explained defines a feature that people are given as a reason. A copy of it at each of its
// hundred calls would weigh on the WebAssembly modules.
//
//go:noinline
func (s *Schema) explained(name, reason string, prior float64) uint16 {
	s.Names, s.Prior, s.reasons = append(s.Names, name), append(s.Prior, prior), append(s.reasons, reason)
	return uint16(len(s.Names) - 1)
}

var (
	//go:embed weights/member.tsv
	memberWeights string
	//go:embed weights/form.tsv
	formWeights string
	//go:embed weights/reading.tsv
	readingWeights string
)

var trained = sync.OnceValue(func() *Model {
	return &Model{
		Member:  linear.Parse(memberWeights, MemberSchema.Names, MemberSchema.Prior),
		Form:    linear.Parse(formWeights, FormSchema.Names, FormSchema.Prior),
		Reading: linear.Parse(readingWeights, ReadingSchema.Names, ReadingSchema.Prior),
	}
})

func feature(index uint16, value float64) linear.Feature {
	return linear.Feature{Index: index, Value: float32(value)}
}
