package dom_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

func index(t *testing.T, html string) *dom.Document {
	t.Helper()
	page, err := saved.ParseString(html)
	require.NoError(t, err)
	return page.Doc
}

func TestText(t *testing.T) {
	for _, c := range []struct{ html, text, xpath string }{
		{" a \n <b>b</b>c ", "a bc", "a bc"},
		{"a&nbsp;b&shy;c&#x200b;", "a bc", "a\u00a0b\u00adc\u200b"},
		{"a<script>b</script>", "a", "a" + dom.Withheld},
		{"a<input type=submit value=b>", "ab", "a"},
		{"<template shadowrootmode=open>b</template>a", "ab", "a"},
	} {
		n := index(t, "<div>"+c.html+"</div>").WithTag("div")[0]
		assert.Equal(t, c.text, n.Text(), c.html)
		assert.Equal(t, c.xpath, n.XPathText(math.MaxInt), c.html)
	}
}

func TestTheTextIndexIgnoresCaseAndSpaces(t *testing.T) {
	doc := index(t, `<p id=p>Add <b id=b>TO</b> cart</p><i id=i>to</i>`)
	assert.Equal(t, "b i", sample.Marks(doc.Spelling("to")))
	assert.Equal(t, "p", sample.Marks(doc.Spelling("addto Cart")))
	assert.Equal(t, "p", sample.Marks(doc.Mentioning("to cart")))
	assert.Empty(t, doc.Mentioning("basket"))
}

func TestAPartOfAValueIsFoundOnceAndNeverAcrossTwo(t *testing.T) {
	doc := index(t, `<a id=one href=/ab></a><a id=none href></a><a id=two href=/cd/cd></a><a id=three href=d></a>`)
	assert.Equal(t, "two", sample.Marks(doc.WithAttrPart("href", "/cd")))
	assert.Equal(t, "one two", sample.Marks(doc.WithAttrPart("href", "/")))
	assert.Equal(t, "two three", sample.Marks(doc.WithAttrPart("href", "d")))
	assert.Empty(t, doc.WithAttrPart("href", "b/"))
	assert.Empty(t, doc.WithAttrPart("src", "/"))
}

func TestMerge(t *testing.T) {
	doc := index(t, `<p id=a class=x></p><i id=b class=x></i><p id=c></p><i id=d class=x></i>`)
	assert.Equal(t, "a b c d", sample.Marks(dom.Merge(doc.WithTag("p"), doc.WithClass("x"))))
	assert.Equal(t, "b d", sample.Marks(dom.Merge(nil, doc.WithTag("i"))))
}

func TestPostingListsAndRelations(t *testing.T) {
	doc := index(t, `<div id=host class="a  b a"><template shadowrootmode=open><p id=inner class=a></p></template><p id=one></p><i id=two></i><p id=three></p></div>`)
	host, three := doc.Root.ElementByID("host"), doc.Root.ElementByID("three")
	inner := host.Shadow.Children[0]
	assert.Equal(t, []string{"a", "b"}, host.Classes)
	assert.Equal(t, "host inner", sample.Marks(doc.WithClass("a")))
	assert.Equal(t, "inner one three", sample.Marks(host.Under(doc.WithTag("p"))))
	assert.Equal(t, []int32{2, 1, 2}, []int32{three.Index, three.TypeIndex, three.TypeCount})
	assert.Equal(t, "host host two", sample.Marks([]*dom.Node{inner.ParentOrHost(), dom.CommonAncestor(inner, three), three.Sibling(-1)}))
	assert.Nil(t, inner.ParentElement())
	assert.Nil(t, doc.Root.ElementByID("inner"))
	assert.Nil(t, three.Sibling(1))
}

func TestWhatPeopleTypeIsWithheld(t *testing.T) {
	for html, withheld := range map[string]bool{
		`<input value=hunter>`: true, `<input type=password value=hunter>`: true, `<textarea>hunter</textarea>`: true,
		`<x-field value=hunter>`: true, `<div contenteditable><p>hunter<a href=hunter></a>`: true, `<script>hunter</script>`: true,
		`<div contenteditable><template shadowrootmode=open>hunter</template>`: true,
		`<input type=submit value=hunter>`:                                     false, `<input type=radio value=hunter>`: false, `<p contenteditable=false>hunter`: false,
	} {
		assert.Equal(t, withheld, !strings.Contains(sample.Outline(index(t, html).Root), "hunter"), html)
	}
}

func TestALongValueIsClippedAndMarked(t *testing.T) {
	longest := strings.Repeat("x", dom.MaxValue)
	n := index(t, `<p title=`+longest+` lang=`+longest+`y>`).WithTag("p")[0]
	assert.Equal(t, longest, n.Attr("title"))
	assert.Equal(t, longest+dom.Withheld, n.Attr("lang"))
}
