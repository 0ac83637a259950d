package worker

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/questions"
)

func TestEveryMessageHasAHandler(t *testing.T) {
	w := New(nil, nil)
	host := pagehost.New(nil, w, questions.Add)
	for name := range protocol.Definitions {
		assert.Equal(t, strings.HasPrefix(name, "bg:") || strings.HasPrefix(name, "on:"), w.handlers[name] != nil, name)
		assert.Equal(t, strings.HasPrefix(name, "cs:"), host.Handlers[name] != nil, name)
	}
}
