// Package sample makes up awkward pages and selectors for tests.
package sample

import (
	"flag"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// Dice returns a number from 0 up to, but without, n.
type Dice func(n int) int

// Seeded returns fair dice that repeat themselves.
func Seeded(seed int) Dice { return rand.New(rand.NewPCG(uint64(seed), 0)).IntN }

// Check runs a property with dice whose throws rapid shrinks. The seed is fixed, unless
// -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T, Dice)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		throws := rapid.Uint64()
		// rapid favours small numbers, which would starve the end of every list. Zero stays zero.
		property(t, func(n int) int { return int(throws.Draw(t, "throw") * 0x9E3779B97F4A7C15 >> 33 % uint64(n)) })
	})
}

// Of returns one of the options.
func Of[T any](dice Dice, options []T) T { return options[dice(len(options))] }

// Rarely is true once in n throws, and never for a throw that has been shrunk to 0.
func (dice Dice) Rarely(n int) bool { return dice(n) == n-1 }
