package picker_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func TestAPreviewFollowsThePageAsItChanges(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, `<p data-testid=first>One</p><p data-testid=second>Two</p>`)
		s.Start(agent.Single)
		s.Move(s.At("[data-testid=first]"))
		s.Shows(".label", "first")
		s.Eval("document.querySelector('[data-testid=second]').dataset.testid = 'renamed'")
		s.Move(s.At("[data-testid=renamed]"))
		s.Shows(".label", "renamed")
		s.Eval("document.body.insertAdjacentHTML('beforeend', '<p data-testid=added>Three</p>')")
		s.Move(s.At("[data-testid=added]"))
		s.Shows(".label", "added")
	})
}

func TestALabelAtTheEdgeStaysInView(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<b data-testid=a-rather-long-name-for-a-corner style="position: fixed; top: 0; right: 0">x</b>`)
	s.Start(agent.Single)
	s.Move(s.At("b"))
	label := s.Shows(".label", "corner")
	assert.Less(t, label.X+label.Width/2, s.Eval("innerWidth"))
	assert.Greater(t, label.Y, s.At("b").Y, "below the element, since there is no room above")
}

func TestABadgeThatFloatsOverALongListIsPicked(t *testing.T) {
	s := h.Serve(t, h.Relaxed, strings.Repeat("<p>Words under it</p>", 100)+`<b id=it style="pointer-events: none; position: fixed; top: 16px; left: 8px">New</b>`)
	s.Start(agent.Single)
	s.Click(s.At("#it"))
	assert.Equal(t, "it", picked(s))
}

func TestTextOfAnyScriptCrossesIntoAModuleWhole(t *testing.T) {
	const name = "\uFEFF保存😀é"
	s := h.Serve(t, h.Relaxed, "<meta charset=utf-8>"+strings.Repeat("<p>日本語😀</p>", 2000)+`<b data-testid="`+name+`">x</b>`)
	request := engine.Request{Mode: agent.Single, Picks: []page.Pick{{Selector: `[data-testid="` + name + `"]`}}}
	result := h.Send(t, protocol.Generate, protocol.GenerateRequest{TabChoice: s.Choice(), Request: request})
	assert.Contains(t, result.Candidates[0].Selector, "保存😀é")
}

func TestAClassThatWasSeenToComeAndGoIsNotBuiltOn(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<p class="offer bargain">Tea</p><p class=offer>Tea</p>`)
	best := func() string {
		request := engine.Request{Mode: agent.Single, Picks: []page.Pick{{Selector: ".bargain"}}}
		return h.Send(t, protocol.Generate, protocol.GenerateRequest{TabChoice: s.Choice(), Request: request}).Candidates[0].Selector
	}
	assert.Contains(t, best(), "bargain")
	s.Eval("document.querySelectorAll('p').forEach((p) => p.classList.toggle('bargain'))")
	assert.NotContains(t, best(), "bargain")
}
