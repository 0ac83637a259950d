package worker

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// forParent names the purpose of choosing a parent, and a session's note of the parent's candidates.
const forParent = "parent"

func init() {
	OnStart, OnSettle = append(OnStart, startInParent), append(OnSettle, keep)
	Purposes[forParent] = func(ctx context.Context, w *Worker, s Session) error {
		return w.setParent(ctx, s.Tab, s.Answer.Label, s.Answer.Candidates)
	}
	protocol.Handle(&Handlers, protocol.PickFromPopup, pickFromPopup)
	protocol.Handle(&Handlers, protocol.ChooseParent, func(ctx context.Context, w *Worker, choice protocol.TabChoice) (protocol.Started, error) {
		tab, err := w.Tab(ctx, choice)
		if err != nil {
			return protocol.Started{}, err
		}
		return w.StartPick(ctx, tab, engine.Request{Mode: agent.Single}, &Purpose{Name: forParent, Prompt: "Click the parent. ↑ reaches the element around it."})
	})
	Provide(protocol.ProgressSection, progress)
}

func pickFromPopup(ctx context.Context, w *Worker, r protocol.StartRequest) (started protocol.Started, err error) {
	tab, err := w.Tab(ctx, r.TabChoice)
	if err != nil {
		return started, err
	}
	within, err := w.chosenParent(ctx, tab)
	if err != nil {
		return started, err
	}
	if started, err = w.StartPick(ctx, tab, engine.Request{Mode: r.Mode, Within: within}, nil); err == nil {
		w.RememberMode(ctx, r.Mode)
	}
	return started, err
}

// startInParent makes a person's pick relative to the parent that they chose. A tool that starts a
// pick over the bridge knows of no parent, and gets selectors for the whole page.
func startInParent(ctx context.Context, w *Worker, s *Session) error {
	request := &s.Picker.Request
	if s.Purpose != nil || protocol.SenderOf(ctx).Origin == protocol.Extension && request.Within == nil {
		return nil
	}
	v, err := w.view(ctx, s.Tab.ID, nil)
	if parent := v.parent(s.Tab); err == nil && parent != nil {
		request.Within = history.PickOf(parent.Candidates)
		s.Notes[forParent], err = json.Marshal(parent.Candidates)
	}
	return err
}

func keep(ctx context.Context, w *Worker, s *Session) error {
	entry := history.Entry{
		Heading:    history.Heading{ID: s.ID(), Mode: s.State.Mode, Label: s.Answer.Label},
		Candidates: s.Answer.Candidates, Fingerprint: s.Answer.Fingerprint, Advice: s.Answer.Advice,
	}
	if note := s.Notes[forParent]; note != nil {
		if err := json.Unmarshal(note, &entry.Parent); err != nil {
			return err
		}
	}
	return w.KeepPick(ctx, s.Tab, entry)
}

// KeepPick opens a pick in the tab's popup, and adds it to the history unless the tab is incognito.
// If it cannot be added, the popup still shows it, and the error says why.
func (w *Worker) KeepPick(ctx context.Context, tab webext.Tab, entry history.Entry) (refusal error) {
	entry.CreatedAt, entry.URL, entry.Title = w.Now().UnixMilli(), history.Storable(tab.URL), tab.Title
	unkept, why := &entry, present.Remark{Text: "Incognito picks are not kept in the history."}
	if !tab.Incognito {
		if refusal = w.History().Add(ctx, entry); refusal == nil {
			unkept = nil
		} else {
			why = present.Remark{Text: "This pick is not in the history. " + present.Sentence(refusal.Error()), Tone: present.Bad}
		}
	}
	return errors.Join(refusal, w.changeView(ctx, tab.ID, func(v *view) {
		v.Panel, v.Opened, v.Unkept, v.Why, v.Repair = resultPanel, entry.ID, unkept, why, nil
	}))
}

func progress(ctx context.Context, w *Worker, tab webext.Tab) (*protocol.Progress, error) {
	s, ok := w.SessionIn(ctx, tab.ID)
	switch {
	case !ok || s.State.Status == agent.Done:
		return nil, nil
	case s.State.Status == agent.Failed:
		return &protocol.Progress{SessionID: s.ID(), Remark: present.Remark{Text: present.Sentence(s.State.FinalResult.Note), Tone: present.Bad}, End: "Dismiss"}, nil
	case s.State.Status == agent.Picking:
		return &protocol.Progress{SessionID: s.ID(), Remark: present.Remark{Text: "The picker is open on the page."}, End: "Cancel"}, nil
	default:
		return &protocol.Progress{SessionID: s.ID(), Remark: present.Remark{Text: "Working out the selectors…"}, End: "Cancel"}, nil
	}
}
