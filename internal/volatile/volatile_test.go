package volatile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/volatile"
)

func TestForms(t *testing.T) {
	for form, names := range map[volatile.Form]string{
		volatile.Plain: `header site-nav card__title btn-primary MuiButton-root navBarItem SearchBox userID h1-title i18n-menu
			breadcrumbs strengths txtEmail ddlCountry btnSubmit lblName product_price checkout gh-logo js-submit myFAQList toggleBtn 反応`,
		volatile.Numbered: `item-12 ember413 mat-input-3 tab2 post_77 mui-4 headlessui-menu-button-1 j_idt42`,
		volatile.Generated: `css-1x2y3z css-qzrkta sc-bdVaJa sc-dnqmqq sc-htpNat kQwXrT fLzGhB jRtNcW bXsVeP Button_root__a8Kx2 _3xYz9 jsx-2837465912 svelte-1kz9x2a
			3f2b8c1e-7a54-4d09-9e61-b0c47d2a85f3 a1b2c3 __frame48213 yui_3_17_2_1_1709647200 x1n2onr6 Toolbar_print__Zq19c`,
		volatile.Utility: `mt-4 px-2 flex col-md-6 text-center w-full md:w-1/2 bg-blue-500 d-none justify-between clearfix pull-right mb20`,
		volatile.State:   `active is-open has-error odd even ng-dirty item--selected isActive focus-visible current-menu-item lazyloaded`,
	} {
		for name := range strings.FieldsSeq(names) {
			assert.Equal(t, form, volatile.Class(name), name)
		}
	}
	for _, id := range []string{":r1:", ":R2l6:", "«r0»", "_r_2_", "radix-:r9:-trigger", ":ra:"} {
		assert.Equal(t, volatile.Generated, volatile.Name(id), id)
	}
}

func TestStemOf(t *testing.T) {
	for name, want := range map[string]volatile.Stem{
		"Toolbar_print__Zq19c":         {Text: "Toolbar_print__", AtStart: true},
		"radix-:R2l6:-trigger-billing": {Text: "-trigger-billing", AtEnd: true},
		"banner.8d0b77f1.png":          {Text: "banner.", AtStart: true},
		"a1b2c3":                       {},
		"header":                       {},
	} {
		stem, _ := volatile.StemOf(name)
		assert.Equal(t, want, stem, name)
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{"Inbox (3)": "Inbox", "3 new messages": "new messages", "$4.20": "", "Save": "Save"} {
		words, _ := volatile.Words(text)
		assert.Equal(t, want, words, text)
	}
}

func TestSplitURL(t *testing.T) {
	for link, want := range map[string]volatile.URL{
		"https://a.example/x/y?page=2": {Origin: "https://a.example", Path: "/x/y", Rest: "?page=2"},
		"/app.js?v=3":                  {Path: "/app.js", Rest: "?v=3", Transient: true},
		"/cart;jsessionid=AB":          {Path: "/cart", Rest: ";jsessionid=AB", Transient: true},
		"//cdn.example":                {Origin: "//cdn.example"},
		"#top":                         {Rest: "#top"},
	} {
		assert.Equal(t, want, volatile.SplitURL(link), link)
	}
}

func FuzzThePartsOfATextAreInIt(f *testing.F) {
	for _, text := range []string{"Card_card__x7f3a", "tw--mt-[2px]", "//a.test/b;c?d=1#e", "May 3, 2020 · 5 items", ":r1:"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		volatile.Class(text)
		stem, _ := volatile.StemOf(text)
		run, _ := volatile.Words(text)
		link := volatile.SplitURL(text)
		assert.Contains(t, text, stem.Text)
		assert.Contains(t, text, run)
		assert.Equal(t, text, link.Origin+link.Path+link.Rest)
	})
}
