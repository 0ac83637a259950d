package snippet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// expectCode checks that the tools that are not listed refuse the candidate. Playwright's other languages may be left out.
func expectCode(t *testing.T, c selector.Candidate, use snippet.Use, want map[string]string) {
	t.Helper()
	for _, tool := range snippet.Tools {
		code, runs := tool.Code(c, use)
		expected, listed := want[tool.ID]
		if !listed && strings.HasPrefix(tool.ID, "playwright-") {
			continue
		}
		if assert.Equal(t, listed, runs, tool.ID) && runs {
			assert.Equal(t, expected, code, tool.ID)
		}
	}
}

func TestPlainCSS(t *testing.T) {
	expectCode(t, page.Typed(`a[title="x"]`, nil), snippet.Use{}, map[string]string{
		"css":               `a[title="x"]`,
		"playwright":        `page.locator('a[title="x"]')`,
		"playwright-python": `page.locator('a[title="x"]')`,
		"playwright-java":   `page.locator("a[title=\"x\"]")`,
		"playwright-csharp": `page.Locator("a[title=\"x\"]")`,
		"cypress":           `cy.get('a[title="x"]')`,
		"selenium-python":   `driver.find_element(By.CSS_SELECTOR, 'a[title="x"]')`,
		"selenium-java":     `driver.findElement(By.cssSelector("a[title=\"x\"]"))`,
		"puppeteer":         `await page.$('a[title="x"]')`,
		"scrapy":            `response.css('a[title="x"]')`,
		"chromedp":          "chromedp.CSS(`a[title=\"x\"]`)",
	})
}

func TestAListInAFrameAndAShadowRoot(t *testing.T) {
	expectCode(t, page.Typed(`css=#h >> css=li`, []string{"#f"}), snippet.Use{List: true}, map[string]string{
		"css":        `#f >> internal:control=enter-frame >> css=#h >> css=li`,
		"playwright": `page.frameLocator('#f').locator('#h').locator('li')`,
		"cypress":    `cy.get('#f').its('0.contentDocument').find('#h').shadow().find('li')`,
		"selenium-python": `driver.switch_to.frame(driver.find_element(By.CSS_SELECTOR, "#f"))
driver.find_element(By.CSS_SELECTOR, "#h").shadow_root.find_elements(By.CSS_SELECTOR, "li")`,
		"selenium-java": `driver.switchTo().frame(driver.findElement(By.cssSelector("#f")));
driver.findElement(By.cssSelector("#h")).getShadowRoot().findElements(By.cssSelector("li"))`,
		"puppeteer": `const frame1 = await (await page.$('#f')).contentFrame();
const root2 = await (await frame1.$('#h')).getProperty('shadowRoot');
await root2.$$('li')`,
		"chromedp": `chromedp.JSPath("document.querySelector('#f')?.contentDocument?.querySelector('#h')?.shadowRoot?.querySelectorAll('li')")`,
	})
}

func TestRelativeToAParent(t *testing.T) {
	expectCode(t, page.Typed(`.//a`, nil), snippet.Use{Relative: true}, map[string]string{
		"xpath":           `.//a`,
		"playwright":      `parent.locator('xpath=.//a')`,
		"selenium-python": `parent.find_element(By.XPATH, ".//a")`,
		"selenium-java":   `parent.findElement(By.xpath(".//a"))`,
		"puppeteer":       `await parent.$('xpath/.//a')`,
		"scrapy":          `parent.xpath(".//a")`,
	})
	expectCode(t, page.Typed(`css=:scope >> css=a`, nil), snippet.Use{Relative: true}, map[string]string{
		"css":             `css=:scope >> css=a`,
		"playwright":      `parent.locator(':scope').locator('a')`,
		"cypress":         `parent.shadow().find('a')`,
		"selenium-python": `parent.shadow_root.find_element(By.CSS_SELECTOR, "a")`,
		"selenium-java":   `parent.getShadowRoot().findElement(By.cssSelector("a"))`,
		"puppeteer":       "const root = await parent.getProperty('shadowRoot');\nawait root.$('a')",
	})
}

