// Package keys is a server's store: its keys, each account's usage, and feedback.
//
// bbolt locks its file for as long as it is open, and `holdfast keys` must work while a server
// runs. So the file is open only during a transaction, and all the work that arrives meanwhile
// shares the next one, and its one flush to disk.
package keys

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Unusable names a store that cannot be opened, read or written.
const Unusable fault.Name = "StoreUnusable"

const (
	version     = 1
	lockTimeout = 10 * time.Second
)

// Store is safe for concurrent use, also by several processes. A call that returns without an
// error has its writes on disk.
type Store struct {
	path string
	// Now is the clock that months and runs are timed by.
	Now func() time.Time

	mu      sync.Mutex
	waiting []*job
	busy    bool
}

type job struct {
	work func(*tx) error
	done chan error
}

// Open returns the store in a file, which it creates if there is none.
func Open(path string) (*Store, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fault.New(Unusable, "cannot make the folder for %s: %v; choose another file with --data", path, err)
	}
	s := &Store{path: path, Now: time.Now}
	return s, s.do(func(*tx) error { return nil })
}

// do runs work in a transaction. Work that refuses must do so before it writes.
func (s *Store) do(work func(*tx) error) error {
	j := &job{work: work, done: make(chan error, 1)}
	s.mu.Lock()
	if s.waiting = append(s.waiting, j); !s.busy {
		s.busy = true
		go s.drain()
	}
	s.mu.Unlock()
	return <-j.done
}

func (s *Store) drain() {
	for {
		s.mu.Lock()
		batch := s.waiting
		s.waiting, s.busy = nil, len(batch) > 0
		s.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		refusals, err := s.transact(batch)
		for i, j := range batch {
			if err != nil {
				j.done <- fault.New(Unusable, "the store %s cannot be used: %v", s.path, err)
			} else {
				j.done <- refusals[i]
			}
		}
	}
}

func (s *Store) transact(batch []*job) (refusals []error, err error) {
	db, err := s.open()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	inner, err := db.Begin(true)
	if err != nil {
		return nil, err
	}
	t := &tx{inner: inner}
	found := version
	if !t.get("meta", "version", &found) {
		t.put("meta", "version", version)
	}
	if found > version {
		return nil, errors.Join(fmt.Errorf("a newer Holdfast wrote it (format %d); upgrade this one", found), inner.Rollback())
	}
	for _, j := range batch {
		refusals = append(refusals, j.work(t))
	}
	if t.err != nil || !t.wrote {
		return refusals, errors.Join(t.err, inner.Rollback())
	}
	return refusals, inner.Commit()
}

// open passes a turnstile first. Without it a busy server would take the file back before a
// waiting command, which only polls, ever found it free.
func (s *Store) open() (*bolt.DB, error) {
	turnstile := flock.New(s.path + ".lock")
	if err := turnstile.Lock(); err != nil {
		return nil, err
	}
	defer turnstile.Close()
	return bolt.Open(s.path, 0o600, &bolt.Options{Timeout: lockTimeout})
}

// tx reads and writes JSON records. Its first failure fails the whole transaction.
type tx struct {
	inner *bolt.Tx
	wrote bool
	err   error
}

func (t *tx) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *tx) get(bucket, key string, record any) bool {
	b := t.inner.Bucket([]byte(bucket))
	if b == nil {
		return false
	}
	data := b.Get([]byte(key))
	if data != nil {
		t.fail(json.Unmarshal(data, record))
	}
	return data != nil
}

func (t *tx) put(bucket, key string, record any) {
	data, err := json.Marshal(record)
	t.fail(err)
	b, err := t.inner.CreateBucketIfNotExists([]byte(bucket))
	if err == nil {
		err = b.Put([]byte(key), data)
	}
	t.fail(err)
	t.wrote = true
}

func (t *tx) has(bucket string) bool { return t.inner.Bucket([]byte(bucket)) != nil }

func all[T any](t *tx, bucket string) []T {
	records := []T{}
	if b := t.inner.Bucket([]byte(bucket)); b != nil {
		t.fail(b.ForEach(func(_, data []byte) error {
			records = append(records, *new(T))
			return json.Unmarshal(data, &records[len(records)-1])
		}))
	}
	return records
}
