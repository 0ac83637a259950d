package snippet

import (
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

func cypress(r route) (string, bool) {
	hops, last := r.hops()
	code, method := r.start("cy"), ".get("
	if r.Relative {
		method = ".find("
	}
	for _, hop := range hops {
		if hop.css != itself {
			code += method + JavaScript.Quote(hop.css) + ")"
		}
		if method = ".find("; hop.frame {
			code += ".its('0.contentDocument')"
		} else {
			code += ".shadow()"
		}
	}
	return code + method + JavaScript.Quote(last) + ")", !r.CrossOrigin
}

// selenium holds one language's spelling of each call, with "%" for the argument.
type selenium struct {
	language                         Language
	one, all, css, xpath, root, into string
}

var (
	seleniumPython = selenium{Python, ".find_element(%)", ".find_elements(%)", "By.CSS_SELECTOR, %", "By.XPATH, %", ".shadow_root", "driver.switch_to.frame(%)\n"}
	seleniumJava   = selenium{Java, ".findElement(%)", ".findElements(%)", "By.cssSelector(%)", "By.xpath(%)", ".getShadowRoot()", "driver.switchTo().frame(%);\n"}
)

func fill(form, argument string) string { return strings.Replace(form, "%", argument, 1) }

func (s selenium) code(r route) (string, bool) {
	hops, last := r.hops()
	lines, at := "", r.start("driver")
	for _, hop := range hops {
		if hop.css != itself {
			at += fill(s.one, fill(s.css, s.language.Quote(hop.css)))
		}
		if hop.frame {
			lines, at = lines+fill(s.into, at), "driver"
		} else {
			at += s.root
		}
	}
	find, by := s.one, s.css
	if r.List {
		find = s.all
	}
	if r.Kind == selector.XPath {
		by = s.xpath
	}
	return lines + at + fill(find, fill(by, s.language.Quote(last))), true
}

func puppeteer(r route) (string, bool) {
	hops, last := r.hops()
	lines, at := "", r.start("page")
	for i, hop := range hops {
		if hop.css != itself {
			at = "(await " + at + ".$(" + JavaScript.Quote(hop.css) + "))"
		}
		name, enter := "root", ".getProperty('shadowRoot')"
		if hop.frame {
			name, enter = "frame", ".contentFrame()"
		}
		if len(hops) > 1 {
			name += strconv.Itoa(i + 1)
		}
		lines, at = lines+"const "+name+" = await "+at+enter+";\n", name
	}
	find := ".$("
	if r.List {
		find = ".$$("
	}
	if r.Kind == selector.XPath {
		last = "xpath/" + last
	}
	return lines + "await " + at + find + JavaScript.Quote(last) + ")", true
}

// chromedp writes the selector argument of an action. Its Search also matches text and other
// frames, so XPath goes through JSPath, as shadow roots and frames do.
func chromedp(r route) (string, bool) {
	if hops, _ := r.hops(); len(hops) > 0 || r.Kind == selector.XPath {
		return "chromedp.JSPath(" + Go.Quote(domExpression(r)) + ")", !r.Relative && !r.CrossOrigin
	}
	code := "chromedp.CSS("
	if r.List {
		code = "chromedp.CSSAll("
	}
	if code += Go.Quote(r.Selector) + ")"; r.Relative {
		code += ", chromedp.FromNode(parent)"
	}
	return code, true
}

// domExpression returns JavaScript that gives the matches, or undefined while the way is not there yet.
func domExpression(r route) string {
	hops, last := r.hops()
	tree := "document"
	for _, hop := range hops {
		inside := "shadowRoot"
		if hop.frame {
			inside = "contentDocument"
		}
		tree += ".querySelector(" + JavaScript.Quote(hop.css) + ")?." + inside + "?"
	}
	last = JavaScript.Quote(last)
	switch {
	case r.Kind == selector.XPath:
		return "(doc => { const found = doc?.evaluate(" + last + ", doc, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE); " +
			"return Array.from({ length: found?.snapshotLength }, (_, i) => found.snapshotItem(i)); })(" + strings.TrimSuffix(tree, "?") + ")"
	case r.List:
		return tree + ".querySelectorAll(" + last + ")"
	default:
		return tree + ".querySelector(" + last + ")"
	}
}
