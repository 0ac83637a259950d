package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
	"github.com/holdfast-dev/holdfast/internal/words"
)

const maxLabel = 40

var (
	// Words in class names that make a good column name, each with the name that it gives.
	knownWords = [][2]string{
		{"title", "title"}, {"headline", "title"}, {"heading", "title"}, {"name", "name"}, {"price", "price"}, {"cost", "price"},
		{"date", "date"}, {"time", "date"}, {"published", "date"}, {"author", "author"}, {"byline", "author"}, {"user", "author"},
		{"username", "author"}, {"rating", "rating"}, {"stars", "rating"}, {"score", "score"}, {"description", "description"},
		{"desc", "description"}, {"summary", "summary"}, {"excerpt", "summary"}, {"snippet", "summary"}, {"location", "location"},
		{"address", "address"}, {"category", "category"}, {"tags", "tags"}, {"brand", "brand"},
	}
	emptyWords = []string{
		"item", "card", "link", "text", "wrapper", "wrap", "container", "inner", "content", "value", "cell", "box", "body", "info", "field",
		"views", "rich", "color", "btn", "button", "large", "small", "label", "default", "formatted", "url",
	}
	months = []string{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}
)

func knownName(word string) string {
	for i := range knownWords {
		if knownWords[i][0] == word {
			return knownWords[i][1]
		}
	}
	return ""
}

// columnOf returns the first column that a cell covers.
func columnOf(cell *dom.Node) (column int) {
	for _, earlier := range cell.Parent.Children[:cell.Index] {
		span, _ := strconv.Atoi(earlier.Attr("colspan"))
		column += max(span, 1)
	}
	return column
}

// headerOf returns the text above a cell, in the last row that stands before the table's own.
func (t *Table) headerOf(cell *dom.Node) string {
	table := cell.Parent
	for table != nil && table.Tag != "table" {
		table = table.Parent
	}
	if table == nil || !dom.Holds(t.rows, cell.Parent) {
		return ""
	}
	var name string
	rows := table.Under(cell.Doc.WithTag("tr"))
	for _, row := range rows[:min(len(rows), maxTrailers)] {
		if dom.Holds(t.rows, row) {
			break
		}
		isHeader := row.Index == 0 && len(row.Children) == len(cell.Parent.Children) || len(row.Children) > 1 && row.Children[1].Tag == "th"
		for _, header := range row.Children {
			if text := recipe.Text(header); isHeader && columnOf(header) == columnOf(cell) && text != "" && !unicode.IsDigit(rune(text[0])) {
				name = text
			}
		}
	}
	return name
}

// labelOf returns the text of n's caption, if it has a short one.
func labelOf(n *dom.Node) string {
	if label := trait.Label(n); label != nil && len(label.Squashed()) <= maxLabel {
		return label.Text()
	}
	return ""
}

// nameOf names the text of n, which lies in or beside row, from the surest evidence there is.
func (t *Table) nameOf(row, n *dom.Node, values []string) string {
	var stated, known, classed string
	for at, climbed := n, 0; at != nil && climbed <= 2 && (at != row || at == n); at, climbed = at.ParentOrHost(), climbed+1 {
		extra := len(at.Squashed()) - len(n.Squashed())
		if extra == 0 && trait.IsCell(at) {
			stated = cmp.Or(stated, at.Attr("data-label"), t.headerOf(at))
		}
		if extra == 0 && at.Sibling(-1) != row {
			if stated = cmp.Or(stated, at.Attr("itemprop"), labelOf(at)); known == "" && trait.IsHeading(at) {
				known = "title"
			}
		}
		if at != row && extra <= len("€") {
			name := classWord(at)
			known, classed = cmp.Or(known, knownName(name)), cmp.Or(classed, name)
		}
	}
	if n.Tag == "time" {
		known = "date"
	}
	return cmp.Or(slug(stated), known, nameByContent(values), classed, "text")
}

// classWord returns the word of n's test id or class that says most: "price" for "card__price-new".
func classWord(n *dom.Node) string {
	name := cmp.Or(n.Attr("data-testid"), trait.Named(n))
	if name == "" && len(n.Classes) > 0 && volatile.Class(n.Classes[0]) == volatile.Generated {
		stem, _ := volatile.StemOf(n.Classes[0])
		name = stem.Text
	}
	if _, element, isPart := strings.Cut(name, "__"); isPart && element != "" && !unicode.IsUpper(rune(name[0])) {
		name = element
	}
	words := slices.DeleteFunc(strings.Split(slug(name), "_"), func(word string) bool { return len(word) < 3 || slices.Contains(emptyWords, word) })
	for i := len(words) - 1; i >= 0; i-- {
		if knownName(words[i]) != "" {
			return words[i]
		}
	}
	return strings.Join(words[max(0, len(words)-2):], "_")
}

func nameByContent(values []string) string {
	most := func(test func(string) bool) bool {
		var votes int
		for _, value := range values {
			if value != "" && len(value) <= maxLabel && volatile.Text(value) && test(value) {
				votes++
			} else if value != "" {
				votes--
			}
		}
		return votes > 0
	}
	switch {
	case most(isPrice):
		return "price"
	case most(isDate):
		return "date"
	default:
		return ""
	}
}

func isPrice(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
}

func isDate(text string) bool {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	hasYear := slices.ContainsFunc(numbers, func(number string) bool { return len(number) == 4 && (number[:2] == "19" || number[:2] == "20") })
	hasMonth := slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return slices.Contains(months, word[:min(len(word), 3)]) })
	return hasYear && (len(numbers) >= 3 || hasMonth) || strings.Count(text, "/") == 2 && len(numbers) == 3 || strings.HasSuffix(text, " ago")
}

// slug writes a name in lower case, with underscores between its words.
func slug(name string) string {
	parts := strings.FieldsFunc(words.Uncamel(name), func(r rune) bool { return !isWordy(r) && !unicode.IsMark(r) })
	return strings.Join(parts[:min(len(parts), 4)], "_")
}

// Unused returns name, numbered if it is taken.
func Unused(name string, taken []string) string {
	unused := name
	for number := 2; slices.Contains(taken, unused); number++ {
		unused = name + "_" + strconv.Itoa(number)
	}
	return unused
}
