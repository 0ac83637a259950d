package frames

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// Address holds, for each frame from the top down, its index among its parent's windows.
type Address []int

// unlisted is the index of a frame in a shadow root, which its parent's window does not list.
const unlisted = -1

// Link is the page port's transport to one frame.
type Link struct {
	Channel  Channel
	ID       int
	children map[dom.ID]*Link
}

// Read implements port.Transport.
func (l *Link) Read(ctx context.Context, request []byte) (string, error) {
	return l.Channel.Call(ctx, l.ID, "read", string(request))
}

// Frame implements port.Transport. The browser does not say which frame an element holds, so the
// two are matched by facts that no page can forge.
func (l *Link) Frame(ctx context.Context, element dom.ID) (port.Transport, error) {
	before, err := l.addresses(ctx, element)
	if err != nil {
		return nil, err
	}
	claims, err := l.claims(ctx, element, before[0])
	if err != nil {
		return nil, err
	}
	after, err := l.addresses(ctx, element)
	switch {
	case err != nil:
		return nil, err
	case !slices.Equal(before[0], after[0]):
		return nil, fault.New(fault.PageChanged, "the page kept adding and removing frames; try again when it has settled")
	case len(claims) == 0:
		return nil, fault.New(fault.Unreachable, "the frame has not loaded, or the browser lets no extension into it; pick the frame element itself")
	case len(claims) > 1:
		return nil, fault.New(fault.Unreachable, "several frames claim to be this one; pick the frame element itself")
	}
	if l.children == nil {
		l.children = map[dom.ID]*Link{}
	}
	l.children[element] = &Link{Channel: l.Channel, ID: claims[0]}
	return l.children[element], nil
}

// addresses returns the address of each element's frame, or nil for one without a window.
func (l *Link) addresses(ctx context.Context, elements ...dom.ID) ([]Address, error) {
	var addresses []Address
	if err := Ask(ctx, l.Channel, l.ID, "addresses", elements, &addresses); err != nil {
		return nil, err
	}
	if len(addresses) != len(elements) {
		return nil, fault.New(fault.Internal, "asked about %d frames and heard of %d", len(elements), len(addresses))
	}
	return addresses, nil
}

// Nonce returns 128 bits that no page can guess. The runtime's generator is ChaCha8, seeded by the
// browser's; crypto/rand would add the FIPS module to each of ours.
func Nonce() string { return fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) }

// Greeting is a secret that a frame element's owner posts into its window.
type Greeting struct {
	Element dom.ID `json:"element"`
	Nonce   string `json:"nonce"`
}

func (l *Link) claims(ctx context.Context, element dom.ID, address Address) ([]int, error) {
	if address == nil {
		return nil, nil
	}
	if !slices.Contains(address, unlisted) {
		return AskAll(ctx, l.Channel, "isAt", address)
	}
	nonce := Nonce()
	if _, err := AskAll(ctx, l.Channel, "listen", nonce); err != nil {
		return nil, err
	}
	if err := Ask(ctx, l.Channel, l.ID, "greet", Greeting{element, nonce}, nil); err != nil {
		return nil, err
	}
	return AskAll(ctx, l.Channel, "heard", nonce)
}

// To returns the link to a frame that the engine has entered, from the top frame's link.
func (l *Link) To(frame *page.Frame) *Link {
	if frame.Parent == nil {
		return l
	}
	return l.To(frame.Parent).children[frame.Owner]
}

// Locate returns the up-to-date frame at an address that holds the element with this local handle.
// The handle's epoch is the proof; the address only guides the search.
func (l *Link) Locate(ctx context.Context, top *page.Frame, address Address, handle string) (*page.Frame, error) {
	if err := top.Sync(ctx); err != nil {
		return nil, err
	}
	epoch, _, _ := strings.Cut(handle, ".")
	if frame := l.search(ctx, top, address, 0, epoch); frame != nil {
		return frame, nil
	}
	if len(address) == 0 {
		return nil, page.ErrStale
	}
	return nil, fault.New(fault.Unreachable, "the element's frame is gone, or lies in a closed shadow root, which no selector can enter")
}

func (l *Link) search(ctx context.Context, frame *page.Frame, address Address, depth int, epoch string) *page.Frame {
	if depth == len(address) {
		if strings.HasSuffix(frame.Handle(0), epoch+".0") {
			return frame
		}
		return nil
	}
	owners := slices.Concat(frame.Doc.WithTag("iframe"), frame.Doc.WithTag("frame"))
	addresses, _ := l.addresses(ctx, page.IDs(owners)...) // a frame that has gone holds no element
	for i, at := range addresses {
		if !slices.Equal(at, address[:depth+1]) {
			continue
		}
		if child, err := frame.Enter(ctx, owners[i]); err == nil {
			if found := l.children[child.Owner].search(ctx, child, address, depth+1, epoch); found != nil {
				return found
			}
		}
	}
	return nil
}
