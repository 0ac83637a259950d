package settings_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{{"a", "a", true}, {"a", "ab", false}, {"*", "", true}, {"a*", "ab", true}, {"*b*c", "abxc", true}, {"ab*ba", "aba", false}, {"a*b*c", "ac", false}} {
		assert.Equal(t, c.want, settings.Matches(c.pattern, c.text), c)
	}
}

func TestAllowsSelector(t *testing.T) {
	s := settings.Settings{NeverAttributes: []string{"id", "ng-*"}, NeverPatterns: []string{"css-*"}, NoText: true}
	for text, want := range map[string]bool{
		`a.b[name=c]:first-child`: true, `role=button`: true, `#a`: false, `[ng-click]`: false, `a:has(.css-1)`: false, `a, [name=css-1]`: false,
		`[title=a]`: false, `text=a`: false, `role=button[name="a"]`: false, `[name="a` + dom.Withheld + `"]`: false,
	} {
		parsed, err := parse.Selector(parse.Recognize(text))
		require.NoError(t, err)
		assert.Equal(t, want, s.AllowsSelector(parsed.Stages[0].Selector), text)
	}
}

func TestValidate(t *testing.T) {
	require.NoError(t, (&settings.Settings{TestIDAttributes: []string{"data-qa"}}).Validate())
	for _, s := range []settings.Settings{{TestIDAttributes: []string{"[qa]"}}, {NeverAttributes: []string{"ID"}}, {NeverPatterns: []string{""}}} {
		assert.True(t, fault.Is(s.Validate(), fault.InvalidPayload), s)
	}
}
