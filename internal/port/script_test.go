package port_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// script stands in for the page: it gives prepared answers, and fails for an empty one.
type script struct {
	port.Transport
	answers  []string
	requests []string
}

func (s *script) Read(_ context.Context, request []byte) (string, error) {
	answer := s.answers[len(s.requests)]
	if s.requests = append(s.requests, string(request)); answer == "" {
		return "", errors.New("the connection broke")
	}
	return answer, nil
}

const first = `{"version":"e.1","whole":true,"url":"https://a.test/"}` + "\n~0\x7f<1 p\x7f>\x7f>\x7f"

func TestAPatchIsAskedForOnlyAfterAGoodRead(t *testing.T) {
	page := &script{answers: []string{first, `{"version":"e.2"}` + "\n!1\x7f@id\x7fa\x7f", "", first}}
	p := port.Over(page)
	for i, since := range []string{"", "e.1", "e.2", ""} {
		reply, err := p.Read(t.Context(), port.Request{})
		assert.Contains(t, page.requests[i], `"since":"`+since+`"`)
		if assert.Equal(t, i == 2, err != nil) && err == nil {
			assert.Equal(t, "e", reply.Epoch)
			assert.Equal(t, i == 1, reply.Doc.Node(1).Has("id"))
		}
	}
}

func TestBadAnswers(t *testing.T) {
	for answer, want := range map[string]string{
		`{"over":"elements"}`: "500000 elements", `{"over":"depth"}`: "2000 deep", `{"over":"characters"}`: "characters",
		`{"version":"e.1"}`: "damaged", `{"whole":true,"matches":[{}]}`: "damaged", `{"whole":true}` + "\n~0\x7f": "damaged", `<html>`: "reading the page",
	} {
		_, err := port.Over(&script{answers: []string{answer}}).Read(t.Context(), port.Request{})
		require.ErrorContains(t, err, want)
		assert.Equal(t, answer[:6] == `{"over`, fault.Is(err, fault.TooLarge))
	}
}

func styled(t *testing.T, styles string) (dom.Style, error) {
	t.Helper()
	p := port.Over(&script{answers: []string{first, `{"styles":` + styles + `}`}})
	before, err := p.Read(t.Context(), port.Request{})
	require.NoError(t, err)
	_, err = p.Read(t.Context(), port.Request{Styles: []dom.ID{1}})
	return before.Doc.Node(1).Style, err
}

var contents = map[string]string{
	`\"a\\\"b\" \"c\"`: `a"bc`, `\"\\a x\"`: "\nx", `url(\"a/b\") / \"alt\"`: "alt", `counter(n) \".\"`: "", `url(\"a\")`: "",
}

func before(content string) string {
	return `{"flags":"3","pseudo":[{"name":"::before","display":"inline","content":"` + content + `"}]}`
}

func TestStyles(t *testing.T) {
	for content, want := range contents {
		style, err := styled(t, before(content))
		require.NoError(t, err)
		assert.Equal(t, dom.Style{Read: true, Hidden: true, Block: true, Before: want}, style, content)
	}
}

func FuzzStyles(f *testing.F) {
	for content := range contents {
		f.Add(before(content))
	}
	f.Fuzz(func(t *testing.T, styles string) {
		style, err := styled(t, styles)
		if err != nil {
			require.Zero(t, style, "a refused reply changes nothing")
		}
		require.True(t, style.Read || style.Before+style.After == "", "only a whole reading has pseudo-elements")
	})
}
