package list_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/list/kinds"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

type tab struct {
	testing.TB
	*engine.Engine
}

func open(t testing.TB, html string) tab {
	t.Helper()
	parsed, err := saved.ParseString(html)
	require.NoError(t, err)
	return tab{t, engine.New(parsed)}
}

func (t tab) run(c selector.Candidate) []*dom.Node {
	t.Helper()
	_, found, err := t.Top.Find(t.Context(), c)
	require.NoError(t, err)
	return found
}

func (t tab) all(css string) []*dom.Node {
	return t.run(selector.Candidate{Kind: selector.Playwright, Selector: css})
}

func (t tab) request(picks, exclude []*dom.Node) engine.Request {
	named := func(nodes []*dom.Node) (named []page.Pick) {
		for _, n := range nodes {
			named = append(named, page.Pick{Element: t.Top.Handle(n.ID)})
		}
		return named
	}
	return engine.Request{Mode: agent.List, Picks: named(picks), Exclude: named(exclude)}
}

func (t tab) generate(request engine.Request) engine.Result {
	t.Helper()
	result, err := t.Generate(t.Context(), request)
	require.NoError(t, err)
	return result
}

func membersOf(result engine.Result) (nodes []*dom.Node) {
	for _, member := range result.Members {
		nodes = append(nodes, member.Node)
	}
	return nodes
}

func describe(nodes []*dom.Node) string {
	var out strings.Builder
	for _, n := range nodes {
		fmt.Fprintf(&out, "%s %d %.20s; ", n.Tag, n.ID, n.Text())
	}
	return out.String()
}

func TestKindsOfList(t *testing.T) {
	for _, k := range kinds.All {
		t.Run(k.Name, func(t *testing.T) {
			first, next := open(t, k.HTML(0)), open(t, k.HTML(1))
			wanted := first.all(k.Want)
			picks := k.Examples(wanted)
			result := first.generate(first.request(picks, nil))
			best := result.Candidates[0]
			t.Log(best.Selector, best.Score, result.Readings)
			for _, c := range result.Candidates {
				require.Equal(t, describe(wanted), describe(first.run(c)), c.Selector)
			}
			require.Equal(t, describe(next.all(k.Want)), describe(next.run(best)), "on the next page: %s", best.Selector)
			require.NotEmpty(t, best.Reasons)

			preview, err := first.PreviewList(t.Context(), first.request(picks, nil))
			require.NoError(t, err)
			require.Equal(t, describe(wanted), describe(membersOf(preview)))
		})
	}
}

func TestReadingsAreOfferedAndCanBeChosen(t *testing.T) {
	p := open(t, kinds.Each(0, 3, `<section><h2>@</h2><ul><li>a @</li><li>b @</li><li>c @</li></ul></section>`))
	request := p.request(p.all("li")[:2], nil)
	readings := p.generate(request).Readings
	require.ElementsMatch(t, []engine.Reading{{Label: "this group", Count: 3}, {Label: "all 3 groups", Count: 9}}, readings)
	for i, reading := range readings {
		request.Reading = i
		require.Len(t, p.run(p.generate(request).Candidates[0]), reading.Count)
	}
	request.Reading = len(readings)
	_, err := p.Generate(t.Context(), request)
	require.True(t, fault.Is(err, fault.InvalidPayload))
}

func TestAnExclusionTakesItsLikesWithIt(t *testing.T) {
	p := open(t, kinds.Site(`<ul>`+kinds.Each(0, 9, kinds.Product, kinds.Product, strings.Replace(kinds.Product, `"product"`, `"product used"`, 1))+`</ul>`))
	result := p.generate(p.request(p.all(".product")[:2], p.all(".used")[:1]))
	require.Equal(t, describe(p.all(".product:not(.used)")), describe(membersOf(result)))
}

func TestAnExclusionThatNothingMarksGoesAlone(t *testing.T) {
	p := open(t, kinds.Site(`<ul id="trees">`+kinds.Each(0, 6, kinds.Product)+`</ul>`))
	all := p.all(".product")
	result := p.generate(p.request(all[:2], all[3:4]))
	require.Equal(t, describe(slices.Delete(slices.Clone(all), 3, 4)), describe(membersOf(result)))
}

func TestAnAdditionBringsItsLikes(t *testing.T) {
	p := open(t, kinds.Site(`<div id="results">`+kinds.Each(0, 6, kinds.Result)+`</div><aside><ul>`+kinds.Each(0, 3, kinds.Product)+`</ul></aside>`))
	found := p.generate(p.request(append(p.all("h3")[:2:2], p.all("h2")[0]), nil))
	require.Equal(t, describe(p.all("h2, h3")), describe(membersOf(found)))
}

func TestExamplesWithNothingInCommon(t *testing.T) {
	p := open(t, kinds.Site(`<h1>Trees</h1><form><p><button>Go</button></p></form>`))
	for _, pair := range []string{"h1, button", "h1, footer li:first-child"} {
		_, err := p.Generate(t.Context(), p.request(p.all(pair), nil))
		require.True(t, fault.Is(err, fault.NoList), pair)
		require.ErrorContains(t, err, "nothing in common")
	}
}

