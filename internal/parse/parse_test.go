package parse_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

func reprint(kind selector.Dialect, parsed parse.Parsed) string {
	var text string
	for i, stage := range parsed.Stages {
		printed, _ := dialect.Print(kind, stage.Selector)
		if kind == selector.XPath && parsed.Relative {
			printed, _ = dialect.RelativeXPath(stage.Selector)
		}
		if len(stage.Selector.Steps) == 0 {
			printed = ":scope"
		}
		if i > 0 {
			printed = dialect.Inside(text, kind, printed)
		}
		text = printed
	}
	return text
}

var meanings = map[string]string{
	`DIV#a.b[x=y][Z]`:                                       `div#a.b[x="y"][z]`,
	` ul>li+li~a /* c */ b , i`:                             `ul > li + li ~ a b, i`,
	`#\31 0\:a`:                                             `[id="10:a"]`,
	`[a^='x\'y'][ b $= "z" ][c*=d]`:                         `[a^="x'y"][b$="z"][c*="d"]`,
	`[class~="a:b"]:only-child`:                             `[class~="a:b"]:first-child:last-child`,
	`linearGradient[viewBox]:root`:                          `linearGradient[viewBox]:root`,
	`a:NTH-LAST-OF-TYPE( 2 )`:                               `a:nth-last-of-type(2)`,
	`:is(a, .b):not(i, u)`:                                  `:not(:not(a):not(.b)):not(i):not(u)`,
	`[lang|=en]`:                                            `:not(:not([lang="en"]):not([lang^="en-"]))`,
	`:scope > li:has(a b)`:                                  `:scope > li:has(a b)`,
	`css=:scope>>css=b:is(:host > *, :scope > *)`:           `css=:scope >> css=b:is(:host > *, :scope > *)`,
	"\uFEFFcss=a\r\n":                                       `a`,
	`xpath=//DIV[ @id = 'a' and @b ]`:                       `//div[@id="a"][@b]`,
	`/html/body/div[2]/*[position()=3]`:                     `/html/body/div[2]/*[3]`,
	`(//a[contains(., 'x')])[last()]`:                       `(//a[contains(.,"x")])[last()]`,
	`.//a[@b or @c]`:                                        `.//a[@b or @c]`,
	`//dt[normalize-space(.)="a"]/following-sibling::dd[1]`: `//dt[normalize-space()="a"]/following-sibling::dd[1]`,
	`//a[number()>0][not(normalize-space()="")]`:            `//a[number()>0][not(normalize-space()="")]`,
	`role=BUTTON[name='a  b']`:                              `internal:role=button[name="a b"s]`,
	`text=Log in >> nth=0`:                                  `internal:text="Log in"i >> nth=0`,
	`ul >> li >> internal:has-text="a"i`:                    `ul li:has-text("a")`,
	`a:has-text('x'), b`:                                    `a:has-text("x"), b`,
	`id=a b`:                                                `[id="a b"]`,
	`css=#host >> internal:label="a"s`:                      `css=#host >> internal:label="a"s`,
}

func TestMeanings(t *testing.T) {
	for typed, want := range meanings {
		kind, text := parse.Recognize(typed)
		parsed, err := parse.Selector(kind, text)
		if assert.NoError(t, err, typed) {
			assert.Empty(t, parsed.Unmodelled, typed)
			assert.Equal(t, want, reprint(kind, parsed), typed)
		}
	}
}

