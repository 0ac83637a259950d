package present

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/scraper"
)

const recipeFormat = "recipe"

func tableFormats(chosen string) []Choice {
	all := []Choice{{Value: string(recipe.CSV), Label: "Rows as CSV"}, {Value: string(recipe.JSON), Label: "Rows as JSON"}, {Value: recipeFormat, Label: "Recipe as JSON"}}
	for _, tool := range scraper.Tools() {
		all = append(all, Choice{Value: tool.ID, Label: tool.Label})
	}
	all[max(0, slices.IndexFunc(all, func(c Choice) bool { return c.Value == chosen }))].Chosen = true
	return all
}

// TableFile exports a recipe, or the rows that read gives, in one of the TableView's formats.
func TableFile(r *recipe.Recipe, format string, forClipboard bool, read func() (engine.Table, error)) (Download, error) {
	saved := func(name, text, what string) Download {
		outcome := Remark{Text: "Saved " + what + " as " + name + "."}
		if forClipboard {
			outcome.Text = "Copied " + what + "."
		}
		if r.URL == "" && format != string(recipe.CSV) && format != string(recipe.JSON) {
			outcome = Remark{outcome.Text + " It leaves out the page’s address, which may hold what you typed; give that when you run it.", Warn}
		}
		return Download{name, text, outcome}
	}
	if format == recipeFormat {
		return saved("recipe.json", string(r.Encode()), "the recipe"), nil
	}
	if tool, err := scraper.Lookup(format); err == nil {
		script, err := tool.Script(*r)
		return saved(tool.File, script, "the script"), err
	}
	var out bytes.Buffer
	if format == string(recipe.CSV) && !forClipboard {
		out.WriteString("\uFEFF") // without it, Excel does not read the file as UTF-8
	}
	w, err := recipe.NewWriter(&out, recipe.Format(format), r.Columns())
	if err != nil {
		return Download{}, err
	}
	table, err := read()
	err = cmp.Or(err, w.Write(table.Rows...), w.Close())
	return saved("rows."+format, out.String(), Plural(len(table.Rows), "row", "rows")), err
}
