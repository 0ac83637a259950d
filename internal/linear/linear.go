// Package linear scores with a weighted sum of named features, a model small enough to read.
package linear

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Feature is the value of one of a model's features.
type Feature struct {
	Index uint16
	Value float32
}

// Features lists those that are not zero. One that is listed twice counts twice.
type Features []Feature

// Weights has a weight for each feature.
type Weights []float64

// Sum returns the log odds.
func (w Weights) Sum(features Features) float64 {
	var sum float64
	for _, feature := range features {
		sum += w[feature.Index] * float64(feature.Value)
	}
	return sum
}

// Chance turns log odds into a probability.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Format writes the weights as they are committed: a line of name, tab and weight for each.
func (w Weights) Format(names []string) string {
	var out strings.Builder
	for i, name := range names {
		fmt.Fprintf(&out, "%s\t%.2f\n", name, w[i])
	}
	return out.String()
}

// Parse reads what Format wrote. A feature without a line keeps its weight from fallback, so that
// the trainer still builds after a feature is added.
func Parse(text string, names []string, fallback Weights) Weights {
	weights := slices.Clone(fallback)
	for line := range strings.Lines(text) {
		name, number, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if weight, err := strconv.ParseFloat(number, 64); err == nil && slices.Contains(names, name) {
			weights[slices.Index(names, name)] = weight
		}
	}
	return weights
}
