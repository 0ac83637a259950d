package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// PreviewRows is how many rows of a table are shown.
const PreviewRows = 25

// TableView is a recipe, with what it reads from the open page.
type TableView struct {
	Title string `json:"title"`
	// Notice says what there is to know about this page: that it has no rows, or is a second one.
	Notice *Remark     `json:"notice,omitempty"`
	Rows   PartView    `json:"rows"`
	Fields []FieldView `json:"fields"`
	Pager  *PartView   `json:"pager,omitempty"`
	// Preview holds the first rows, and Caption says how many.
	Preview [][]string `json:"preview"`
	Caption string     `json:"caption"`
	Formats []Choice   `json:"formats"`
}

// PartView is one selector of a recipe.
type PartView struct {
	Part     engine.Part  `json:"part"`
	Label    string       `json:"label"`
	Selector string       `json:"selector"`
	Query    engine.Query `json:"query"`
	// Found says how it fares on the open page.
	Found *Remark `json:"found,omitempty"`
}

// FieldView is a column.
type FieldView struct {
	PartView
	Removable bool `json:"removable"`
	// IsLink marks cells whose ends say more than their starts.
	IsLink bool `json:"isLink,omitempty"`
}

// Reading is what a page answered about a recipe.
type Reading struct {
	Table    engine.Table `json:"table"`
	HasPager bool         `json:"hasPager"`
	// Problem is why there is no table.
	Problem string `json:"problem,omitempty"`
}

// Table words a recipe. Read is nil until the page has answered.
func Table(r *recipe.Recipe, read *Reading, format string, onSecondPage bool) *TableView {
	view := &TableView{Title: "Table", Rows: partView(engine.RowsPart, "Rows", r.Rows), Formats: tableFormats(format)}
	if r.Next != nil {
		view.Pager = new(partView(engine.NextPart, "Next page", *r.Next))
	} else if r.LoadMore != nil {
		view.Pager = new(partView(engine.LoadMorePart, "Load more", *r.LoadMore))
	}
	for _, field := range r.Fields {
		view.Fields = append(view.Fields, FieldView{fieldView(r.Rows, field), len(r.Fields) > 1, field.IsLink()})
	}
	switch {
	case read == nil:
	case read.Problem != "":
		view.Notice = &Remark{Sentence(read.Problem), Bad}
	case read.Table.Total == 0:
		view.Notice = &Remark{"No rows on this page. If it has the list, pick the rows again.", Warn}
	default:
		view.fill(read, onSecondPage)
	}
	return view
}

func partView(part engine.Part, label string, l recipe.Locator) PartView {
	return PartView{Part: part, Label: label, Selector: l.Selector, Query: engine.Query{Candidate: page.Typed(l.Selector, l.Frames)}}
}

func fieldView(rows recipe.Locator, field recipe.Field) PartView {
	chained := func(text string) string {
		if page.Typed(text, nil).Kind == selector.XPath {
			return "xpath=" + text
		}
		return strings.TrimPrefix(text, "css=")
	}
	if field.Selector != "" {
		rows.Selector = chained(rows.Selector) + " >> " + chained(field.Selector)
	}
	view := partView(engine.FieldPart, field.Name, rows)
	if view.Selector = cmp.Or(field.Selector, "the row"); field.Attribute != "" {
		view.Selector += " @" + field.Attribute
	}
	return view
}

func (view *TableView) fill(read *Reading, onSecondPage bool) {
	rows := read.Table.Rows
	view.Title, view.Preview, view.Caption = Plural(read.Table.Total, "row", "rows"), rows, "Preview"
	if len(rows) < read.Table.Total {
		view.Caption = fmt.Sprintf("The first %d rows", len(rows))
	}
	var empty []string
	for i := range view.Fields {
		field := &view.Fields[i]
		switch filled := len(slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return row[i] == "" })); {
		case filled == 0:
			field.Found, empty = &Remark{"empty", Warn}, append(empty, field.Label)
		case filled < len(rows):
			field.Found = &Remark{Text: fmt.Sprintf("%d of %d", filled, len(rows))}
		}
	}
	if view.Pager != nil && !read.HasPager {
		view.Pager.Found = &Remark{"not here", Warn}
	}
	if onSecondPage {
		view.Notice = &Remark{Text: "This is a second page. What you pick again here will hold on both."}
		if len(empty) > 0 {
			view.Notice = &Remark{"Empty on this page: " + strings.Join(empty, ", ") + ". What you pick again here will hold on both pages.", Warn}
		}
	}
}
