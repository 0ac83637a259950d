package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

func serverRows() []row {
	return slices.Concat(atEachSize("server", "pick", serverRuns(pickOf)), atEachSize("server", "list", serverRuns(listOf)))
}

func (r *rig) startBackend() (string, error) {
	server := r.holdfast(r.life, "serve", "--json", "--listen", "127.0.0.1:0", "--data", filepath.Join(r.scratch, "server.db"))
	server.Env = append(server.Env, "HOLDFAST_MODEL=")
	output, err := server.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := server.Start(); err != nil {
		return "", err
	}
	r.closers = append(r.closers, func() { _, _ = server.Process.Kill(), server.Wait() })
	var listening struct{ URL string }
	err = json.NewDecoder(output).Decode(&listening)
	return listening.URL, err
}

// serverRuns times all the turns of a run, without the client's work between them.
func serverRuns(nth func(shop, int) engine.Request) measurer {
	return func(ctx context.Context, r *rig, s shop) ([]float64, error) {
		url, err := r.backend()
		if err != nil {
			return nil, err
		}
		client, err := r.engine(s)
		if err != nil {
			return nil, err
		}
		return r.sample(func(i int) (time.Duration, error) { return serverRun(ctx, url, client, nth(s, i)) })
	}
}

func serverRun(ctx context.Context, url string, client *engine.Engine, pick engine.Request) (total time.Duration, err error) {
	own, err := client.Generate(ctx, pick)
	if err != nil {
		return 0, err
	}
	consultation := engine.Consultation{Request: pick, Own: own.Candidates}
	view, err := client.View(ctx, consultation)
	if err != nil {
		return 0, err
	}
	consultation.Request.Picks = view.Members
	ids := map[string]string{}
	idOf := func(handle string) string {
		if ids[handle] == "" {
			ids[handle] = engine.ElementID(len(ids))
		}
		return ids[handle]
	}
	state := agent.NewStateOf[wire.Selector](rand.Text(), pick.Mode, agent.Page{URL: url, Origin: url, CapturedAt: agent.Timestamp(time.Now())})
	state.Status, state.Example.InspectionView = agent.Running, view.HTML
	for _, handle := range view.Marked {
		state.Targets = append(state.Targets, agent.Target{ElementID: idOf(handle)})
		state.Example.TargetElementIDs = append(state.Example.TargetElementIDs, idOf(handle))
	}
	for {
		took, err := timed(func() error { return turn(ctx, url, &state) })
		if total += took; err != nil || state.FinalResult != nil && state.FinalResult.BestSelector != nil {
			return total, err
		}
		asked := state.BrowserRequest
		if asked == nil {
			return 0, fmt.Errorf("the run ended with no selector: %+v", state.Errors)
		}
		consultation.Offered = nil
		for _, offered := range asked.Selectors {
			consultation.Offered = append(consultation.Offered, offered.Candidate())
		}
		trial, err := client.Try(ctx, consultation)
		if err != nil {
			return 0, err
		}
		state.BrowserResult = &wire.BrowserResult{RequestID: asked.ID, CompletedAt: agent.Timestamp(time.Now())}
		for i, handles := range trial.Found {
			found := wire.SelectorResult{Selector: asked.Selectors[i], FoundElementIDs: []string{}}
			for _, handle := range handles {
				found.FoundElementIDs = append(found.FoundElementIDs, idOf(handle))
			}
			state.BrowserResult.SelectorResults = append(state.BrowserResult.SelectorResults, found)
		}
	}
}

// turn replaces the state with the server's next.
func turn(ctx context.Context, url string, state *wire.State) error {
	body, err := json.Marshal(state)
	if err != nil {
		return err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, url+wire.CreatePath, bytes.NewReader(body))
	if err != nil {
		return err
	}
	post.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(post)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body)
		return fmt.Errorf("the server refused: %s", refusal)
	}
	*state = wire.State{}
	return json.NewDecoder(response.Body).Decode(&struct{ State *wire.State }{state})
}
