package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

func open(t *testing.T, html string) *engine.Engine {
	t.Helper()
	parsed, err := saved.ParseString(html)
	require.NoError(t, err)
	return engine.New(parsed)
}

func TestChainsThroughFramesAndShadowRoots(t *testing.T) {
	e := open(t, `<iframe id="pay" srcdoc="<x-box id=card><template shadowrootmode=open><input id=number></template></x-box>"></iframe>`)
	path := page.Path{0, 1, 0, page.IntoFrame, 0, 1, 0, page.Shadow, 0}
	result, err := e.Generate(t.Context(), engine.Request{Mode: agent.Single, Picks: []page.Pick{{Path: path}}})
	require.NoError(t, err)
	require.Equal(t, "css=#card >> css=#number", result.Candidates[0].Selector)
	require.Equal(t, []string{"#pay"}, result.Candidates[0].Frames)
	require.Equal(t, path, result.Members[0].Path())
}
