package keys

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const (
	keyBucket = "keys"
	// Prefix starts every key, so that secret scanners and people can tell one.
	Prefix   = "hf_"
	idLength = 12
	maxName  = 100
)

// Key is what is known of a key. The key itself is not: only its hash is stored.
type Key struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Allowance is the number of runs a month, or 0 for no limit.
	Allowance int       `json:"allowance"`
	Created   time.Time `json:"created"`
	Revoked   time.Time `json:"revoked,omitzero"`
	// Used counts this month's runs. Only List fills it in.
	Used int `json:"used"`
}

// Account returns the name under which the key's usage is counted.
func (k Key) Account() string { return "key:" + k.ID }

type storedKey struct {
	Key
	Hash string `json:"hash"`
}

// A key is 130 random bits, so a fast hash leaves nothing to guess.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Create makes a key, under a name that no live one has. Its secret is returned once, and cannot be had again.
func (s *Store) Create(name string, allowance int) (key Key, secret string, err error) {
	if name = strings.TrimSpace(name); name == "" || len(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		return key, "", fault.New(fault.InvalidPayload, "a key needs a name of 1 to %d plain characters, such as its owner's", maxName)
	}
	if allowance < 0 {
		return key, "", fault.New(fault.InvalidPayload, "the allowance is %d; give a number of runs a month, or 0 for no limit", allowance)
	}
	secret = Prefix + rand.Text()
	digest := hash(secret)
	key = Key{ID: digest[:idLength], Name: name, Allowance: allowance, Created: s.Now().UTC()}
	return key, secret, s.do(func(t *tx) error {
		if taken, found := t.keyCalled(name); found {
			return fault.New(fault.InvalidPayload, "the key %s already goes by %q; choose another name, or revoke that key first", taken.ID, name)
		}
		t.put(keyBucket, key.ID, storedKey{key, digest})
		return nil
	})
}

// List returns all keys, revoked ones too, oldest first.
func (s *Store) List() (keys []Key, err error) {
	err = s.do(func(t *tx) error {
		keys = all[Key](t, keyBucket)
		for i := range keys {
			t.get(usageBucket(s.Now()), keys[i].Account(), &keys[i].Used)
		}
		return nil
	})
	slices.SortStableFunc(keys, func(a, b Key) int { return a.Created.Compare(b.Created) })
	return keys, err
}

// keyCalled returns the key with this id, or the live one with this name, in any case.
func (t *tx) keyCalled(idOrName string) (storedKey, bool) {
	for _, k := range all[storedKey](t, keyBucket) {
		if strings.EqualFold(k.ID, idOrName) || k.Revoked.IsZero() && strings.EqualFold(k.Name, idOrName) {
			return k, true
		}
	}
	return storedKey{}, false
}

// Revoke ends the key with this id, or the live key with this name.
func (s *Store) Revoke(idOrName string) (key Key, err error) {
	err = s.do(func(t *tx) error {
		stored, found := t.keyCalled(strings.TrimSpace(idOrName))
		if !found {
			return fault.New(fault.NotFound, "no live key has that id or name; `holdfast keys list` shows them")
		}
		if stored.Revoked.IsZero() {
			stored.Revoked = s.Now().UTC()
			t.put(keyBucket, stored.ID, stored)
		}
		key = stored.Key
		return nil
	})
	return key, err
}

// Check returns the live key that has this secret.
func (s *Store) Check(secret string) (Key, error) {
	digest := hash(secret)
	var stored storedKey
	err := s.do(func(t *tx) error {
		switch {
		case !t.get(keyBucket, digest[:idLength], &stored) || stored.Hash != digest:
			return fault.New(wire.Unauthorized, "the server does not know this key; check it, or ask for a new one")
		case !stored.Revoked.IsZero():
			return fault.New(wire.Unauthorized, "this key was revoked; ask for a new one")
		default:
			return nil
		}
	})
	return stored.Key, err
}

// Any reports whether a key was ever made. Revoking the last one must not open the server.
func (s *Store) Any() (made bool, err error) {
	err = s.do(func(t *tx) error {
		made = t.has(keyBucket)
		return nil
	})
	return made, err
}
