package port

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/snapshot"
)

// maxCharacters keeps a snapshot inside the 64 MB that one extension message may carry.
const maxCharacters = 20_000_000

// Transport carries calls to the port's script in one frame.
type Transport interface {
	// Read calls __holdfastPort.read with a JSON request and returns the string that it returns.
	Read(ctx context.Context, request []byte) (string, error)
	// Frame returns the transport to the document in a frame element.
	Frame(ctx context.Context, element dom.ID) (Transport, error)
}

// Over returns the port of a live page.
func Over(transport Transport) Port { return &scripted{transport: transport} }

type scripted struct {
	transport Transport
	doc       *dom.Document
	version   string
}

type limits struct {
	Elements   int `json:"elements"`
	Depth      int `json:"depth"`
	Value      int `json:"value"`
	Characters int `json:"characters"`
}

// head is the line of JSON that comes before the snapshot's buffer.
type head struct {
	Over        string    `json:"over"`
	Version     string    `json:"version"`
	Whole       bool      `json:"whole"`
	Editable    bool      `json:"editable"`
	URL         string    `json:"url"`
	CrossOrigin bool      `json:"crossOrigin"`
	Matches     []Matches `json:"matches"`
	Styles      styles    `json:"styles"`
	Closed      []dom.ID  `json:"closed"`
}

func (s *scripted) Read(ctx context.Context, request Request) (Reply, error) {
	body, err := json.Marshal(struct {
		Request
		Since  string `json:"since"`
		Limits limits `json:"limits"`
	}{request, s.version, limits{dom.MaxElements, dom.MaxDepth, dom.MaxValue, maxCharacters}})
	if err != nil {
		return Reply{}, err
	}
	// Until this read has been applied the index may be behind, so the next asks for everything.
	s.version = ""
	answer, err := s.transport.Read(ctx, body)
	if err != nil {
		return Reply{}, err
	}
	line, buffer, _ := strings.Cut(answer, "\n")
	var h head
	if err := json.Unmarshal([]byte(line), &h); err != nil {
		return Reply{}, fmt.Errorf("reading the page: %w", err)
	}
	if h.Over != "" {
		return Reply{}, TooLarge(h.Over)
	}
	if h.Whole {
		s.doc = dom.NewDocument(h.Editable)
	}
	styled := slices.Concat(request.Styles, request.Rendered, request.Visibility)
	if s.doc == nil || len(h.Matches) != len(request.Queries) || len(h.Styles.Flags) != len(styled) {
		return Reply{}, snapshot.ErrDamaged
	}
	if buffer != "" {
		if err := snapshot.Apply(s.doc, buffer); err != nil {
			return Reply{}, err
		}
	}
	h.Styles.apply(s.doc, styled)
	s.version = h.Version
	epoch, _, _ := strings.Cut(h.Version, ".")
	return Reply{Doc: s.doc, Epoch: epoch, BaseURL: h.URL, CrossOrigin: h.CrossOrigin, Matches: h.Matches, Closed: h.Closed}, nil
}

func (s *scripted) Frame(ctx context.Context, element dom.ID) (Port, error) {
	transport, err := s.transport.Frame(ctx, element)
	if err != nil {
		return nil, err
	}
	return Over(transport), nil
}

// TooLarge returns the refusal for a page past the limit on "elements", "characters" or "depth".
func TooLarge(limit string) error {
	const advice = ", which is past Holdfast's limit; open a page that holds less"
	switch limit {
	case "elements":
		return fault.New(fault.TooLarge, "the page has more than %d elements"+advice, dom.MaxElements)
	case "characters":
		return fault.New(fault.TooLarge, "the page has more than %d characters of text and attributes"+advice, maxCharacters)
	default:
		return fault.New(fault.TooLarge, "the page nests elements more than %d deep"+advice, dom.MaxDepth)
	}
}