func TestLocatorMethods(t *testing.T) {
	c := page.Typed(`internal:role=listitem[name="A"s] >> internal:has="internal:testid=[data-testid=\"b\"s]" >> internal:label="C"i >> nth=0`, []string{"#f"})
	expectCode(t, c, snippet.Use{}, map[string]string{
		"playwright":        `page.frameLocator('#f').getByRole('listitem', { name: 'A', exact: true }).filter({ has: page.getByTestId('b') }).getByLabel('C').first()`,
		"playwright-python": `page.frame_locator("#f").get_by_role("listitem", name="A", exact=True).filter(has=page.get_by_test_id("b")).get_by_label("C").first`,
		"playwright-java": `page.frameLocator("#f").getByRole(AriaRole.LISTITEM, new FrameLocator.GetByRoleOptions().setName("A").setExact(true))` +
			`.filter(new Locator.FilterOptions().setHas(page.getByTestId("b"))).getByLabel("C").first()`,
		"playwright-csharp": `page.FrameLocator("#f").GetByRole(AriaRole.Listitem, new() { Name = "A", Exact = true })` +
			`.Filter(new() { Has = page.GetByTestId("b") }).GetByLabel("C").First`,
	})
}

func TestShow(t *testing.T) {
	for text, want := range map[string]string{
		`css=a >> css=b`:                         `css=a >> css=b`,
		`internal:attr=[alt="it's"s] >> nth=2`:   `getByAltText("it's", { exact: true }).nth(2)`,
		`li >> internal:has-text="a"i`:           `locator('li').filter({ hasText: 'a' })`,
		`internal:role=heading[level=2]`:         `locator('internal:role=heading[level=2]')`,
		`css=#h >> internal:text="a"s >> nth=-1`: `locator('#h').getByText('a', { exact: true }).last()`,
	} {
		assert.Equal(t, want, snippet.Show(page.Typed(text, nil)))
		assert.Equal(t, want, snippet.Show(page.Typed(want, nil)), "what is shown can be typed back")
	}
}

func TestScrapyIsOfferedOnlyWhatItRuns(t *testing.T) {
	scrapy, err := snippet.Lookup("scrapy")
	require.NoError(t, err)
	var all []selector.Candidate
	for _, text := range []string{`a:has(b)`, `.a:nth-of-type(2)`, `:is(a, b)`, `a:hover`, `//*[@viewBox]`, `text=a`, `a:nth-of-type(2):not(.b)`, `//a[text()="b"]`} {
		all = append(all, page.Typed(text, nil))
	}
	assert.Equal(t, all[6:], scrapy.Offer(all, snippet.Use{}))
}

func TestAnUnknownToolIsRefusedWithTheKnownOnes(t *testing.T) {
	_, err := snippet.Lookup("watir")
	assert.True(t, fault.Is(err, fault.InvalidPayload))
	assert.ErrorContains(t, err, "playwright-python")
}

func TestQuote(t *testing.T) {
	const text = "'\"\\\n\x1b\u2028é😀\U000e0001"
	for language, want := range map[snippet.Language]string{
		snippet.JavaScript: `'\'"\\\n\u001b\u2028é😀\udb40\udc01'`,
		snippet.Python:     `"'\"\\\n\u001b\u2028é😀\U000e0001"`,
		snippet.Java:       `"'\"\\\n\u001b\u2028é😀\udb40\udc01"`,
		snippet.CSharp:     `"'\"\\\n\u001b\u2028é😀\udb40\udc01"`,
		snippet.Go:         `"'\"\\\n\x1b\u2028é😀\U000e0001"`,
	} {
		assert.Equal(t, want, language.Quote(text), language)
	}
}

func TestPlaywrightGetsItsOwnLocatorUnlessXPathIsClearlySturdier(t *testing.T) {
	tool, err := snippet.Lookup("playwright")
	require.NoError(t, err)
	xpath := selector.Candidate{Kind: selector.XPath, Selector: `//button[.="Pay"]`, Score: 0.8}
	for score, first := range map[float64]selector.Dialect{0.78: selector.Playwright, 0.6: selector.XPath} {
		role := selector.Candidate{Kind: selector.Playwright, Selector: `internal:role=button[name="Pay"s]`, Score: score}
		require.Equal(t, first, tool.Offer([]selector.Candidate{xpath, role}, snippet.Use{})[0].Kind)
	}
}
