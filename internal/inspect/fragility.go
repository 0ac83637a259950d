// Package inspect says what makes a selector likely to break, and what would help.
package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Risk is a way in which selectors break.
type Risk string

// The risks.
const (
	Barred    Risk = "barred"
	Generated Risk = "generated"
	State     Risk = "state"
	Position  Risk = "position"
	Structure Risk = "structure"
	Styling   Risk = "styling"
	Content   Risk = "content"
	Numbered  Risk = "numbered"
)

// gravity orders the risks, and compares selectors that run several.
var gravity = map[Risk]int{Barred: 9, Generated: 6, State: 5, Position: 4, Structure: 3, Styling: 2, Content: 2, Numbered: 1}

// longPath is the number of steps from which a path is a risk in itself.
const longPath = 4

// Finding is one reason why a selector may break.
type Finding struct {
	Risk    Risk   `json:"risk"`
	Message string `json:"message"`
}

// Findings are the gravest first.
type Findings []Finding

// Gravity is 0 without findings, and grows with their number and weight.
func (f Findings) Gravity() int {
	sum := 0
	for _, finding := range f {
		sum += gravity[finding.Risk]
	}
	return sum
}

// Fragility judges a candidate, its frames included, by its form alone.
func Fragility(c selector.Candidate, s *settings.Settings) Findings {
	j := judge{settings: s}
	for _, frame := range c.Frames {
		j.selector(parse.Recognize(frame))
	}
	j.selector(c.Kind, c.Selector)
	if j.positional {
		j.add(Position, "counts positions among siblings or matches, which shift when something is added, removed or reordered")
	}
	order.Falling(j.findings, func(each Finding) int { return gravity[each.Risk] })
	return j.findings
}

type judge struct {
	settings   *settings.Settings
	findings   Findings
	positional bool
}

// maxFindings is more than anyone reads.
const maxFindings = 32

func (j *judge) add(risk Risk, message string) {
	if finding := (Finding{risk, message}); len(j.findings) < maxFindings && !slices.Contains(j.findings, finding) {
		j.findings = append(j.findings, finding)
	}
}

// selector finds nothing in a selector with a syntax error, which has no stages.
func (j *judge) selector(kind selector.Dialect, text string) {
	parsed, _ := parse.Selector(kind, text)
	for _, stage := range parsed.Stages {
		if stage.Selector.Nth != 0 {
			j.positional = true
		}
		for _, path := range stage.Selector.Paths() {
			if len(path) >= longPath {
				j.add(Structure, "spells out "+strconv.Itoa(len(path))+" steps of the page's structure, and a change to any of them breaks it")
			}
			selector.Walk(path, j.pred)
		}
	}
	for _, span := range parsed.Unmodelled {
		if strings.HasPrefix(span.Text, ":nth-") {
			j.positional = true
		} else if slices.Contains(statePseudoClasses, span.Text) {
			j.add(State, span.Text+" holds only while the element is in that state")
		}
	}
}

var (
	statePseudoClasses = strings.Fields(`:hover :active :focus :focus-visible :focus-within :checked :disabled :enabled :valid :invalid :target`)
	stateAttributes    = strings.Fields(`aria-expanded aria-selected aria-checked aria-pressed aria-current aria-hidden aria-busy
		aria-invalid aria-disabled data-state data-active disabled checked selected open hidden`)
	linkAttributes = strings.Fields(`href src action xlink:href`)
)

func (j *judge) pred(pred *selector.Pred) {
	if !j.settings.Allows(*pred) {
		j.add(Barred, "uses "+strconv.Quote(strings.TrimSpace(pred.Name+" "+pred.Value))+", which the settings rule out")
	}
	switch pred.Kind {
	case selector.Class:
		j.name("class", pred.Value, volatile.Class)
	case selector.Attr:
		j.attribute(pred)
	case selector.NthOfType, selector.NthChild, selector.TopChild:
		j.positional = true
	case selector.Text, selector.HasText, selector.Wording, selector.Label, selector.Role:
		j.text(pred.Value)
	default:
	}
}

func (j *judge) attribute(pred *selector.Pred) {
	switch name := pred.Name; {
	case slices.Contains(stateAttributes, name):
		j.add(State, "the attribute "+name+" comes and goes as the page is used")
	case name == "style":
		j.add(Styling, "the style attribute changes with the design")
	case volatile.Name(name) == volatile.Generated || strings.HasPrefix(name, "_ng"):
		j.add(Generated, "the attribute "+name+" looks generated, so the next build may rename it")
	case pred.Op == selector.Exists:
	case name == "class":
		classes := strings.Fields(pred.Value)
		if len(classes) > 1 {
			j.add(Styling, "compares several classes as one string, so adding or reordering one breaks it")
		}
		for _, class := range classes {
			j.name(name, class, volatile.Class)
		}
	case slices.Contains(linkAttributes, name):
		if link := volatile.SplitURL(pred.Value); link.Transient {
			j.add(Generated, "the link's "+strconv.Quote(link.Rest)+" holds a version, session or tracking value")
		} else {
			j.name("link", link.Path, volatile.Name)
		}
	case settings.IsTextAttribute(name):
		j.text(pred.Value)
	default:
		j.name(name, pred.Value, volatile.Name)
	}
}

func (j *judge) name(what, value string, formOf func(string) volatile.Form) {
	subject := "the " + what + " " + strconv.Quote(value)
	switch formOf(value) {
	case volatile.Generated:
		j.add(Generated, subject+" looks generated, so the next build or visit may change it")
	case volatile.State:
		j.add(State, subject+" comes and goes as the page is used")
	case volatile.Utility:
		j.add(Styling, subject+" says how the element looks, and changes with the design")
	case volatile.Numbered:
		j.add(Numbered, subject+" holds a number that may be a counter or a record's")
	default:
	}
}

// longText is the length from which a text is prose, and no longer a caption.
const longText = 60

func (j *judge) text(text string) {
	if volatile.Text(text) {
		j.add(Content, "the text "+strconv.Quote(text)+" holds a figure, which may be a count, a date or a price")
	} else if len([]rune(text)) > longText {
		j.add(Content, "rests on a long text, which any edit breaks")
	}
}
