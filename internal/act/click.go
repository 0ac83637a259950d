package act

import (
	"context"
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// probe is what lies under a point of a frame's viewport.
type probe struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Reaches is set if a press there gets to the element, and Nested if through a control in it.
	Reaches bool `json:"reaches"`
	Nested  bool `json:"nested"`
	// Top is the tag of what is uppermost there.
	Top string `json:"top"`
}

// drift is how many pixels an element may move in a frame and count as still.
const drift = 1

// alignments are tried in turn, to get an element out from under a sticky header or footer.
var alignments = []string{"center", "end", "start"}

// Click clicks the element once it is visible, enabled, still and not covered.
func (a Actor) Click(ctx context.Context, find Finder) error {
	if err := a.Tab.Wake(ctx); err != nil {
		return err
	}
	scrolls := 0
	return until(ctx, func() error {
		element, _, err := a.enabled(ctx, find)
		if err != nil {
			return err
		}
		if element.Node.Tag == "option" {
			return a.choose(ctx, element)
		}
		point, err := a.aim(ctx, element)
		if fault.Is(err, NotActionable) {
			if err := a.call(ctx, element, nil, "reveal", alignments[scrolls%len(alignments)]); err != nil {
				return err
			}
			scrolls++
		}
		if err != nil {
			return err
		}
		if err := a.afterPaint(ctx, element, find); err != nil {
			return err
		}
		if err := a.Tab.Hover(ctx, point.X, point.Y); err != nil {
			return err
		}
		now, err := a.aim(ctx, element)
		if err != nil {
			return err
		}
		if math.Hypot(now.X-point.X, now.Y-point.Y) > drift {
			return waiting(NotActionable, "the element keeps moving")
		}
		strayed, err := a.guarded(ctx, element, func() error { return a.Tab.Click(ctx, now.X, now.Y) })
		if strayed {
			return waiting(NotActionable, "another element got in the way of the press")
		}
		return err
	})
}

// aim returns a point of the top viewport at which a press reaches the element.
func (a Actor) aim(ctx context.Context, element page.Element) (probe, error) {
	var probes []probe
	if err := a.call(ctx, element, &probes, "probes"); err != nil {
		return probe{}, err
	}
	at := slices.IndexFunc(probes, func(p probe) bool { return p.Reaches && !p.Nested })
	if at < 0 {
		at = slices.IndexFunc(probes, func(p probe) bool { return p.Reaches })
	}
	var point probe
	if len(probes) > 0 {
		point = probes[max(at, 0)]
	}
	for frame := element.Frame; frame.Parent != nil && point.Reaches; frame = frame.Parent {
		inner := point
		point = probe{}
		if err := a.Tab.World(frame.Parent).Act(ctx, &point, "through", frame.Owner, inner.X, inner.Y); err != nil {
			return point, err
		}
	}
	switch {
	case point.Reaches:
		return point, nil
	case point.Top == "":
		return point, waiting(NotActionable, "the element has no size, or cannot be scrolled into view")
	default:
		return point, waiting(NotActionable, "the element is covered or inert, and a click would go to <%s>", point.Top)
	}
}

// choose selects an option. The list of a select is drawn outside the page, where no click can go.
func (a Actor) choose(ctx context.Context, option page.Element) error {
	list := option
	for list.Node.Tag != "select" && list.Node.ParentElement() != nil {
		list.Node = list.Node.Parent
	}
	if _, _, err := a.enabled(ctx, func(context.Context) (page.Element, error) { return list, nil }); err != nil {
		return err
	}
	return a.assign(ctx, list, option, "")
}
