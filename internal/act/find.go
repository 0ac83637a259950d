// Package act clicks, types, reads and waits in a live page. Each action finds its element afresh
// until it is ready, and real input is held back if it would land on anything else.
package act

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/ref"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// The errors of acting.
const (
	NotWithin     fault.Name = "NotWithin"
	NotActionable fault.Name = "NotActionable"
)

const (
	pollInterval = 30 * time.Millisecond
	// recheckDelay is how long a ref that is outside its parent gets to move in.
	recheckDelay = 100 * time.Millisecond
)

// Actor acts in one tab. Its methods go on trying until their context ends.
type Actor struct {
	Tab *cdp.Tab
	// Top was made from the tab's Port.
	Top      *page.Frame
	Refs     ref.Table
	Settings *settings.Settings
}

// Finder finds an action's element as the page is now.
type Finder func(ctx context.Context) (page.Element, error)

// notYet is a failure that waiting may mend. Its fault is reported if time runs out.
type notYet struct{ error }

func (n notYet) Unwrap() error { return n.error }

func waiting(name fault.Name, format string, args ...any) error {
	return notYet{fault.New(name, format, args...)}
}

// until repeats an attempt while it may yet succeed.
func until(ctx context.Context, attempt func() error) error {
	began := time.Now()
	last := fault.New(cdp.Timeout, "the page did not answer")
	for {
		err := attempt()
		if _, waits := errors.AsType[notYet](err); waits || fault.Is(err, fault.PageChanged) {
			last, err = err, cdp.Pause(ctx, pollInterval)
			if err == nil {
				continue
			}
		}
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return fault.New(fault.From(last).Name, "%v (waited %d ms; --timeout allows longer)", last, time.Since(began).Milliseconds())
	}
}

// Afresh repeats work that looks its targets up anew while the page redraws them under it. A ref
// that has gone stale stays so.
func Afresh(ctx context.Context, targets []string, work func() error) error {
	// Any other failure is kept from until, which would wait for a target that is not found.
	var outcome error
	err := until(ctx, func() error {
		err := work()
		if fault.Is(err, fault.PageChanged) || fault.Is(err, fault.Stale) && !slices.ContainsFunc(targets, ref.Is) {
			return waiting(fault.PageChanged, "the page keeps drawing the element again")
		}
		outcome = err
		return nil
	})
	return cmp.Or(err, outcome)
}

// Target returns the finder for a ref, a test id or a selector, inside the element that within
// names if it is not empty. Within never chooses among a ref's matches.
func (a Actor) Target(target, within string) Finder {
	rechecked := false
	var find Finder
	find = func(ctx context.Context) (page.Element, error) {
		document := page.Element{Frame: a.Top}
		if within == "" {
			return a.One(ctx, target, document)
		}
		if ref.Is(target) {
			if err := a.checkUnambiguous(ctx, target); err != nil {
				return page.Element{}, err
			}
		}
		parent, err := a.One(ctx, within, document)
		if err == nil {
			parent, err = Shown(ctx, parent, within)
		}
		if err != nil {
			return page.Element{}, err
		}
		found, err := a.One(ctx, target, parent)
		if err != nil || contains(parent, found) {
			return found, err
		}
		if deadline, limited := ctx.Deadline(); !rechecked && (!limited || time.Until(deadline) > 2*recheckDelay) {
			rechecked = true
			if err := cdp.Pause(ctx, recheckDelay); err != nil {
				return page.Element{}, err
			}
			return find(ctx)
		}
		return page.Element{}, fault.New(NotWithin, "%s does not contain %s; look up the ref that is inside it in a new snapshot", within, target)
	}
	return find
}

func (a Actor) checkUnambiguous(ctx context.Context, name string) error {
	r, err := a.Refs.Lookup(name)
	if err != nil {
		return err
	}
	_, matches, err := a.Top.Find(ctx, *r.Candidate)
	if err == nil && len(matches) > 1 {
		return fault.New(fault.Ambiguous, "the selector of %s now matches %d elements; take a new snapshot, or use a test id or a selector", name, len(matches))
	}
	return err
}

func contains(parent, inner page.Element) bool {
	id, frame := inner.Node.ID, inner.Frame
	for ; frame != nil && frame != parent.Frame; frame = frame.Parent {
		id = frame.Owner
	}
	if frame == nil {
		return false
	}
	outer, n := frame.Doc.Node(parent.Node.ID), frame.Doc.Node(id)
	return outer != nil && n != nil && outer.Contains(n)
}

// Shown returns the element if it and the frames around it are visible.
func Shown(ctx context.Context, element page.Element, name string) (page.Element, error) {
	for id, frame := element.Node.ID, element.Frame; frame != nil; id, frame = frame.Owner, frame.Parent {
		if _, err := frame.Read(ctx, port.Request{Styles: []dom.ID{id}}); err != nil {
			return element, err
		}
		if n := frame.Doc.Node(id); n == nil || n.Style.Hidden {
			return element, waiting(NotActionable, "%s is not visible", name)
		}
	}
	element.Node = element.Frame.Doc.Node(element.Node.ID)
	return element, nil
}

// Attached returns when the selector has a match, whether or not it is visible.
func (a Actor) Attached(ctx context.Context, selector string) error {
	return until(ctx, func() error {
		_, err := a.All(ctx, "selector:"+selector, page.Element{Frame: a.Top})
		return err
	})
}
