package words_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/words"
)

func TestClipCountsCharacters(t *testing.T) {
	assert.Equal(t, "größe", words.Clip("größe", 5, "…"))
	assert.Equal(t, "grö…", words.Clip("größe", 3, "…"))
}

func TestUncamel(t *testing.T) {
	assert.Equal(t, "x-api key id", words.Uncamel("X-ApiKeyID"))
}
