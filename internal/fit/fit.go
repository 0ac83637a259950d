// Package fit trains the small linear models that rank selectors, lists and look-alikes.
package fit

import (
	"hash/fnv"
	"math"

	"github.com/holdfast-dev/holdfast/internal/linear"
)

// Option is one of the answers that a model chooses among.
type Option struct {
	Features linear.Features
	// Gain is 1 for a right answer and 0 for a wrong one, or between for one that fails loudly.
	Gain float64
}

// Choice is the options of one case.
type Choice struct {
	Options []Option
	Weight  float64
}

// Training says how weights are fitted.
type Training struct {
	// Prior holds the weights that are believed before any data, which fitting starts from.
	Prior linear.Weights
	// Bounds, if set, limits some weights to what is known to hold beyond the data.
	Bounds map[uint16]Range
	// Pull is the strength with which each weight is held near its prior.
	Pull float64
	// Pointwise weighs the fit of each option's own chance, and Listwise that of choosing well.
	Pointwise, Listwise float64
	Steps               int
}

// Range is the least and the most that a weight may be.
type Range struct{ Min, Max float64 }

// Fit minimises, by Adam, the log loss of each option's gain and of the gain of a softmax choice.
func (t Training) Fit(choices []Choice) linear.Weights {
	const rate, momentum, smoothing = 0.05, 0.9, 0.999
	weights := append(linear.Weights(nil), t.Prior...)
	mean, variance, gradient := make([]float64, len(weights)), make([]float64, len(weights)), make([]float64, len(weights))
	var scratch []float64
	for step := 1; step <= t.Steps; step++ {
		for i := range gradient {
			gradient[i] = t.Pull * (weights[i] - t.Prior[i])
		}
		for _, choice := range choices {
			scratch = t.addGradient(gradient, weights, choice, scratch[:0])
		}
		for i, g := range gradient {
			mean[i] = momentum*mean[i] + (1-momentum)*g
			variance[i] = smoothing*variance[i] + (1-smoothing)*g*g
			spread := math.Sqrt(variance[i] / (1 - math.Pow(smoothing, float64(step))))
			weights[i] -= rate * mean[i] / (1 - math.Pow(momentum, float64(step))) / (spread + 1e-8)
		}
		for i, bounds := range t.Bounds {
			weights[i] = min(max(weights[i], bounds.Min), bounds.Max)
		}
	}
	return weights
}

func (t Training) addGradient(gradient []float64, weights linear.Weights, choice Choice, odds []float64) []float64 {
	var total, gained float64
	for _, option := range choice.Options {
		odds = append(odds, math.Exp(min(weights.Sum(option.Features), 60)))
		total += odds[len(odds)-1]
		gained += odds[len(odds)-1] * option.Gain
	}
	for i, option := range choice.Options {
		slope := t.Pointwise * (odds[i]/(1+odds[i]) - option.Gain) / float64(len(odds))
		if gained > 0 {
			slope += t.Listwise * (odds[i]/total - odds[i]*option.Gain/gained)
		}
		for _, feature := range option.Features {
			gradient[feature.Index] += choice.Weight * slope * float64(feature.Value)
		}
	}
	return odds
}

// Fold assigns a site family to one of several cross-validation folds.
func Fold(family string, folds int) int {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(family))
	return int(hash.Sum32()>>8) % folds
}
