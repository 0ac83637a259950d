package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// ourTab names the tab with the generated page.
var ourTab = protocol.TabChoice{URLContains: "/shop-"}

// bridgeCall is one message to the extension, which fails unless the answer is right.
type bridgeCall func(ctx context.Context, b *browser, i int) error

// bridgeFeature prepares its calls for a page.
type bridgeFeature struct {
	name    string
	prepare func(context.Context, *rig, shop) (bridgeCall, error)
}

var (
	pickFeature = bridgeFeature{"pick", func(_ context.Context, _ *rig, s shop) (bridgeCall, error) {
		return func(ctx context.Context, b *browser, i int) error { return b.generate(ctx, pickOf(s, i), 1) }, nil
	}}
	listFeature = bridgeFeature{"list", func(_ context.Context, _ *rig, s shop) (bridgeCall, error) {
		return func(ctx context.Context, b *browser, i int) error { return b.generate(ctx, listOf(s, i), s.results()) }, nil
	}}
	// scaledFeatures are those whose memory is measured too.
	scaledFeatures   = []bridgeFeature{pickFeature, listFeature, {"snapshot", prepareSnapshot}, {"relocate", prepareRelocate}}
	highlightFeature = bridgeFeature{"highlight", prepareHighlight}
)

func bridgeRows() []row {
	rows := slices.Concat(
		atEachSize("bridge", "first pick", firstPickByBridge(false)),
		atEachSize("bridge", "first pick, new worker", firstPickByBridge(true)),
	)
	for _, feature := range slices.Concat(scaledFeatures, []bridgeFeature{highlightFeature}) {
		rows = append(rows, atEachSize("bridge", feature.name, laterCalls(feature))...)
	}
	for _, size := range []int{5_000, 50_000} {
		rows = append(rows, timeRow("bridge", "long list, by rows", shop{size: size, listOnly: true}, laterCalls(listFeature)))
	}
	return rows
}

// firstPickByBridge times a pick on a page that the extension has not seen. A new worker has yet to load its module.
func firstPickByBridge(newWorker bool) measurer {
	return func(ctx context.Context, r *rig, s shop) ([]float64, error) {
		b, call, err := pickFeature.ready(ctx, r, s)
		if err != nil {
			return nil, err
		}
		return r.sample(func(i int) (time.Duration, error) {
			err := b.load(ctx, r, s)
			if err == nil && newWorker {
				err = b.restartWorker(ctx)
			}
			if err != nil {
				return 0, err
			}
			return timed(func() error { return call(ctx, b, i) })
		})
	}
}

// laterCalls times a feature on a page that the extension has read.
func laterCalls(feature bridgeFeature) measurer {
	return func(ctx context.Context, r *rig, s shop) ([]float64, error) {
		b, call, err := feature.ready(ctx, r, s)
		if err != nil {
			return nil, err
		}
		return r.repeat(func(i int) error { return call(ctx, b, i) })
	}
}

// ready has the extension read the page.
func (f bridgeFeature) ready(ctx context.Context, r *rig, s shop) (*browser, bridgeCall, error) {
	call, err := f.prepare(ctx, r, s)
	if err != nil {
		return nil, nil, err
	}
	b, err := r.showing(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	return b, call, b.generate(ctx, request(agent.Single, "h1"), 1)
}

func request(mode agent.Mode, selectors ...string) engine.Request {
	made := engine.Request{Mode: mode}
	for _, text := range selectors {
		made.Picks = append(made.Picks, page.Pick{Selector: text})
	}
	return made
}

func pickOf(s shop, i int) engine.Request { return request(agent.Single, s.target(i)) }
func listOf(s shop, i int) engine.Request { return request(agent.List, s.examples(i)...) }

func (b *browser) generate(ctx context.Context, pick engine.Request, count int) error {
	var answer engine.Result
	if err := b.bridge.Send(ctx, "bg:generate", protocol.GenerateRequest{TabChoice: ourTab, Request: pick}, &answer); err != nil {
		return err
	}
	if len(answer.Candidates) == 0 {
		return errors.New("no candidate was offered")
	}
	return expectCount(answer.Candidates[0].Count, count)
}

func expectCount(got, want int) error {
	if got != want {
		return fmt.Errorf("the answer has %d elements, not %d", got, want)
	}
	return nil
}

func prepareSnapshot(_ context.Context, _ *rig, s shop) (bridgeCall, error) {
	return func(ctx context.Context, b *browser, _ int) error {
		var answer outline.Outline
		err := b.bridge.Send(ctx, "bg:snapshot", ourTab, &answer)
		if err == nil && len(answer.Nodes) < s.results() {
			return fmt.Errorf("the snapshot has only %d nodes", len(answer.Nodes))
		}
		return err
	}, nil
}

func prepareRelocate(ctx context.Context, r *rig, s shop) (bridgeCall, error) {
	s.earlier = true
	before, err := r.engine(s)
	if err != nil {
		return nil, err
	}
	picked, err := before.Generate(ctx, request(agent.Single, movedTarget))
	message := protocol.RelocateRequest{TabChoice: ourTab, Relocation: protocol.Relocation{Fingerprint: picked.Fingerprint}}
	return func(ctx context.Context, b *browser, _ int) error {
		var answer engine.Relocation
		err := b.bridge.Send(ctx, "bg:relocate", message, &answer)
		if err == nil && !answer.Found {
			return errors.New("the element was not found again")
		}
		return err
	}, err
}

func prepareHighlight(_ context.Context, _ *rig, s shop) (bridgeCall, error) {
	prices := protocol.Highlight{Selector: selector.Candidate{Kind: selector.CSS, Selector: "#results .price"}}
	return func(ctx context.Context, b *browser, _ int) error {
		var answer protocol.MatchCount
		if err := b.bridge.Send(ctx, "bg:highlightSelector", protocol.HighlightRequest{TabChoice: ourTab, Highlight: prices}, &answer); err != nil {
			return err
		}
		return expectCount(answer.MatchCount, s.results())
	}, nil
}
