package keys

import (
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const (
	feedbackBucket = "feedback"
	// runLife is how long one charge covers the turns of a run.
	runLife    = 15 * time.Minute
	maxComment = 2000
)

func usageBucket(t time.Time) string { return "usage " + t.UTC().Format("2006-01") }

// runBucket names the list of the runs charged in the month that is ago months before t.
func runBucket(t time.Time, ago int) string {
	t = t.UTC()
	return "runs " + time.Date(t.Year(), t.Month()-time.Month(ago), 1, 0, 0, 0, 0, time.UTC).Format("2006-01")
}

// charged returns when the account's run was charged, if in this month or the last.
func (t *tx) charged(now time.Time, account, run string) (at time.Time, found bool) {
	var seconds int64
	found = t.get(runBucket(now, 0), account+" "+run, &seconds) || t.get(runBucket(now, 1), account+" "+run, &seconds)
	return time.Unix(seconds, 0), found
}

// Charge counts a run against an allowance, where 0 is no limit. Further turns of the run, and a
// turn that is sent again, cost nothing.
func (s *Store) Charge(account string, allowance int, run string) error {
	return s.do(func(t *tx) error {
		now := s.Now()
		if at, found := t.charged(now, account, run); found && now.Sub(at) < runLife {
			return nil
		}
		var used int
		if t.get(usageBucket(now), account, &used); allowance > 0 && used >= allowance {
			return fault.New(wire.OverAllowance, "this month's allowance of %d is used up; it renews on the 1st (UTC)", allowance)
		}
		if stale := runBucket(now, 2); t.has(stale) {
			t.fail(t.inner.DeleteBucket([]byte(stale)))
		}
		t.put(usageBucket(now), account, used+1)
		t.put(runBucket(now, 0), account+" "+run, now.Unix())
		return nil
	})
}

// Used returns the number of the account's runs in this month.
func (s *Store) Used(account string) (used int, err error) {
	err = s.do(func(t *tx) error {
		t.get(usageBucket(s.Now()), account, &used)
		return nil
	})
	return used, err
}

// Feedback is a verdict as it is stored.
type Feedback struct {
	Run     string      `json:"run"`
	Account string      `json:"account"`
	Value   wire.Rating `json:"value"`
	Comment string      `json:"comment,omitempty"`
	At      time.Time   `json:"at"`
}

// Rate records a verdict on one of the account's own runs, in place of any earlier one.
func (s *Store) Rate(account string, given wire.Feedback) error {
	if given.Value != wire.Up && given.Value != wire.Down || len([]rune(given.Comment)) > maxComment {
		return fault.New(fault.InvalidPayload, `value must be "up" or "down", and a comment at most %d characters`, maxComment)
	}
	return s.do(func(t *tx) error {
		now := s.Now().UTC()
		if _, found := t.charged(now, account, given.RunID); !found {
			return fault.New(fault.NotFound, "you had no run with this id in this month or the last")
		}
		t.put(feedbackBucket, account+" "+given.RunID, Feedback{given.RunID, account, given.Value, given.Comment, now})
		return nil
	})
}

// Ratings returns all feedback, oldest first.
func (s *Store) Ratings() (ratings []Feedback, err error) {
	err = s.do(func(t *tx) error {
		ratings = all[Feedback](t, feedbackBucket)
		return nil
	})
	slices.SortStableFunc(ratings, func(a, b Feedback) int { return a.At.Compare(b.At) })
	return ratings, err
}
