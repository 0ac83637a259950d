package worker

import (
	"context"
	"encoding/json"
	"maps"
	"strconv"
	"strings"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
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

// Session is one pick in one tab, from its start until the next.
type Session struct {
	Version int `json:"version"`
	// Serial is higher for a later session.
	Serial int         `json:"serial"`
	Tab    webext.Tab  `json:"tab"`
	State  agent.State `json:"state"`
	// Picker holds the request: mode, picks, parent and settings.
	Picker picker.State `json:"picker"`
	// Answer is set once the person has picked.
	Answer picker.Answer `json:"answer,omitzero"`
	// Purpose is set if a feature asked for this pick. Covered is then the tab's own session,
	// which comes back afterwards.
	Purpose *Purpose `json:"purpose,omitempty"`
	Covered *Session `json:"covered,omitempty"`
	// Notes holds what features keep with the session, by feature.
	Notes map[string]json.RawMessage `json:"notes,omitempty"`
	// TabClosed marks a session that is kept only so that a tool which polls it hears why it failed.
	TabClosed bool `json:"tabClosed,omitempty"`
}

// ID returns the session's id.
func (s *Session) ID() string { return s.State.SessionID }

// Settled reports whether the session has its answer or has failed.
func (s *Session) Settled() bool {
	return s.State.Status == agent.Done || s.State.Status == agent.Failed
}

// sessionStore has the session of each tab in memory, and writes every change through to storage.
type sessionStore struct {
	sync.Mutex
	loaded     sync.Once
	storage    webext.Storage
	byTab      map[int]Session
	lastSerial int
}

// sessions returns the store. A worker that has just woken first goes on where the last one stopped.
func (w *Worker) sessions(ctx context.Context) *sessionStore {
	store := Local[sessionStore](w)
	store.loaded.Do(func() {
		store.storage, store.byTab = w.Browser.Session(), map[int]Session{}
		items, _ := store.storage.All(ctx) // without them, the person starts a new pick
		for key, item := range items {
			var s Session
			if !strings.HasPrefix(key, sessionPrefix) || json.Unmarshal(item, &s) != nil || s.Version != sessionVersion {
				continue
			}
			store.byTab[s.Tab.ID], store.lastSerial = s, max(store.lastSerial, s.Serial)
			if !s.Settled() && s.Picker.InPage {
				w.hosting(s.Tab.ID).reset(true)
			}
			if !s.Settled() && s.State.Status != agent.Picking {
				go w.conclude(context.WithoutCancel(ctx), s.ID())
			}
		}
	})
	return store
}

func (st *sessionStore) find(fits func(*Session) bool) (latest Session, found bool) {
	st.Lock()
	defer st.Unlock()
	for _, s := range st.byTab {
		if fits(&s) && (!found || s.Serial > latest.Serial) {
			latest, found = s, true
		}
	}
	return latest, found
}

// put makes a session its tab's, and numbers it if it is new.
func (st *sessionStore) put(ctx context.Context, s *Session) error {
	st.Lock()
	defer st.Unlock()
	if s.Serial == 0 {
		st.lastSerial++
		s.Serial = st.lastSerial
	}
	return st.write(ctx, *s)
}

func (st *sessionStore) write(ctx context.Context, s Session) error {
	if err := st.storage.Set(ctx, sessionPrefix+strconv.Itoa(s.Tab.ID), s); err != nil {
		return err
	}
	st.byTab[s.Tab.ID] = s
	return nil
}

func (st *sessionStore) remove(ctx context.Context, tabID int) error {
	st.Lock()
	defer st.Unlock()
	delete(st.byTab, tabID)
	return st.storage.Remove(ctx, sessionPrefix+strconv.Itoa(tabID))
}

// SessionIn returns a tab's session.
func (w *Worker) SessionIn(ctx context.Context, tabID int) (Session, bool) {
	return w.sessions(ctx).find(func(s *Session) bool { return s.Tab.ID == tabID })
}

// Session returns a session by its id. A content script finds only its own tab's.
func (w *Worker) Session(ctx context.Context, id string) (Session, error) {
	sender := protocol.SenderOf(ctx)
	s, found := w.sessions(ctx).find(func(s *Session) bool {
		return s.ID() == id && (sender.Origin != protocol.Content || sender.TabID == s.Tab.ID)
	})
	if !found {
		return s, errNoSession
	}
	return s, nil
}

// UpdateSession changes and stores a session, unless change fails. Change must not wait for anything.
func (w *Worker) UpdateSession(ctx context.Context, id string, change func(*Session) error) (Session, error) {
	s, err := w.Session(ctx, id)
	if err != nil {
		return s, err
	}
	store := w.sessions(ctx)
	store.Lock()
	defer store.Unlock()
	if s = store.byTab[s.Tab.ID]; s.ID() != id {
		return s, errNoSession
	}
	s.Notes = cloneNotes(s.Notes)
	if err := change(&s); err != nil {
		return s, err
	}
	return s, store.write(ctx, s)
}

// cloneNotes returns a copy that can be written to.
func cloneNotes(notes map[string]json.RawMessage) map[string]json.RawMessage {
	clone := map[string]json.RawMessage{}
	maps.Copy(clone, notes)
	return clone
}
