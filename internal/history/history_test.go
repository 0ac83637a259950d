package history_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/snippet"
	"github.com/holdfast-dev/holdfast/internal/stored"
	"github.com/holdfast-dev/holdfast/internal/stored/storedtest"
)

func entry(n int, name string) history.Entry {
	return history.Entry{
		Heading:     history.Heading{ID: strconv.Itoa(n), CreatedAt: int64(n), Name: name, URL: "https://shop.test/", Title: "Größen", Mode: agent.Single},
		Candidates:  []selector.Candidate{{Kind: selector.CSS, Selector: fmt.Sprintf("#item-%d", n), Score: 0.9, Count: 1}},
		Fingerprint: json.RawMessage(`{"v":1,"kind":"element","tag":"a","route":"AAAAAAAAAAAA","at":1}`),
	}
}

func filled(t testing.TB, entries ...history.Entry) (*history.Store, *storedtest.Memory) {
	memory := storedtest.New()
	store := history.New(memory)
	for _, e := range entries {
		require.NoError(t, store.Add(t.Context(), e))
	}
	return store, memory
}

// listed reads through a new store, as a restarted worker does.
func listed(t *testing.T, memory *storedtest.Memory) (ids []string) {
	summaries, err := history.New(memory).List(t.Context())
	require.NoError(t, err)
	for _, s := range summaries {
		ids = append(ids, s.ID+s.Name)
	}
	return ids
}

func TestTheNewestAndAllNamedEntriesAreKept(t *testing.T) {
	store, memory := filled(t, entry(0, "first"))
	for n := 1; n <= history.Kept+2; n++ {
		require.NoError(t, store.Add(t.Context(), entry(n, "")))
	}
	ids := listed(t, memory)
	require.Len(t, ids, history.Kept+1)
	assert.Equal(t, []string{"502", "3", "0first"}, []string{ids[0], ids[history.Kept-1], ids[history.Kept]})
	assert.Len(t, memory.Items, len(ids)+1, "dropped entries leave no record")
}

func TestNamesDeleteAndClear(t *testing.T) {
	store, memory := filled(t, entry(1, ""), entry(2, ""), entry(3, ""))
	name := func(id, name string) error {
		return store.Update(t.Context(), id, func(e *history.Entry) { e.Name = name })
	}
	require.NoError(t, name("1", " save "))
	require.ErrorContains(t, name("2", "save"), "another entry")
	require.ErrorContains(t, name("2", strings.Repeat("é", history.MaxName+1)), "at most")
	require.ErrorContains(t, name("9", "x"), "no longer")
	require.NoError(t, store.Delete(t.Context(), "3"))
	assert.Equal(t, []string{"2", "1save"}, listed(t, memory))
	require.NoError(t, store.Clear(t.Context(), false))
	assert.Equal(t, []string{"1save"}, listed(t, memory))
	require.NoError(t, store.Clear(t.Context(), true))
	assert.Empty(t, memory.Items)
}

func TestSearch(t *testing.T) {
	store, _ := filled(t, entry(7, "Save button"))
	summaries, err := store.List(t.Context())
	require.NoError(t, err)
	for query, want := range map[string]bool{"": true, "SAVE shop.test": true, "#item-7": true, "GRÖß": true, "save cancel": false} {
		assert.Equal(t, want, summaries[0].Matches(query), query)
	}
}

func TestNoCredentialReachesStorage(t *testing.T) {
	e := entry(1, "")
	e.URL, e.Title = "https://ann:hunter2@shop.test/?token=hunter2", "shop.test/?token=hunter2"
	store, memory := filled(t, e)
	e.ID = "2"
	data, err := json.Marshal(map[string]any{"version": 1, "history": []history.Entry{e}})
	require.NoError(t, err)
	_, _, err = store.Import(t.Context(), string(data))
	require.NoError(t, err)
	require.Len(t, memory.Items, 3)
	for _, item := range memory.Items {
		assert.NotContains(t, string(item), "hunter2")
	}
}

func TestExportAndImport(t *testing.T) {
	source, _ := filled(t, entry(1, "save"), entry(2, ""))
	exported, err := source.Export(t.Context())
	require.NoError(t, err)
	store, memory := filled(t, entry(2, ""), entry(3, "save"))
	added, known, err := store.Import(t.Context(), "\uFEFF"+strings.ReplaceAll(string(exported.Data), "\n", "\r\n"))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 1}, []int{added, known})
	assert.Equal(t, []string{"3save", "2", "1save 2"}, listed(t, memory))
	got, err := store.Get(t.Context(), "1")
	require.NoError(t, err)
	assert.Equal(t, entry(1, "save 2"), *got)
}

