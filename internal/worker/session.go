package worker

import (
	"context"
	"encoding/json"
	"strconv"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// NoSession names a session that was cancelled or replaced.
const NoSession fault.Name = "NoSession"

var errNoSession = fault.New(NoSession, "that pick was cancelled or replaced by another; start a new one")

const (
	// sessionPrefix and the tab's id are a session's key. js/worker/main.ts knows a tab's keys by their ending.
	sessionPrefix  = "session."
	sessionVersion = 1
)

// session is one pick in one tab, from its start until the next.
type session struct {
	Version int `json:"version"`
	// Serial is higher for a later session.
	Serial int         `json:"serial"`
	Tab    webext.Tab  `json:"tab"`
	State  agent.State `json:"state"`
	// Picker holds the request: mode, picks, parent and settings.
	Picker picker.State `json:"picker"`
	// Parent has the candidates of the element that the request is relative to.
	Parent []selector.Candidate `json:"parent,omitempty"`
	// Answer is set once the person has picked.
	Answer picker.Answer `json:"answer,omitzero"`
	// Purpose is set if a feature asked for this pick. Covered is then the tab's own session,
	// which comes back afterwards.
	Purpose *purpose `json:"purpose,omitempty"`
	Covered *session `json:"covered,omitempty"`
	// TabClosed marks a session that is kept only so that a tool which polls it hears why it failed.
	TabClosed bool `json:"tabClosed,omitempty"`
}

func (s *session) id() string { return s.State.SessionID }

// settled reports whether the session has its answer or has failed.
func (s *session) settled() bool {
	return s.State.Status == agent.Done || s.State.Status == agent.Failed
}

// sessionStore has the session of each tab in memory, and writes every change through to storage.
// It hands out copies.
type sessionStore struct {
	sync.Mutex
	loaded     sync.Once
	byTab      map[int]*session
	lastSerial int
}

// loadSessions has a worker that has just woken go on where the last one stopped.
func (w *Worker) loadSessions(ctx context.Context) {
	store := &w.sessions
	store.loaded.Do(func() {
		store.byTab = map[int]*session{}
		items, _ := w.memory.WithPrefix(ctx, sessionPrefix) // without them, the person starts a new pick
		for _, item := range items {
			s := new(session)
			if json.Unmarshal(item, s) != nil || s.Version != sessionVersion {
				continue
			}
			store.byTab[s.Tab.ID], store.lastSerial = s, max(store.lastSerial, s.Serial)
			if !s.settled() && s.Picker.InPage {
				w.hosting(s.Tab.ID).reset(true)
			}
			if s.State.Status == agent.Running {
				w.concludeSoon(ctx, s.Tab.ID)
			}
		}
		go w.resumeRuns(context.Background())
	})
}

func (w *Worker) lockSessions(ctx context.Context) *sessionStore {
	w.loadSessions(ctx)
	w.sessions.Lock()
	return &w.sessions
}

// findSession returns the latest session that fits, or nil.
func (w *Worker) findSession(ctx context.Context, fits func(*session) bool) (latest *session) {
	store := w.lockSessions(ctx)
	defer store.Unlock()
	for _, s := range store.byTab {
		if fits(s) && (latest == nil || s.Serial > latest.Serial) {
			latest = new(*s)
		}
	}
	return latest
}

func (w *Worker) tabsWithSession(ctx context.Context) (tabIDs []int) {
	store := w.lockSessions(ctx)
	defer store.Unlock()
	for tabID, s := range store.byTab {
		if !s.TabClosed {
			tabIDs = append(tabIDs, tabID)
		}
	}
	return tabIDs
}

// sessionIn returns a tab's session, or nil.
func (w *Worker) sessionIn(ctx context.Context, tabID int) *session {
	return w.findSession(ctx, func(s *session) bool { return s.Tab.ID == tabID })
}

// session returns a session by its id. A content script finds only its own tab's.
func (w *Worker) session(ctx context.Context, id string) (*session, error) {
	sender := protocol.SenderOf(ctx)
	s := w.findSession(ctx, func(s *session) bool {
		return s.id() == id && (sender.Origin != protocol.Content || sender.TabID == s.Tab.ID)
	})
	if s == nil {
		return nil, errNoSession
	}
	return s, nil
}

// putSession makes a session its tab's, and numbers it if it is new.
func (w *Worker) putSession(ctx context.Context, s *session) error {
	store := w.lockSessions(ctx)
	defer store.Unlock()
	if s.Serial == 0 {
		store.lastSerial++
		s.Serial = store.lastSerial
	}
	return w.writeSession(ctx, s)
}

// update brings s up to date, changes it and stores it, unless change fails. Change must not wait for anything.
func (w *Worker) update(ctx context.Context, s *session, change func(*session) error) error {
	store := w.lockSessions(ctx)
	defer store.Unlock()
	current := store.byTab[s.Tab.ID]
	if current == nil || current.id() != s.id() {
		return errNoSession
	}
	*s = *current
	if err := change(s); err != nil {
		return err
	}
	return w.writeSession(ctx, s)
}

func (w *Worker) writeSession(ctx context.Context, s *session) error {
	if err := w.memory.Set(ctx, sessionPrefix+strconv.Itoa(s.Tab.ID), s); err != nil {
		return err
	}
	w.sessions.byTab[s.Tab.ID] = new(*s)
	return nil
}

func (w *Worker) removeSession(ctx context.Context, tabID int) error {
	store := w.lockSessions(ctx)
	defer store.Unlock()
	delete(store.byTab, tabID)
	return w.memory.Remove(ctx, sessionPrefix+strconv.Itoa(tabID))
}

func (w *Worker) sessionState(ctx context.Context, choice protocol.SessionChoice) (*agent.State, error) {
	if choice.TabID == 0 && choice.URLContains != "" {
		tab, err := w.anyTab(ctx, choice.TabChoice)
		if err != nil {
			return nil, err
		}
		choice.TabID = tab.ID
	}
	s := w.findSession(ctx, func(s *session) bool {
		return (choice.TabID == 0 || s.Tab.ID == choice.TabID) && (choice.SessionID == "" || s.id() == choice.SessionID)
	})
	if s == nil {
		return nil, nil
	}
	return &s.State, nil
}
