package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// shop describes a generated page. The same description always gives the same HTML.
type shop struct {
	// size is about how many elements it has.
	size int
	// listOnly leaves out all but the results, and makes size the number of those.
	listOnly bool
	// earlier is the page before a redesign, with other classes and without a wrapper.
	earlier bool
	// strict serves it with a policy that forbids WebAssembly.
	strict bool
}

// elementsPerResult lets the results make up a fifth of a page.
const elementsPerResult = 45

func (s shop) results() int {
	if s.listOnly {
		return s.size
	}
	return s.size / elementsPerResult
}

// inResult returns a selector for a part of the i'th result, counted round and round.
func (s shop) inResult(i int, part string) string {
	return fmt.Sprintf("#results > li:nth-child(%d) %s", 1+i%s.results(), part)
}

// target returns the i'th of a varied series of elements to pick.
func (s shop) target(i int) string {
	all := []string{
		s.inResult(i*7, "button"), fmt.Sprintf("main > section:nth-of-type(%d) > h2", 1+i*31%(s.size/100)), s.inResult(i*13, "h3 > a"),
		fmt.Sprintf("header nav li:nth-child(%d) > a", 1+i%8), s.inResult(i*3, "data"), "header input",
	}
	return all[i%len(all)]
}

// examples returns two members of a list that has one member in each result.
func (s shop) examples(i int) []string {
	part := []string{"h3 > a", "data", "button"}[i%3]
	return []string{s.inResult(i, part), s.inResult(i+2, part)}
}

// movedTarget is a selector that holds before the redesign and breaks with it.
const movedTarget = "#results > li:nth-child(5) > h3 > a"

const style = `body{font:14px sans-serif;margin:0}nav ul,#results{display:flex;flex-wrap:wrap;gap:8px;list-style:none}
#results>li{width:190px;height:130px;overflow:hidden}#results h3{margin:0;font-size:14px}#results p{margin:2px}.menu{display:none}
#ticker{height:20px;overflow:hidden}#ticker>*{margin-right:8px}svg{width:12px;height:12px}`

var vocabulary = strings.Fields(`amber kettle linen garden copper travel winter oak ceramic lamp wool basket river classic compact
	steel harbour maple studio cotton delivery account return warranty order gift manual repair stock colour handle
	kitchen outdoor paper quiet rapid season table useful value window yellow bright corner double early folding glass`)

// writer counts the elements that it writes.
type writer struct {
	strings.Builder
	*rand.Rand
	shop
	elements int
}

func (w *writer) put(format string, values ...any) {
	w.elements += strings.Count(format, "<") - strings.Count(format, "</")
	fmt.Fprintf(w, format, values...)
}

func (w *writer) words(n int) string {
	chosen := make([]string, n)
	for i := range chosen {
		chosen[i] = vocabulary[w.IntN(len(vocabulary))]
	}
	return strings.Join(chosen, " ")
}

// hashed returns a class as a CSS tool makes them, which the redesign changes.
func (w *writer) hashed(kind int) string {
	if w.earlier {
		kind += 100
	}
	return fmt.Sprintf("css-%x", uint32(kind+1)*2654435761)
}

func (w *writer) some(least, most int, part func(i int)) {
	for i := range least + w.IntN(most-least+1) {
		part(i)
	}
}

// sectionsWithForms keeps forms few, as they are on real pages: the browser's autofill spends seconds on hundreds.
const sectionsWithForms = 60

func (s shop) html() string {
	w := &writer{Rand: rand.New(rand.NewPCG(1, 2)), shop: s}
	w.WriteString("<!doctype html>")
	w.put(`<html lang="en"><head><meta charset="utf-8"><title>Shop</title><style>%s</style></head><body><header><nav aria-label="Main"><ul>`, style)
	w.some(8, 8, func(i int) { w.put(`<li class="nav-item"><a href="/c/%d">%s</a></li>`, i, w.words(1)) })
	w.put(`</ul></nav><form role="search"><input name="q" placeholder="Search"><button>Go</button></form><div id="ticker"></div></header>`)
	w.put(`<main><h1>Results</h1><ul id="results">`)
	for i := range s.results() {
		w.result(i)
	}
	w.put(`</ul>`)
	sections := []func(int){w.article, w.table, w.comments, w.menu, w.widgets, w.form}
	for i := 0; !s.listOnly && w.elements < s.size; i++ {
		if i == sectionsWithForms {
			sections = sections[:len(sections)-1]
		}
		w.put(`<section class="block %s"><h2>%s</h2>`, w.hashed(w.IntN(40)), w.words(3))
		sections[w.IntN(len(sections))](i)
		w.put(`</section>`)
	}
	w.put(`</main><footer><a href="/legal">Legal</a></footer></body></html>`)
	return w.String()
}