func TestAStrangerAmongExamplesIsRefused(t *testing.T) {
	p := open(t, `<div id="app">`+kinds.Site(`<h1>Trees</h1><ul>`+kinds.Each(0, 12, kinds.Product)+`</ul><form><button>Go</button></form>`)+`</div>`)
	for _, c := range []struct {
		members   string
		examples  int
		strangers string
		named     string
	}{
		{".product", 2, "button", "<button> “Go”"},
		{".product", 2, "h1", "<h1> “Trees”"},
		{".product", 2, "main ul", "<ul>"},
		{".product", 2, "footer li", "<li> “Terms”"},
		{".product a", 2, `nav [href="/new"]`, "<a> “New”"},
		{".product a", 11, `footer [href="/jobs"]`, "<a> “Jobs”"},
	} {
		_, err := p.Generate(t.Context(), p.request(slices.Concat(p.all(c.members)[:c.examples], p.all(c.strangers)), nil))
		require.True(t, fault.Is(err, fault.NoList), c.strangers)
		require.ErrorContains(t, err, c.named)
	}
}

func TestSettingsBarNames(t *testing.T) {
	p := open(t, kinds.Site(`<ul id="shelf" class="products">`+kinds.Each(0, 5, kinds.Product)+`</ul>`))
	request := p.request(p.all(".product")[:2], nil)
	request.Settings = settings.Settings{NeverAttributes: []string{"id"}, NeverPatterns: []string{"product*"}}
	for _, c := range p.generate(request).Candidates {
		require.NotRegexp(t, "product|shelf", c.Selector)
		require.Equal(t, 5, c.Count)
	}
}

func TestAListWithinAParent(t *testing.T) {
	p := open(t, kinds.Each(0, 2, `<ul id="@"><li>a<ul><li>inner</li></ul></li><li>b</li><li>c</li></ul>`))
	request := p.request(p.all("#Alder > li")[:2], nil)
	request.Within = &page.Pick{Selector: "#Alder"}
	best := p.generate(request).Candidates[0]
	require.Contains(t, best.Selector, ":scope > li")
	require.Equal(t, 3, best.Count)
}

func TestRateAgreesWithInfer(t *testing.T) {
	p := open(t, kinds.Site(`<ul class="products">`+kinds.Each(0, 5, kinds.Product)+`</ul>`))
	members := p.all(".product")
	rate := func(steps ...selector.Step) float64 {
		return list.Rate(p.Top.Doc.Root, members, selector.Of(steps...), &settings.Settings{}).Score
	}
	byPlace := rate(selector.Tagged(members[0].Parent, selector.AtTypePosition(members[0].Parent)), selector.Tagged(members[0]))
	require.Greater(t, rate(selector.Any(selector.WithClass("product"))), byPlace)
}

// Whatever is clicked, the answer holds every pick and no exclusion, or is a plain refusal.
func TestCorrectionsAreAlwaysHonoured(t *testing.T) {
	sample.Check(t, func(r *rapid.T, _ sample.Dice) {
		p := open(t, rapid.SampledFrom(kinds.All).Draw(r, "kind").HTML(0))
		elements := p.all("main *")
		tag := rapid.SampledFrom(elements).Draw(r, "first").Tag
		if rapid.IntRange(0, 3).Draw(r, "mixed") > 0 {
			elements = slices.DeleteFunc(elements, func(n *dom.Node) bool { return n.Tag != tag })
		}
		var clicked []*dom.Node
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(elements)-1), 1, 6, rapid.ID).Draw(r, "clicks") {
			clicked = append(clicked, elements[i])
		}
		count := rapid.IntRange(1, len(clicked)).Draw(r, "picks")
		result, err := p.Generate(t.Context(), p.request(clicked[:count], clicked[count:]))
		if fault.Is(err, fault.NoList) && count > 1 {
			return
		}
		require.NoError(r, err)
		found := p.run(result.Candidates[0])
		for i, n := range clicked {
			require.Equal(r, i < count, dom.Holds(found, n), result.Candidates[0].Selector)
		}
	})
}

func TestAnOddRowDeepInALongListIsLeftOut(t *testing.T) {
	p := open(t, kinds.Site(`<ul>`+kinds.Each(0, 1700, kinds.Product)+`<li class="product advert">Buy</li>`+kinds.Each(0, 1300, kinds.Product)+`</ul><ul>`+kinds.Each(0, 900, `<li>@</li>`)+`</ul>`))
	require.Len(t, p.generate(p.request(p.all(".product")[:2], nil)).Members, 3000)
}

func BenchmarkInfer(b *testing.B) {
	for _, c := range []struct{ name, box, row, want string }{
		{"cards", "ul", kinds.Product, ".product"},
		{"titles", "div", kinds.Result, "h3 a"},
		{"column", "table", `<tr><td>@</td><td>#</td><td><a href="/#">@</a></td><td>$#</td></tr>`, "td:nth-child(2)"},
	} {
		for _, rows := range []int{500, 5000, 50_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, rows), func(b *testing.B) {
				p := open(b, kinds.Site(`<`+c.box+` id="all">`+kinds.Each(0, rows, c.row)+`</`+c.box+`>`))
				picks := p.all(c.want)[:2]
				for b.Loop() {
					readings, err := list.Infer(p.Top.Doc.Root, picks, nil, &settings.Settings{})
					require.NoError(b, err)
					require.Len(b, readings[0].Members, rows)
					require.NotEmpty(b, readings[0].Selectors())
				}
			})
		}
	}
}
