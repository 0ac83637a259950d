package order_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/order"
)

func TestTiesKeepTheirOrder(t *testing.T) {
	length := func(word string) int { return len(word) }
	words := []string{"bb", "c", "aa", "ddd"}
	order.Rising(words, length)
	assert.Equal(t, []string{"c", "bb", "aa", "ddd"}, words)
	order.Falling(words, length)
	assert.Equal(t, []string{"ddd", "bb", "aa", "c"}, words)
}
