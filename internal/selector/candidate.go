package selector

import "github.com/holdfast-dev/holdfast/internal/dom"

// Dialect is the language that a printed selector is in.
type Dialect string

// The dialects.
const (
	CSS        Dialect = "css"
	XPath      Dialect = "xpath"
	Playwright Dialect = "playwright"
)

// Dialects lists them all.
var Dialects = []Dialect{CSS, XPath, Playwright}

// Candidate is a printed selector, as every interface hands it out.
type Candidate struct {
	Kind Dialect `json:"kind"`
	// Selector is `css=<host> >> css=<inside>` for CSS that enters shadow roots.
	Selector string `json:"selector"`
	// Frames has a CSS selector for each frame on the way, outermost first.
	Frames []string `json:"frames,omitempty"`
	// CrossOrigin is set if one of those frames is closed to the scripts around it.
	CrossOrigin bool `json:"crossOrigin,omitempty"`
	// Score is the estimated chance, from 0 to 1, that it is still right after a change.
	Score float64 `json:"score"`
	// Reasons say in a few words what it rests on.
	Reasons []string `json:"reasons,omitempty"`
	// Count is the number of elements that it matched when it was verified.
	Count int `json:"count"`
	// Source is what it was printed from. It does not leave the process.
	Source *Source `json:"-"`
}

// Source lets the index run a candidate by the rules of Playwright, which a browser lacks.
type Source struct {
	Selector Selector
	// Scope is the element that Selector searches under, or 0 for the document.
	Scope dom.ID
	// Host is the CSS for Scope, if the candidate enters its shadow root.
	Host string
}

// Ranked is a selector that the index found exact, with the ranker's opinion of it. It has been
// neither printed nor run by a browser.
type Ranked struct {
	Selector Selector
	Score    float64
	Reasons  []string
	// Anchor names what it mostly rests on. One change tends to break all that share an anchor.
	Anchor string
}
