package sample

import (
	"html"
	"strings"
)

// Names are awkward as ids, classes and values.
var Names = []string{
	"a", "b", "item", "save", "Save", "1st", "-", "a:b", "a.b", "a b", `q"q`, "q'q", `"'`, `back\slash`, `end\`, "a >> b", "[x]",
	"é", "名前", "😀", "css-1x2y3z", "is-open", "`", "a,b", "new\nline",
}

// Texts are awkward as text and as accessible names.
var Texts = []string{
	"Save", "save", "Save all", " Save\n all ", "Next", "3 items", "12", `Say "hi"`, "it's", `"it's"`, `C:\dir\`, "a >> b", "a\u00a0b", "soft\u00adly",
	"zero\u200bwidth", "Été", "保存", "😀 ok", "<b>&", "${x} `y`", "/slash/", " ", "line\u2028break",
}

var (
	containers = strings.Fields(`div span p a button label ul li section nav h2 form x-box slot details summary fieldset legend header o:p`)
	hosts      = " div span p section nav h2 x-box header "
	leaves     = []string{
		`<input%>`, `<input type=checkbox%>`, `<input type=submit%>`, `<input type=button value=Next%>`, `<input type=hidden%>`, `<img%>`, `<br>`,
		`<textarea%>typed</textarea>`, `<select%><option>Save<option label=Next>x<option hidden>all</select>`, `<script>0</script>`, `<!-- c -->`,
		`<svg%><title>Save</title><linearGradient gradientUnits="x"/><a xlink:href="#a"><text>Next</text></a></svg>`,
		`<table%><tr><th>Save<td>12<tr><th>Next<td>12</table>`, `<template><b>Save</b></template>`,
	}
	nameAttributes  = strings.Fields(`id class class data-testid name for href aria-labelledby @click x:y`)
	textAttributes  = strings.Fields(`aria-label title placeholder alt`)
	otherAttributes = []string{
		`role=button`, `role=link`, `role=none`, `role="nonsense tab"`, `hidden`, `aria-hidden=true`, `open`, `slot=a`, `name=a`, `href=/a`, `lit`,
		`style="display:none"`, `style="visibility:hidden"`, `style="visibility:visible"`, `style="display:contents"`, `style="display:block"`,
	}
)

const styleSheet = `<style>[lit]::before { content: "Sa\"ve" } b[lit]::after, a[lit]::after { content: url(data:,) / "all"; display: block }</style>`

// Page returns HTML with awkward names and text, hidden parts, shadow roots and frames.
func Page(dice Dice) string {
	w := writer{dice: dice, room: 40}
	w.WriteString("<!doctype html><meta charset=utf-8><title>Save</title>" + styleSheet + "<body>")
	for range 1 + dice(4) {
		w.content(0)
	}
	return w.String()
}

type writer struct {
	strings.Builder
	dice Dice
	room int
}

func (w *writer) content(depth int) {
	for range 1 + w.dice(3) {
		switch w.room--; {
		case w.dice(3) == 0 || depth > 4 || w.room < 0:
			w.WriteString(html.EscapeString(Of(w.dice, Texts)))
		case w.dice.Rarely(4):
			w.WriteString(strings.Replace(Of(w.dice, leaves), "%", w.attributes()+" ", 1))
		case w.dice.Rarely(16):
			inner := writer{dice: w.dice, room: w.room / 2}
			inner.content(depth + 1)
			w.WriteString("<iframe" + w.attributes() + ` srcdoc="` + html.EscapeString(inner.String()) + `"></iframe>`)
		default:
			w.element(depth)
		}
	}
}

func (w *writer) element(depth int) {
	tag := Of(w.dice, containers)
	w.WriteString("<" + tag + w.attributes() + ">")
	if strings.Contains(hosts, " "+tag+" ") && w.dice.Rarely(3) {
		w.WriteString("<template shadowrootmode=open>")
		w.content(depth + 1)
		w.WriteString(Of(w.dice, []string{"", "<slot></slot>", "<button><slot name=a>Next</slot></button><slot></slot>"}) + "</template>")
	}
	w.content(depth + 1)
	w.WriteString("</" + tag + ">")
}

func (w *writer) attributes() string {
	var all strings.Builder
	for range w.dice(4) {
		switch w.dice(4) {
		case 0, 1:
			all.WriteString(" " + Of(w.dice, nameAttributes) + `="` + html.EscapeString(Of(w.dice, Names[:1+w.dice(len(Names))])) + `"`)
		case 2:
			all.WriteString(" " + Of(w.dice, textAttributes) + `="` + html.EscapeString(Of(w.dice, Texts)) + `"`)
		default:
			all.WriteString(" " + Of(w.dice, otherAttributes))
		}
	}
	return all.String()
}
