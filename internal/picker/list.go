package picker

import (
	"context"
	"slices"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// correction is what a click does to a list.
type correction int

const (
	begin correction = iota
	confirm
	add
	exclude
	forget
	readmit
)

var corrections = map[correction]string{
	begin: "click to start a list", confirm: "click to confirm, Shift+click to exclude", add: "click to add",
	exclude: "click to exclude", forget: "click to start over", readmit: "click to include again",
}

// correctionFor takes the second click as an example even on a previewed member, because that is
// how people show a list. From then on, a click on a member means that it is wrong.
func (p *Picker) correctionFor(handle string) correction {
	request := p.State.Request
	switch lone := len(request.Picks) == 1; {
	case len(request.Picks) == 0:
		return begin
	case slices.ContainsFunc(request.Exclude, is(handle)):
		return readmit
	case !p.preview.isMember[handle]:
		return add
	case lone && request.Picks[0].Element == handle:
		return forget
	case lone && len(request.Exclude) == 0:
		return confirm
	default:
		return exclude
	}
}

func is(handle string) func(page.Pick) bool {
	return func(pick page.Pick) bool { return pick.Element == handle }
}

func (p *Picker) correct(ctx context.Context, element page.Element, unwanted bool) error {
	handle, request := element.Handle(), p.State.Request
	change := p.correctionFor(handle)
	if unwanted && change == confirm {
		change = exclude
	} else if unwanted && change != exclude && change != forget {
		return nil
	}
	request.Picks = slices.DeleteFunc(slices.Clone(request.Picks), is(handle))
	request.Exclude = slices.DeleteFunc(slices.Clone(request.Exclude), is(handle))
	request.Reading = 0
	switch change {
	case exclude:
		request.Exclude = append(request.Exclude, page.Pick{Element: handle})
	case forget:
		request.Exclude = nil
	default:
		request.Picks = append(request.Picks, page.Pick{Element: handle})
	}
	if err := p.revise(ctx, request); err != nil {
		return err
	}
	return p.drawCursor(ctx, false)
}

// setReading takes a reading's place in the list, or nothing for the next one.
func (p *Picker) setReading(ctx context.Context, value string) error {
	if len(p.preview.readings) < 2 {
		return nil
	}
	request := p.State.Request
	place, err := strconv.Atoi(value)
	if err != nil {
		place = request.Reading + 1
	}
	request.Reading = max(place, 0) % len(p.preview.readings)
	return p.revise(ctx, request)
}

// revise makes a request the current one and previews it. If that fails, the old one stands.
func (p *Picker) revise(ctx context.Context, request engine.Request) error {
	request = p.withoutGone(ctx, request)
	var result engine.Result
	if len(request.Picks) > 0 {
		var err error
		if result, err = p.Engine.PreviewList(ctx, request); err != nil {
			return err
		}
	}
	p.State.Request, p.problem = request, ""
	if err := p.showPreview(ctx, result); err != nil {
		return err
	}
	return p.Keeper.Save(ctx, p.State)
}

// withoutGone drops the picks that the page has removed, so that they do not block every later click.
func (p *Picker) withoutGone(ctx context.Context, request engine.Request) engine.Request {
	gone := func(pick page.Pick) bool {
		_, err := p.resolve(ctx, pick.Element)
		return fault.Is(err, fault.Stale)
	}
	picked, before := len(request.Picks) > 0, len(request.Picks)+len(request.Exclude)
	request.Picks, request.Exclude = slices.DeleteFunc(slices.Clone(request.Picks), gone), slices.DeleteFunc(slices.Clone(request.Exclude), gone)
	if len(request.Picks)+len(request.Exclude) < before {
		request.Reading = 0
	}
	// In a feed the examples roll out first, and whichever end of the preview remains stands in.
	if members := p.preview.members; picked && len(request.Picks) == 0 && len(members) > 0 {
		for _, end := range slices.Compact([]string{members[0], members[len(members)-1]}) {
			if pick := (page.Pick{Element: end}); !gone(pick) {
				request.Picks = append(request.Picks, pick)
			}
		}
	}
	if len(request.Picks) == 0 {
		request.Exclude = nil
	}
	return request
}

func handles(elements []page.Element) []string {
	all := make([]string, len(elements))
	for i, element := range elements {
		all[i] = element.Handle()
	}
	return all
}

func ids(elements []page.Element) []dom.ID {
	all := make([]dom.ID, len(elements))
	for i, element := range elements {
		all[i] = element.Node.ID
	}
	return all
}