func TestABadImportChangesNothing(t *testing.T) {
	source, _ := filled(t, entry(1, ""), entry(2, ""))
	exported, err := source.Export(t.Context())
	require.NoError(t, err)
	good := string(exported.Data)
	store, memory := filled(t, entry(3, "kept"))
	before := maps.Clone(memory.Items)
	for cause, text := range map[string]string{
		"line 3":                    good[:len(good)-20],
		"line 1":                    "",
		"version 2":                 strings.Replace(good, `"version": 1`, `"version": 2`, 1),
		"no version":                `{}`,
		"must not be a JSON array":  `[]`,
		`no "history"`:              string(selectorfile.Empty()),
		"entry 2: a candidate":      strings.Replace(good, "#item-1", "", 1),
		"entry 2 has the id":        strings.Replace(good, `"id":"1"`, `"id":"2"`, 1),
		"must not be a JSON string": strings.Replace(good, `"createdAt":1`, `"createdAt":"1"`, 1),
		"fingerprint":               strings.Replace(good, `"v":1`, `"v":9`, 1),
		"larger than":               strings.Repeat(" ", history.MaxFileBytes+1),
	} {
		_, _, err := store.Import(t.Context(), text)
		require.ErrorContains(t, err, cause)
		assert.Equal(t, before, memory.Items)
	}
}

func TestFullStorageLosesNothing(t *testing.T) {
	store, memory := filled(t, entry(1, ""))
	memory.Refusal = errors.New("full")
	require.ErrorIs(t, store.Add(t.Context(), entry(2, "")), memory.Refusal)
	memory.Refusal = nil
	require.NoError(t, store.Add(t.Context(), entry(3, "")))
	assert.Equal(t, []string{"3", "1"}, listed(t, memory))
}

func TestAnUnreadableIndexIsNeverOverwritten(t *testing.T) {
	for data, name := range map[string]fault.Name{`{"version":2}`: stored.Newer, `{"version":1,"entries":[{}]}`: stored.Damaged} {
		_, memory := filled(t, entry(1, "save"))
		memory.Items["history"] = json.RawMessage(data)
		before, store := maps.Clone(memory.Items), history.New(memory)
		assert.True(t, fault.Is(store.Add(t.Context(), entry(2, "")), name))
		assert.True(t, fault.Is(store.Clear(t.Context(), true), name))
		assert.Equal(t, before, memory.Items)

		if err := store.Recover(t.Context()); name == stored.Newer {
			require.Error(t, err)
			assert.Equal(t, before, memory.Items)
		} else {
			assert.Equal(t, []string{"1save"}, listed(t, memory))
			assert.JSONEq(t, data, string(memory.Items["history.damaged.1"]))
		}
	}
}

func TestSelectorFileHoldsTheNamedEntries(t *testing.T) {
	store, memory := filled(t, entry(1, "save"), entry(2, ""), entry(3, "damaged"))
	memory.Items["history.entry.3"] = json.RawMessage(`7`)
	exported, err := store.SelectorFile(t.Context(), &snippet.Tools[0])
	require.NoError(t, err)
	assert.Equal(t, 1, exported.LeftOut)
	file, err := selectorfile.Parse(exported.Data)
	require.NoError(t, err)
	require.Len(t, file.Entries, 1)
	assert.Equal(t, []string{"save", "#item-1"}, []string{file.Entries[0].Name, file.Entries[0].Selector})
	assert.JSONEq(t, string(entry(1, "").Fingerprint), string(file.Entries[0].Fingerprint))
}

func FuzzAnImportIsWholeOrNothing(f *testing.F) {
	store, _ := filled(f, entry(1, "pay"), entry(2, ""))
	exported, err := store.Export(f.Context())
	require.NoError(f, err)
	f.Add(string(exported.Data))
	f.Fuzz(func(t *testing.T, file string) {
		store, memory := filled(t, entry(0, "pay"))
		added, _, _ := store.Import(t.Context(), file)
		require.Len(t, listed(t, memory), 1+added)
		again, err := store.Export(t.Context())
		require.NoError(t, err)
		require.Zero(t, again.LeftOut)
	})
}
