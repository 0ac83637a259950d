package outline_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func outlineOf(t *testing.T, html string, request engine.OutlineRequest) outline.Outline {
	t.Helper()
	parsed, err := saved.ParseString(html)
	require.NoError(t, err)
	result, err := engine.New(parsed).Outline(t.Context(), request)
	require.NoError(t, err)
	return result
}

func selectorsOf(o outline.Outline) []string {
	var all []string
	for _, node := range o.Nodes {
		if node.Candidate != nil {
			all = append(all, strings.Join(append(node.Candidate.Frames, node.Candidate.Selector), " | "))
		}
	}
	return all
}

func TestText(t *testing.T) {
	o := outlineOf(t, `<h2>Cart</h2>
		<ul><li>Tea <span hidden>secret</span><button data-testid=drop disabled>Remove</button></li></ul>
		<label><input type=checkbox checked> Gift</label><input aria-label=Note value=typed>
		<button hidden>Gone</button><div inert><a href=/ aria-expanded=false>More "here"</a></div>
		<button>Go</button><button>Go</button><button>Go</button><button>Go</button>
		<x-pay><template shadowrootmode=closed><button>Pay</button></template></x-pay>
		<iframe title=Help srcdoc="<button>Ask</button>"></iframe><iframe src=/far></iframe>`, engine.OutlineRequest{})
	require.Equal(t, `e1 heading "Cart" level=2
e2 list
  e3 listitem text="Tea"
    e4 button "Remove" disabled testid="drop"
e5 checkbox "Gift" checked
e6 textbox "Note"
e7 link "More \"here\"" collapsed inert
e8 button "Go"
e9–e11 3 more of the same
e12 generic text="<x-pay>" unreachable=closed-shadow-root
e13 iframe "Help"
  e14 button "Ask"
e15 iframe
  e16 generic unreachable=unreadable-frame
`, o.String())
}

func TestPlainElementsThatTakeClicksAreListedByTheirWords(t *testing.T) {
	o := outlineOf(t, `<body onclick=track()><div onclick=buy()>Buy <i hidden>later</i><b>now</b></div>
		<a ng-click=more()>More</a><img src=x.png alt=Close onmousedown=close()><div onclick=f() hidden>Gone</div>
		<table><tr><td style="cursor: pointer">Sort</table><span class="p-2 cursor-pointer" title=Menu></span>
		<a href=/><span onclick=track()>Home</span></a><p class=md:cursor-pointer-x>Plain`, engine.OutlineRequest{})
	require.Equal(t, `e1 generic "Buy now"
e2 generic "More"
e3 generic "Close"
e4 row
  e5 generic "Sort"
e6 generic "Menu"
e7 link "Home"
`, o.String())
}

func TestSelectors(t *testing.T) {
	for name, c := range map[string]struct {
		html    string
		request engine.OutlineRequest
		want    []string
	}{
		"a unique name is matched whole": {
			html: `<button>Send</button><button>Send max</button>`,
			want: []string{`internal:role=button[name="Send"s]`, `internal:role=button[name="Send max"s]`},
		},
		"duplicates take a test id, an id or a path": {
			html: `<button data-qa=a>X</button><button id=second>X</button><p id=box><button>X</button><button>X</button>`,
			want: []string{`[data-qa="a"]`, `#second`, `#box > button:first-of-type`, `#box > button:nth-of-type(2)`},
		},
		"ids that quirks mode confuses are not used": {
			html: `<button id=go>X</button><button id=GO>X</button>`,
			want: []string{`body > button:first-of-type`, `body > button:nth-of-type(2)`},
		},
		"a namesake in a shadow root counts": {
			html: `<p><button>X</button></p><x-a><template shadowrootmode=open><button>X</button></template></x-a>`,
			want: []string{`p > button`, `css=x-a >> css=button`},
		},
		"a namesake in a frame does not": {
			html: `<button>X</button><iframe id=f srcdoc="<button>X</button>"></iframe>`,
			want: []string{`internal:role=button[name="X"s]`, `#f`, `#f | internal:role=button[name="X"s]`},
		},
		"a namesake outside the root counts": {
			html: `<button>X</button><p><button>X</button></p>`, request: engine.OutlineRequest{Root: "p"},
			want: []string{`p > button`},
		},
		"a root without a match gives nothing": {html: `<button>X</button>`, request: engine.OutlineRequest{Root: "nav"}},
		"settings are honoured": {
			html:    `<button id=send>Send</button>`,
			request: engine.OutlineRequest{Settings: settings.Settings{NoText: true, NeverAttributes: []string{"id"}}},
			want:    []string{`button`},
		},
	} {
		t.Run(name, func(t *testing.T) { require.Equal(t, c.want, selectorsOf(outlineOf(t, c.html, c.request))) })
	}
}

func TestContextNamesDialogsAndHeadings(t *testing.T) {
	o := outlineOf(t, `<dialog open aria-label=Pay><h1><a href=/>Terms</a></h1></dialog>`, engine.OutlineRequest{})
	require.Equal(t, []string{"dialog:Pay", "heading:Terms"}, o.Nodes[2].Context)
}

// meddler answers one of the outline's queries as a browser that disagrees with the index would.
type meddler struct {
	*saved.Page
	about string
}

func (m meddler) Read(ctx context.Context, request port.Request) (port.Reply, error) {
	reply, err := m.Page.Read(ctx, request)
	for i, query := range request.Queries {
		if slices.Contains(query.CSS, m.about) {
			reply.Matches[i].IDs = nil
		}
	}
	return reply, err
}

func TestAPathThatThePageDoesNotConfirmIsReplaced(t *testing.T) {
	parsed, err := saved.ParseString(`<p><button class=first>X</button><button>X</button>`)
	require.NoError(t, err)
	const doubted = "p > button:first-of-type"
	o, err := engine.New(meddler{parsed, doubted}).Outline(t.Context(), engine.OutlineRequest{})
	require.NoError(t, err)
	require.NotContains(t, selectorsOf(o), doubted)
	require.Len(t, selectorsOf(o), 2)
}

func TestPathsInALongListAreExactOnTheWholePage(t *testing.T) {
	parsed, err := saved.ParseString("<ul>" + strings.Repeat("<li><p><a href=/>Edit</a><a href=/>Edit</a></p>", 300) + "<li id=last></ul>")
	require.NoError(t, err)
	e := engine.New(parsed)
	o, err := e.Outline(t.Context(), engine.OutlineRequest{})
	require.NoError(t, err)
	require.Len(t, o.Nodes, 902)
	require.Equal(t, "ul > li:nth-of-type(300) > p > a:nth-of-type(2)", o.Nodes[900].Candidate.Selector)
	for _, node := range o.Nodes {
		found, err := e.Top.FindOne(t.Context(), *node.Candidate)
		require.NoError(t, err)
		require.Equal(t, node.Path, found.Path())
	}
}

func BenchmarkIdenticalRows(b *testing.B) {
	for name, rows := range map[string]int{"100": 100, "1000": 1000} {
		parsed, err := saved.ParseString("<table>" + strings.Repeat("<tr><td>Item<td><a href=/>Edit</a><button>Delete</button>", rows))
		require.NoError(b, err)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := engine.New(parsed).Outline(b.Context(), engine.OutlineRequest{})
				require.NoError(b, err)
			}
		})
	}
}
