package saved

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/andybalholm/cascadia"
	"github.com/antchfx/xpath"

	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// A table runs the same few selectors in every row, so each is compiled once.
var (
	compiledCSS   = cache[css]{compile: compileCSS}
	compiledXPath = cache[path]{compile: compileXPath}
)

const cacheSize = 256

type cache[T any] struct {
	compile func(string) (T, error)
	lock    sync.Mutex
	known   map[string]T
}

func (c *cache[T]) get(text string) (T, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if compiled, ok := c.known[text]; ok {
		return compiled, nil
	}
	compiled, err := c.compile(text)
	if err == nil {
		if c.known == nil || len(c.known) == cacheSize {
			c.known = map[string]T{}
		}
		c.known[text] = compiled
	}
	return compiled, err
}

// css has no group where cascadia rejects the selector or would miss its matches.
type css struct {
	group  cascadia.SelectorGroup
	parsed parse.Parsed
}

func compileCSS(text string) (css, error) {
	parsed, err := parse.Selector(selector.CSS, text)
	if err != nil {
		return css{}, err
	}
	modelled := len(parsed.Unmodelled) == 0
	missed := modelled && slices.ContainsFunc(slices.Concat(parsed.Stages[0].Selector.Paths()...), selector.Step.HasCamelCase)
	if group, rejection := cascadia.ParseGroup(text); rejection == nil && !missed {
		return css{group: group}, nil
	}
	if !modelled {
		return css{}, fmt.Errorf("%s is unknown, or needs a browser", parsed.Unmodelled[0].Text)
	}
	return css{parsed: parsed}, nil
}

// elementName finds name() outside strings and attribute steps, where the navigator's prefix must not show.
var elementName = regexp.MustCompile(`"[^"]*"|'[^']*'|@\*\[name\(|[\w-]*name\(`)

type path struct {
	expr   *xpath.Expr
	parsed parse.Parsed
}

func compileXPath(text string) (path, error) {
	// The library also takes XPath that no browser runs.
	parsed, err := parse.Selector(selector.XPath, text)
	if err != nil {
		return path{}, err
	}
	expr, err := xpath.Compile(elementName.ReplaceAllStringFunc(text, func(found string) string {
		if found == "name(" {
			return "local-" + found
		}
		return found
	}))
	return path{expr, parsed}, err
}