func TestValidSyntaxBeyondTheTreeIsNamed(t *testing.T) {
	for typed, want := range map[string]string{
		`a:hover`: `:hover`, `p::before`: `::before`, `li:nth-child(2n + 1)`: `:nth-child(2n + 1)`, `[a="b" i]`: `[a="b" i]`,
		`[rel~=next]`: `[rel~=next]`, `[a^=""]`: `[a^=""]`, `:not(a b)`: `:not(a b)`, `:is(a, 1)`: `:is(a, 1)`, `:is()`: `:is()`, `*|a`: `*|`,
		`use[*|href]`: `[*|href]`, `& a`: `&`, `:lang(")")`: `:lang(")")`, `li:nth-child(1 of .a)`: `:nth-child(1 of .a)`,
		`//a[text()="x"]`: `text()="x"`, `//a/..`: `..`, `//a/ancestor::li[1]`: `ancestor::li[1]`, `//a[@b][2]`: `2`, `//a/@href`: `@href`,
		`//a[position() mod 2 = 0]`: `position() mod 2 = 0`, `id("a")/b`: `id("a")/b`, `//a[@b > -1.5]`: `@b > -1.5`, `//p/text()`: `text()`, `/`: `/`,
		`role=heading[level=2]`: `[level=2]`, `role=link[name=/a]/i]`: `[name=/a]/i]`, `text=/a/i`: `/a/i`, `a >> visible=true`: `visible=true`,
		`a:visible`: `:visible`, `a >> xpath=..`: `xpath=..`,
	} {
		parsed, err := parse.Selector(parse.Recognize(typed))
		if assert.NoError(t, err, typed) && assert.NotEmpty(t, parsed.Unmodelled, typed) {
			assert.Equal(t, parse.Span{At: strings.Index(typed, want), Text: want}, parsed.Unmodelled[0], typed)
		}
	}
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	// "‸" marks the place.
	for marked, want := range map[string]string{
		`‸`: `expected a tag`, `a >‸`: `found the end`, `a,‸,b`: `found ","`, `#‸1a`: `cannot start with a digit`, `é.‸`: `a class name`,
		`a[href‸`: `expected "]"`, `a[b=‸"c]`: `never closed`, `a[b=‸/c]`: `a value in quotes`, `a‸)`: `the end of the selector`, `a:not(b‸`: `expected ")"`,
		`‸> a`: `expected a tag`, `css=a >> css=b.‸`: `a class name`, `//a[‸`: `a name, a value or a path`, `//a[@b="c"‸)`: `expected "]"`,
		`//a[‸ends-with(@b,"c")]`: `not in XPath 1.0`, `//‸svg:a`: `namespace`, `//a/‸sibling::b`: `not an axis`, `//a/‸`: `found the end`,
		`a >> ‸txt=b`: `not a selector engine`, `a >> nth=‸x`: `a position`, `role=a[name="b"‸`: `expected "]"`, `a >> ‸internal:has="b."`: `inner selector`,
		`internal:text=‸"\q"s`: `JSON`,
	} {
		before, after, _ := strings.Cut(marked, "‸")
		_, err := parse.Selector(parse.Recognize(before + after))
		var mistake *parse.SyntaxError
		if assert.ErrorAs(t, err, &mistake, marked) {
			assert.Equal(t, utf8.RuneCountInString(before), mistake.At, marked)
			assert.Contains(t, mistake.Message, want, marked)
			assert.True(t, fault.Is(err, fault.InvalidSelector))
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("a", parse.MaxLength+1): "too long", strings.Repeat(":is(", 10_000): "nest", strings.Repeat("(", 10_000): "nest",
	} {
		_, err := parse.Selector(parse.Recognize(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestFrames(t *testing.T) {
	frames, rest := parse.Frames(`css=a >> css=b >> internal:control=enter-frame >> #c>>internal:control=enter-frame>>xpath=/html`)
	assert.Equal(t, []string{`css=a >> css=b`, `#c`}, frames)
	assert.Equal(t, `xpath=/html`, rest)
}

var locators = map[string]string{
	`await page.getByRole('button', { name: 'It\'s', exact: true });`: `internal:role=button[name="It's"s]`,
	`getByRole("row").filter({hasText: "a\u00e9",}).nth(2)`:           `internal:role=row >> internal:has-text="aé"i >> nth=2`,
	`locator('li').filter({ has: page.getByTestId('a') }).last()`:     `li >> internal:has="internal:testid=[data-testid=\"a\"s]" >> nth=-1`,
	`page.frameLocator('#f').getByPlaceholder('Name').first()`:        `#f >> internal:control=enter-frame >> internal:attr=[placeholder="Name"i] >> nth=0`,
}

func TestLocator(t *testing.T) {
	for code, want := range locators {
		assert.Equal(t, want, parse.Locator(code))
	}
	for _, other := range []string{`page.a`, `locator`, `getByRole('a', { level: 2 })`, `getByText(/a/)`, `getByText('a').click()`, `getByText('a', { name: 'b' })`} {
		assert.Equal(t, other, parse.Locator(other))
	}
}

func TestPrintParsePrintIsStable(t *testing.T) {
	sample.Check(t, func(t *rapid.T, dice sample.Dice) {
		page, err := saved.ParseString(sample.Page(dice))
		require.NoError(t, err)
		m := match.Piercing(page.Doc.Root)
		for range 20 {
			kind := sample.Of(dice, selector.Dialects)
			s, text := sample.Selector(dice, page.Doc, kind)
			if relative, ok := dialect.RelativeXPath(s); ok && kind == selector.XPath && dice.Rarely(2) {
				text = relative
			}
			parsed, err := parse.Selector(kind, text)
			require.NoError(t, err, text)
			require.Empty(t, parsed.Unmodelled, text)
			require.Equal(t, text, reprint(kind, parsed))
			require.Equal(t, sample.Orders(m.All(s)), sample.Orders(m.All(parsed.Stages[0].Selector)), text)
		}
	})
}

func FuzzSelector(f *testing.F) {
	for typed := range meanings {
		f.Add(typed)
	}
	for code := range locators {
		f.Add(code)
	}
	page, err := saved.ParseString(sample.Page(sample.Seeded(1)))
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		parse.Frames(parse.Locator(text))
		parse.Recognize(text)
		for _, kind := range selector.Dialects {
			parsed, err := parse.Selector(kind, text)
			if err != nil {
				var mistake *parse.SyntaxError
				require.ErrorAs(t, err, &mistake)
				require.LessOrEqual(t, mistake.At, utf8.RuneCountInString(text))
				continue
			}
			if len(parsed.Unmodelled) > 0 {
				continue
			}
			for _, stage := range parsed.Stages {
				match.Piercing(page.Doc.Root).All(stage.Selector)
			}
			if printed, ok := dialect.Print(kind, parsed.Stages[0].Selector); ok && kind != selector.Playwright {
				_, err := parse.Selector(kind, printed)
				require.NoError(t, err, printed)
			}
		}
	})
}