func (w *writer) result(i int) {
	w.put(`<li class="card %s" data-sku="%d">`, w.hashed(41), 40_000+i*7)
	if !w.earlier && !w.listOnly {
		w.put(`<div class="card-body">`)
		defer w.put(`</div></li>`)
	} else {
		defer w.put(`</li>`)
	}
	w.put(`<h3 class="%s"><a href="/p/%d">%s</a></h3>`, w.hashed(42), i, w.words(3))
	w.put(`<data class="price">$%d.%02d</data> <button class="btn btn-primary">Add to cart</button>`, 1+w.IntN(300), w.IntN(100))
	if w.IntN(5) == 0 {
		w.put(`<span class="badge">Sale</span>`)
	}
	if !w.listOnly {
		w.put(`<p class="text-sm mt-1">%s</p><span role="img" aria-label="%d stars"><svg><path d="M0 0h9v9z"></path></svg></span>`, w.words(6), 1+w.IntN(5))
	}
}

func (w *writer) article(id int) {
	w.put(`<article><p class="byline">By <a rel="author" href="/u/%d">%s</a> <time>%d May</time></p>`, id, w.words(2), 1+w.IntN(28))
	w.some(3, 12, func(i int) {
		w.put(`<p>%s <a href="/a/%d#%d">%s</a> %s <em>%s</em>.</p>`, w.words(14), id, i, w.words(2), w.words(9), w.words(1))
	})
	w.put(`</article>`)
}

func (w *writer) table(id int) {
	w.put(`<table class="data"><thead><tr><th>Order</th><th>Item</th><th>Total</th><th></th></tr></thead><tbody>`)
	w.some(4, 16, func(i int) {
		w.put(`<tr id="order-%d-%d"><td>%d</td><td>%s</td><td class="num">%d</td><td><button>Edit</button></td></tr>`, id, i, w.IntN(1e6), w.words(2), w.IntN(900))
	})
	w.put(`</tbody></table>`)
}

func (w *writer) form(id int) {
	w.put(`<form action="/f/%d">`, id)
	w.some(2, 7, func(i int) {
		w.put(`<div class="field"><label for=":r%d-%d:">%s</label><input id=":r%[1]d-%[2]d:" name="%[4]s"></div>`, id, i, w.words(2), w.words(1))
	})
	w.put(`<select aria-label="%s">`, w.words(1))
	w.some(3, 9, func(int) { w.put(`<option>%s</option>`, w.words(1)) })
	w.put(`</select><button data-testid="save-%d">Save</button></form>`, id)
}

func (w *writer) comments(id int) {
	w.some(1, 3, func(int) {
		depth := 1 + w.IntN(6)
		for range depth {
			w.put(`<div class="comment"><div class="flex gap-2"><b>%s</b><a href="/r/%d">Reply</a></div><p>%s</p>`, w.words(1), id, w.words(16))
		}
		w.WriteString(strings.Repeat("</div>", depth))
	})
}

func (w *writer) menu(id int) {
	w.put(`<button aria-expanded="false">%s</button><ul class="menu" role="menu">`, w.words(1))
	w.some(5, 20, func(i int) {
		w.put(`<li role="none"><a role="menuitem" href="/m/%d/%d">%s</a></li>`, id, i, w.words(2))
	})
	w.put(`</ul>`)
}

func (w *writer) widgets(int) {
	w.some(2, 8, func(int) {
		w.put(`<div class="%s"><div class="%s"><div class="p-4 md:flex"><span>%s</span><i class="icon"></i><span>%d</span></div></div></div>`,
			w.hashed(w.IntN(40)), w.hashed(w.IntN(40)), w.words(2), w.IntN(99))
	})
}

// restless changes a text, a class and the set of elements ten times a second, and moves nothing.
const restless = `{
  const ticker = document.querySelector('#ticker'), cards = document.querySelectorAll('#results > li');
  let tick = 0;
  setInterval(() => {
    const card = cards[++tick * 37 % cards.length];
    card.classList.toggle('is-fresh');
    card.querySelector('p').textContent = tick + ' sold today';
    ticker.prepend(Object.assign(document.createElement('span'), { textContent: 'Order ' + tick }));
    ticker.children[8]?.remove();
  }, 100);
}`
