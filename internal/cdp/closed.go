package cdp

import (
	"bytes"
	"cmp"
	"context"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	cdpdom "github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// Inside a JSON string the quotes would be escaped, so this can only be the key.
func asksAboutClosedRoots(request []byte) bool { return bytes.Contains(request, []byte(`"closed":[`)) }

// ExpectOutline starts the search for closed roots with the next read of the top frame, and not
// only when an outline asks. The page is idle while that read's answer travels and is indexed.
func (t *Tab) ExpectOutline() { t.top.expectsOutline = true }

// closedSearch finds the elements of a world's document that have a closed shadow root, which no
// script can see.
type closedSearch struct {
	ctx     context.Context
	session cdp.Session
	context runtime.ExecutionContextID
	handle  runtime.RemoteObjectID
	result  func() ([]any, error)
}

func (w *World) seekClosedRoots(ctx context.Context) (err error) {
	var body runtime.RemoteObjectID
	if w.handle != "" {
		if body, err = w.call(ctx, nil, "() => "+shownPart); err != nil {
			return err
		}
	} else if err = w.enter(ctx); err != nil {
		return w.explain(ctx, err)
	}
	body = cmp.Or(body, w.handle)
	s := &closedSearch{ctx: ctx, session: w.tab.session, context: w.context, handle: w.handle}
	s.result = sync.OnceValues(func() ([]any, error) { return s.hosts(ctx, body) })
	go s.result() //nolint:errcheck // closedHosts gets the same result
	w.expectsOutline, w.search = false, s
	return nil
}

// serves reports whether the search was started for this document, by a command that is still running.
func (s *closedSearch) serves(w *World) bool {
	return s != nil && s.ctx.Err() == nil && s.handle == w.handle
}

// closedHosts waits for the search, which is then used up.
func (w *World) closedHosts(ctx context.Context) ([]any, error) {
	hosts, err := w.search.result()
	if w.search = nil; err != nil {
		return nil, w.explain(ctx, err)
	}
	return hosts, nil
}

// hosts reads the markup first: it is far cheaper than the tree, and nearly always shows that there is none.
func (s *closedSearch) hosts(ctx context.Context, body runtime.RemoteObjectID) ([]any, error) {
	var markup jsonv2.Value
	err := s.session.Call(ctx, cdpdom.GetOuterHTML.Method, cdpdom.GetOuterHTMLParams{ObjectID: body, IncludeShadowDOM: new(true)}, &markup)
	if err != nil || !bytes.Contains(markup, []byte(`shadowrootmode=\"closed\"`)) {
		return nil, err
	}
	return s.hostsUnder(ctx, cdpdom.DescribeNodeParams{ObjectID: body})
}

// treeSlice is how many levels are fetched at once. The protocol refuses deeply nested replies.
const treeSlice = 48

func (s *closedSearch) hostsUnder(ctx context.Context, from cdpdom.DescribeNodeParams) ([]any, error) {
	from.Depth, from.Pierce = new(int64(treeSlice)), new(true)
	tree, err := cdp.Call(ctx, s.session, cdpdom.DescribeNode, from)
	if err != nil {
		return nil, err
	}
	var hosts []any
	for pending := []*cdp.Node{tree.Node}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if n.ChildNodeCount > 0 && len(n.Children) == 0 && n != tree.Node {
			deeper, err := s.hostsUnder(ctx, cdpdom.DescribeNodeParams{BackendNodeID: n.BackendNodeID})
			if err != nil {
				return nil, err
			}
			hosts = append(hosts, deeper...)
			continue
		}
		pending = append(pending, n.Children...)
		for _, root := range n.ShadowRoots {
			switch root.ShadowRootType {
			case cdp.ShadowRootTypeOpen:
				pending = append(pending, root)
			case cdp.ShadowRootTypeClosed:
				host, err := cdp.Call(ctx, s.session, cdpdom.ResolveNode, cdpdom.ResolveNodeParams{BackendNodeID: n.BackendNodeID, ExecutionContextID: s.context})
				if err != nil {
					return nil, err
				}
				hosts = append(hosts, host.Object.ObjectID)
			default:
			}
		}
	}
	return hosts, nil
}
