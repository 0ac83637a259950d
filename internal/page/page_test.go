package page_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

func top(t *testing.T) *page.Frame {
	t.Helper()
	parsed, err := saved.ParseString(`<p></p><p id=second></p><x-shut><template shadowrootmode=closed><b></b></template></x-shut>
		<iframe srcdoc="<x-a><template shadowrootmode=open><button id=inner>Pay</button></template></x-a>"></iframe>`)
	require.NoError(t, err)
	return page.Top(parsed)
}

func resolve(t *testing.T, frame *page.Frame, text string) (page.Element, error) {
	t.Helper()
	var pick page.Pick
	if err := json.Unmarshal([]byte(text), &pick); err != nil {
		return page.Element{}, err
	}
	elements, err := frame.Resolve(t.Context(), pick)
	if err != nil {
		return page.Element{}, err
	}
	return elements[0], nil
}

var picks = map[string]string{
	`{"path":[0,1,1]}`:                                         "second",
	`{"selector":"//p[2]"}`:                                    "second",
	`{"path":[0,1,3,"frame",0,1,0,"shadow",0]}`:                "inner",
	`{"selector":"css=x-a >> css=button","frames":["iframe"]}`: "inner",
	`{"selector":"iframe >> internal:control=enter-frame >> role=button[name=\"Pay\"]"}`: "inner",
}

func TestEveryWayToNameAnElement(t *testing.T) {
	frame := top(t)
	for text, want := range picks {
		element, err := resolve(t, frame, text)
		require.NoError(t, err, text)
		assert.Equal(t, want, element.Node.Attr("id"))
		again, err := frame.Resolve(t.Context(), page.Pick{Path: element.Path()}, page.Pick{Element: element.Handle()})
		require.NoError(t, err)
		assert.Equal(t, []page.Element{element, element}, again)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]fault.Name{
		`{}`: fault.InvalidPayload, `{"path":[0],"selector":"p"}`: fault.InvalidPayload, `{"path":[-1]}`: fault.InvalidPayload,
		`{"element":"x"}`: fault.InvalidPayload, `{"element":"el-other.1"}`: fault.Stale,
		`{"path":[0,9]}`: fault.NotFound, `{"path":[0,"frame"]}`: fault.NotFound, `{"path":[0,1,3,"frame"]}`: fault.NotFound,
		`{"path":[0,"shadow",0]}`: fault.NotFound, `{"path":[0,1,2,"shadow",0]}`: fault.Unreachable,
		`{"selector":"i"}`: fault.NotFound, `{"selector":"p","frames":["#none"]}`: fault.NotFound,
		`{"selector":"p"}`: fault.Ambiguous, `{"selector":"css=p >> css=b"}`: fault.Ambiguous, `{"selector":"b","frames":["p"]}`: fault.Ambiguous,
		`{"selector":"* >> nth=0","frames":["iframe"]}`: fault.InvalidSelector,
		`{"selector":"p["}`:                             fault.InvalidSelector, `{"selector":" "}`: fault.InvalidSelector, `{"selector":"p:visible"}`: fault.InvalidSelector,
	} {
		_, err := resolve(t, top(t), text)
		assert.True(t, fault.Is(err, want), "%s: %v", text, err)
	}
}

func FuzzResolve(f *testing.F) {
	for text := range picks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if element, err := resolve(t, top(t), text); err == nil {
			require.True(t, element.Node.IsElement())
		}
	})
}
