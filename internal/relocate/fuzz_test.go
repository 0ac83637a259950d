package relocate_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/relocate"
)

// A fingerprint lives in files that people edit, so whatever Parse lets through must be searchable.
func FuzzFingerprint(f *testing.F) {
	doc := shop(f, "card", 4, inOrder)
	for _, kind := range []fingerprint.Kind{fingerprint.Element, fingerprint.Field, fingerprint.List} {
		stored, err := fingerprint.Reader{Kind: kind, Settings: reader.Settings}.Take(doc.WithTag("button")[1:]).Encode()
		require.NoError(f, err)
		f.Add([]byte(stored))
	}
	f.Add([]byte(`{"v":1,"kind":"list","tag":"html","len":-9,"key":"AAB","members":{"span":9,"fence":3,"tags":["","b"]}}`))
	f.Fuzz(func(t *testing.T, stored []byte) {
		then, err := fingerprint.Parse(stored)
		if err != nil {
			require.True(t, fault.Is(err, fault.InvalidPayload))
			return
		}
		survey := new(relocate.Survey).For(doc)
		members, chance := survey.Search(fingerprint.Reader{Kind: then.Kind, Settings: reader.Settings}, &then.Mark).Answer(then.Members)
		require.InDelta(t, 0.5, chance, 0.5001)
		require.True(t, len(members) > 0 || chance == 0)
		require.Empty(t, survey.Obstacle(&then.Mark))
	})
}
