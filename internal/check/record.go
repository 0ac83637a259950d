package check

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

// Wish is an entry as someone asks for it, with any selector that matches and no fingerprint.
type Wish struct {
	selectorfile.Entry
	Intent rank.Intent
	// Kind is the dialect to record, if there is a selector in it.
	Kind selector.Dialect
	// Keep records the given selector rather than the best one.
	Keep bool
}

// Record opens the wish's page, and returns the entry to store and the number of its matches.
func Record(ctx context.Context, wish Wish, options Options) (entry selectorfile.Entry, matches int, err error) {
	entry = wish.Entry
	if entry.URL, err = options.Pages.asStored(entry.URL); err != nil {
		return entry, 0, err
	}
	location, err := options.Pages.Locate(entry.URL)
	if err != nil {
		return entry, 0, err
	}
	visitor := options.Pages.Visitor()
	defer visitor.Close()
	visit, err := visitor.Open(ctx, location)
	if err != nil {
		return entry, 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, options.Wait+options.Pages.Timeout)
	defer cancel()
	var result engine.Result
	e := engine.New(visit.port)
	for until := time.Now().Add(options.Wait); ; {
		result, err = engine.Retry(func() (engine.Result, error) { return options.generate(ctx, e, wish) })
		if late := fault.Is(err, fault.NotFound) || fault.Is(err, fault.Stale); !late || !visit.Live() || time.Now().After(until) || cdp.Pause(ctx, recheckEvery) != nil {
			break
		}
	}
	if err = cmp.Or(visit.Stayed(ctx), err); err != nil {
		return entry, 0, err
	}
	if !wish.Keep {
		best := Preferring(wish.Kind, result.Candidates)
		entry.Selector, entry.Frames = best.Selector, best.Frames
	} else {
		entry.Selector, entry.Frames = page.WithoutCalls(entry.Selector, entry.Frames)
	}
	entry.Fingerprint = result.Fingerprint
	return entry, len(result.Members), nil
}

// asStored makes the path of a saved page start from the selector file, and refuses a URL that
// would put a password into it.
func (p *Pages) asStored(written string) (string, error) {
	if u, err := url.Parse(written); err == nil && u.User != nil {
		return "", fault.New(fault.InvalidPayload, "the URL holds a user name or password, which would be committed with the file; put those in --base-url")
	}
	if !isFile(written) || strings.HasPrefix(written, "/") && (p.Base != nil || p.Saved != "") {
		return written, nil
	}
	dir, err := filepath.Abs(p.Dir)
	if err == nil {
		written, err = filepath.Abs(written)
	}
	if err == nil {
		written, err = filepath.Rel(dir, written)
	}
	return filepath.ToSlash(written), err
}

func (o Options) generate(ctx context.Context, e *engine.Engine, wish Wish) (engine.Result, error) {
	request := engine.Request{Mode: agent.Single, Intent: wish.Intent, Settings: o.Settings}
	frame, matches, err := e.Top.Find(ctx, page.Typed(wish.Selector, wish.Frames))
	switch {
	case err != nil:
		return engine.Result{}, err
	case len(matches) == 0:
		return engine.Result{}, fault.New(fault.NotFound, "%s matches nothing on the page; check the selector, or give a longer --wait", wish.Selector)
	case wish.List:
		request.Mode = agent.List
	case len(matches) > 1:
		return engine.Result{}, fault.New(fault.Ambiguous, "%s matches %d elements; narrow it to one, or give --list", wish.Selector, len(matches))
	}
	picked := map[string]bool{}
	for _, n := range matches {
		handle := frame.Handle(n.ID)
		request.Picks, picked[handle] = append(request.Picks, page.Pick{Element: handle}), true
	}
	// The matches are the whole list, not examples of it, so whatever is inferred beyond them is excluded.
	for {
		result, err := e.Generate(ctx, request)
		if err != nil || len(result.Members) <= len(matches) {
			return result, err
		}
		for _, member := range result.Members {
			if !picked[member.Handle()] {
				request.Exclude = append(request.Exclude, page.Pick{Element: member.Handle()})
			}
		}
	}
}
