package saved_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

// FuzzDecode checks that a file is refused by name, or else gives an outline whose selectors are exact.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample.Page(sample.Seeded(1))))
	f.Add([]byte("\xff\xfe<\x00a\x00>\x00"))
	f.Add([]byte(`<tr><td><x-a><template shadowrootmode=open><slot></slot><a href=/>x</a></template><a href=/>x</a></x-a>`))
	f.Add([]byte(`<base href=/a><svg><a href=/><title>t</title></a></svg><iframe srcdoc="<li onclick=f()>x"></iframe><label>a<input></label>`))
	f.Add(bytes.Repeat([]byte("<div>"), 600))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := saved.Decode(bytes.NewReader(data), "")
		if err != nil {
			require.NotEqual(t, fault.Internal, fault.From(err).Name, err)
			return
		}
		parsed.Locate("https://example.com/")
		e := engine.New(parsed)
		outline, err := e.Outline(t.Context(), engine.OutlineRequest{})
		if fault.Is(err, fault.NoSelector) {
			return
		}
		require.NoError(t, err)
		for _, node := range outline.Nodes {
			if node.Candidate != nil {
				found, err := e.Top.FindOne(t.Context(), *node.Candidate)
				require.NoError(t, err, node.Candidate.Selector)
				require.Equal(t, node.Path, found.Path(), node.Candidate.Selector)
			}
		}
	})
}

// FuzzQuery checks that whatever is typed is run, or refused by name.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{`li:has(> a), :scope > b`, `css=x-a >> css=b`, `//*[name()="svg"]/../a[text()="x"][2]`, `(.//a | //@id)[last()]`, `role=link >> nth=0`, `text="a"`} {
		f.Add(seed)
	}
	parsed, err := saved.ParseString(`<ul><li><a id=a href=/>x</a></ul><svg><a></a></svg><template><b></b></template>
		<x-a><template shadowrootmode=open><b>a</b></template></x-a><iframe srcdoc="<b>"></iframe>`)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := page.Top(parsed).Find(t.Context(), page.Typed(text, nil)); err != nil {
			require.NotEqual(t, fault.Internal, fault.From(err).Name, err)
		}
	})
}
