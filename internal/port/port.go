// Package port is the one interface through which the engine reads a page, and its implementation
// over the script in js/port.
package port

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Port reads one frame's document.
type Port interface {
	// Read brings the index up to date and answers the request, all as of one instant.
	Read(ctx context.Context, request Request) (Reply, error)
	// Frame returns the port of the document in a frame element.
	Frame(ctx context.Context, element dom.ID) (Port, error)
}

// Request holds what the index cannot answer. An empty one only brings the index up to date.
type Request struct {
	Queries []Query `json:"queries,omitempty"`
	// Styles lists the elements whose dom.Style is to be read afresh.
	Styles []dom.ID `json:"styles,omitempty"`
	// Rendered is Styles, except that of an element inside a hidden one only Hidden is read.
	Rendered []dom.ID `json:"rendered,omitempty"`
	// Visibility lists those of which only Hidden and Contents are wanted, which costs far less.
	Visibility []dom.ID `json:"visibility,omitempty"`
	// Closed lists the elements to be checked for a closed shadow root.
	Closed []dom.ID `json:"closed,omitempty"`
}

// Query is a selector for the browser's own engines: an XPath, or else a CSS chain.
type Query struct {
	XPath string `json:"xpath,omitempty"`
	// CSS has one selector for each shadow host on the way, then one for the matches.
	CSS []string `json:"css,omitempty"`
	// Within is the element to search from; 0 is the document.
	Within dom.ID `json:"within,omitempty"`
}

// Matches is the outcome of a Query.
type Matches struct {
	IDs []dom.ID `json:"ids"`
	// Hosts is the number of matches of a host step that has several.
	Hosts int `json:"hosts"`
	// Invalid is the browser's complaint about the selector's syntax.
	Invalid string `json:"invalid"`
}

// Reply answers a Request.
type Reply struct {
	// Doc is the index: the earlier one, patched, or a new one.
	Doc *dom.Document
	// Epoch differs between documents, so an ID means something only together with it.
	Epoch string
	// BaseURL is what the document's relative links resolve against.
	BaseURL string
	// CrossOrigin is set in a frame that the scripts of the document around it cannot enter.
	CrossOrigin bool
	Matches     []Matches
	Closed      []dom.ID
}
