package list

import (
	_ "embed" // for the weights
	"math/bits"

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

// signs is a set of one model's features, a bit for each.
type signs uint64

func (s signs) any(of signs) bool { return s&of != 0 }

func when(condition bool, s signs) signs {
	if condition {
		return s
	}
	return 0
}

func (s signs) index() uint16 { return uint16(bits.TrailingZeros64(uint64(s))) }

// appendTo appends each of the features with one value.
func (s signs) appendTo(features linear.Features, value float64) linear.Features {
	for ; s != 0; s &= s - 1 {
		features = append(features, linear.Feature{Index: s.index(), Value: float32(value)})
	}
	return features
}

// sum adds up the features' weights.
func (s signs) sum(weights linear.Weights) (logOdds float64) {
	for ; s != 0; s &= s - 1 {
		logOdds += weights[s.index()]
	}
	return logOdds
}

// Schema defines one model's features.
type Schema []struct {
	sign signs
	// name is that of its line among the weights, and prior what is believed of it before any data.
	name  string
	prior float64
	// reason is what people are told of a selector that has it, if anything.
	reason string
}

// Names returns the features' names, by index.
func (s Schema) Names() []string {
	names := make([]string, len(s))
	for i := range s {
		names[s[i].sign.index()] = s[i].name
	}
	return names
}

// Prior returns the weights that fitting starts from and is held near.
func (s Schema) Prior() linear.Weights {
	prior := make(linear.Weights, len(s))
	for i := range s {
		prior[s[i].sign.index()] = s[i].prior
	}
	return prior
}

func (s Schema) reason(index uint16) string {
	for i := range s {
		if s[i].sign == 1<<index {
			return s[i].reason
		}
	}
	return ""
}

func (s Schema) parse(weights string) linear.Weights {
	return linear.Parse(weights, s.Names(), s.Prior())
}

var (
	//go:embed weights/member.tsv
	memberWeights string
	//go:embed weights/form.tsv
	formWeights string
	//go:embed weights/reading.tsv
	readingWeights string
)

var trained = &Model{MemberSchema.parse(memberWeights), FormSchema.parse(formWeights), ReadingSchema.parse(readingWeights)}
