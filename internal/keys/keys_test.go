package keys_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	bolt "go.etcd.io/bbolt"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/keys"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

func open(t *testing.T) (*keys.Store, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "new", "server.db")
	store, err := keys.Open(path)
	require.NoError(t, err)
	return store, path
}

func TestAKeyIsStoredHashedAndWorksUntilRevoked(t *testing.T) {
	store, path := open(t)
	made, secret, err := store.Create("ci", 5)
	require.NoError(t, err)
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.NotContains(t, string(file), secret[len(keys.Prefix):])

	checked, err := store.Check(secret)
	require.NoError(t, err)
	assert.Equal(t, made.ID, checked.ID)
	_, err = store.Check(secret + "A")
	assert.True(t, fault.Is(err, wire.Unauthorized))

	_, err = store.Revoke(made.ID)
	require.NoError(t, err)
	_, err = store.Check(secret)
	assert.ErrorContains(t, err, "revoked")
}

func TestANameMeansOneLiveKey(t *testing.T) {
	store, _ := open(t)
	var made atomic.Int32
	var group sync.WaitGroup
	for _, name := range []string{"ci", "ci", "CI", " ci "} {
		group.Go(func() {
			if _, _, err := store.Create(name, 0); err == nil {
				made.Add(1)
			} else {
				assert.ErrorContains(t, err, "choose another name")
			}
		})
	}
	group.Wait()
	require.EqualValues(t, 1, made.Load())

	revoked, err := store.Revoke("ci")
	require.NoError(t, err)
	_, _, err = store.Create(revoked.ID, 0)
	require.ErrorContains(t, err, "choose another name")
	_, _, err = store.Create("ci", 0)
	require.NoError(t, err)
}

func TestAnAllowanceIsExactUnderConcurrencyAndRenews(t *testing.T) {
	store, _ := open(t)
	store.Now = func() time.Time { return time.Date(2030, 1, 31, 23, 59, 0, 0, time.UTC) }
	var granted atomic.Int32
	var group sync.WaitGroup
	for i := range 100 {
		group.Go(func() {
			if store.Charge("a", 30, strconv.Itoa(i)) == nil && assert.NoError(t, store.Charge("a", 30, strconv.Itoa(i))) {
				granted.Add(1)
			}
		})
	}
	group.Wait()
	used, err := store.Used("a")
	require.NoError(t, err)
	assert.Equal(t, 30, used)
	assert.EqualValues(t, 30, granted.Load())

	store.Now = func() time.Time { return time.Date(2030, 2, 1, 0, 0, 0, 0, time.UTC) }
	require.NoError(t, store.Charge("a", 1, "next"))
	store.Now = func() time.Time { return time.Date(2030, 2, 1, 1, 0, 0, 0, time.UTC) }
	assert.True(t, fault.Is(store.Charge("a", 1, "next"), wire.OverAllowance), "one charge does not cover a run for ever")
}

func TestFeedbackIsForOnesOwnRuns(t *testing.T) {
	store, _ := open(t)
	require.NoError(t, store.Charge("a", 0, "run"))
	assert.True(t, fault.Is(store.Rate("b", wire.Feedback{RunID: "run", Value: wire.Up}), fault.NotFound))
	assert.True(t, fault.Is(store.Rate("a", wire.Feedback{RunID: "run", Value: "sideways"}), fault.InvalidPayload))
	require.NoError(t, store.Rate("a", wire.Feedback{RunID: "run", Value: wire.Up}))
	require.NoError(t, store.Rate("a", wire.Feedback{RunID: "run", Value: wire.Down}))
	ratings, err := store.Ratings()
	require.NoError(t, err)
	require.Len(t, ratings, 1)
	assert.Equal(t, wire.Down, ratings[0].Value)
}

func TestANewerOrForeignFileIsRefusedAndLeftAlone(t *testing.T) {
	_, newer := open(t)
	db, err := bolt.Open(newer, 0o600, nil)
	require.NoError(t, err)
	require.NoError(t, db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("version"), []byte("2")) }))
	require.NoError(t, db.Close())
	foreign := filepath.Join(t.TempDir(), "notes.txt")
	require.NoError(t, os.WriteFile(foreign, []byte("notes"), 0o600))
	for _, path := range []string{newer, foreign} {
		before, _ := os.ReadFile(path)
		_, err = keys.Open(path)
		assert.True(t, fault.Is(err, keys.Unusable), path)
		after, _ := os.ReadFile(path)
		assert.Equal(t, before, after)
	}
}

// The test runs itself as a writer that never pauses, uses the store meanwhile, and kills it.
func TestAnotherProcessGetsInAndAKillLosesNothingAcknowledged(t *testing.T) {
	const variable = "HOLDFAST_TEST_WRITER"
	if path := os.Getenv(variable); path != "" {
		store, err := keys.Open(path)
		for i := 0; err == nil; i++ {
			if err = store.Charge("a", 0, strconv.Itoa(i)); err == nil {
				_, err = fmt.Println(i)
			}
		}
		t.Fatal(err)
	}
	store, path := open(t)
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), variable+"="+path)
	output, err := writer.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, writer.Start())
	acknowledged := 0
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if acknowledged++; acknowledged == 20 {
			_, _, err = store.Create("meanwhile", 0)
			require.NoError(t, err)
			require.NoError(t, writer.Process.Kill())
		}
	}
	require.Error(t, writer.Wait())
	used, err := store.Used("a")
	require.NoError(t, err)
	assert.Contains(t, []int{acknowledged, acknowledged + 1}, used)
}
