package snippet

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// playwright writes locator calls in one language.
type playwright Language

// option is a named argument of a call, with its value as code.
type option struct{ name, value string }

func (p playwright) code(r route) (string, bool) {
	code, class := r.start("page"), "Page"
	if r.Relative {
		class = "Locator"
	}
	for _, frame := range r.Frames {
		code, class = code+p.call(class, "frameLocator", p.quote(frame)), "FrameLocator"
	}
	if r.Kind == selector.XPath {
		return code + p.call(class, "locator", p.quote(r.marked())), true
	}
	return code + p.calls(class, r.Selector), true
}

// calls returns one call for each part of a selector, the first on an object of this class.
func (p playwright) calls(class, text string) string {
	parsed, err := parse.Selector(selector.Playwright, text)
	if err != nil {
		return p.call(class, "locator", p.quote(text))
	}
	var code strings.Builder
	for _, part := range parsed.Parts {
		code.WriteString(p.part(class, part))
		class = "Locator"
	}
	return code.String()
}

// part falls back on locator(), which takes any part, where no method means exactly the same.
func (p playwright) part(class string, part parse.Part) string {
	switch pred := part.Pred; {
	case part.Engine == parse.CSS:
		return p.call(class, "locator", p.quote(part.Body))
	case part.Engine == parse.Nth && class == "Locator":
		return p.nth(part.Body)
	case pred == nil:
	case pred.Kind == selector.Role && pred.Op == selector.Exists:
		return p.call(class, "getByRole", p.role(pred.Name))
	case pred.Kind == selector.Role:
		return p.call(class, "getByRole", p.role(pred.Name), append([]option{{"name", p.quote(pred.Value)}}, p.exactness(pred)...)...)
	case pred.Kind == selector.Wording:
		return p.call(class, "getByText", p.quote(pred.Value), p.exactness(pred)...)
	case pred.Kind == selector.Label:
		return p.call(class, "getByLabel", p.quote(pred.Value), p.exactness(pred)...)
	case pred.Kind == selector.Attr && pred.Name == "data-testid":
		return p.call(class, "getByTestId", p.quote(pred.Value))
	case pred.Kind == selector.Attr && parse.AttributeMethods[pred.Name] != "":
		return p.call(class, parse.AttributeMethods[pred.Name], p.quote(pred.Value), p.exactness(pred)...)
	case pred.Kind == selector.HasText && pred.Op == selector.Contains:
		return p.call(class, "filter", "", option{"hasText", p.quote(pred.Value)})
	case pred.Kind == selector.Has:
		return p.call(class, "filter", "", option{"has", "page" + p.calls("Page", pred.Value)})
	}
	return p.call(class, "locator", p.quote(part.Source))
}

func (p playwright) quote(text string) string { return Language(p).Quote(text) }

func (p playwright) exactness(pred *selector.Pred) []option {
	switch {
	case pred.Op != selector.Equals:
		return nil
	case Language(p) == Python:
		return []option{{"exact", "True"}}
	default:
		return []option{{"exact", "true"}}
	}
}

func (p playwright) role(name string) string {
	switch Language(p) {
	case Java:
		return "AriaRole." + strings.ToUpper(name)
	case CSharp:
		return "AriaRole." + capitalized(name)
	default:
		return p.quote(name)
	}
}

func (p playwright) nth(position string) string {
	end := map[string]string{"0": "first", "-1": "last"}[position]
	switch {
	case end == "":
		return p.call("Locator", "nth", position)
	case Language(p) == Python || Language(p) == CSharp:
		return "." + p.name(end)
	default:
		return p.call("Locator", end, "")
	}
}

func (p playwright) call(class, method, argument string, options ...option) string {
	if len(options) > 0 && argument != "" {
		argument += ", "
	}
	return "." + p.name(method) + "(" + argument + p.options(class, method, options) + ")"
}

func (p playwright) options(class, method string, options []option) string {
	joined := func(between, separator string) string {
		pairs := make([]string, len(options))
		for i, o := range options {
			pairs[i] = p.name(o.name) + between + o.value
		}
		return strings.Join(pairs, separator)
	}
	switch language := Language(p); {
	case len(options) == 0:
		return ""
	case language == Python:
		return joined("=", ", ")
	case language == CSharp:
		return "new() { " + joined(" = ", ", ") + " }"
	case language == Java:
		code := "new " + class + "." + capitalized(method) + "Options()"
		for _, o := range options {
			code += ".set" + capitalized(o.name) + "(" + o.value + ")"
		}
		return code
	default:
		return "{ " + joined(": ", ", ") + " }"
	}
}

// name spells a camel-case name as the language does.
func (p playwright) name(camel string) string {
	switch Language(p) {
	case CSharp:
		return capitalized(camel)
	case Python:
		var snake []byte
		for _, c := range []byte(camel) {
			if c < 'a' {
				snake = append(snake, '_')
			}
			snake = append(snake, c|0x20)
		}
		return string(snake)
	default:
		return camel
	}
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
