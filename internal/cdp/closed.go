package cdp

import (
	"bytes"
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	cdpdom "github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// Inside a JSON string the quotes would be escaped, so this can only be the key.
func asksAboutClosedRoots(request []byte) bool { return bytes.Contains(request, []byte(`"closed":[`)) }

// closedFinder finds the elements of a world's document that have a closed shadow root, which no
// script can see.
type closedFinder struct {
	session cdp.Session
	context runtime.ExecutionContextID
	body    runtime.RemoteObjectID
}

// hosts reads the markup first: it is far cheaper than the tree, and nearly always shows that there is none.
func (f closedFinder) hosts(ctx context.Context) ([]any, error) {
	var markup jsonv2.Value
	err := f.session.Call(ctx, cdpdom.GetOuterHTML.Method, cdpdom.GetOuterHTMLParams{ObjectID: f.body, IncludeShadowDOM: new(true)}, &markup)
	if err != nil || !bytes.Contains(markup, []byte(`shadowrootmode=\"closed\"`)) {
		return nil, err
	}
	return f.hostsUnder(ctx, cdpdom.DescribeNodeParams{ObjectID: f.body})
}

// treeSlice is how many levels are fetched at once. The protocol refuses deeply nested replies.
const treeSlice = 48

func (f closedFinder) hostsUnder(ctx context.Context, from cdpdom.DescribeNodeParams) ([]any, error) {
	from.Depth, from.Pierce = new(int64(treeSlice)), new(true)
	tree, err := cdp.Call(ctx, f.session, cdpdom.DescribeNode, from)
	if err != nil {
		return nil, err
	}
	var hosts []any
	for pending := []*cdp.Node{tree.Node}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if n.ChildNodeCount > 0 && len(n.Children) == 0 && n != tree.Node {
			deeper, err := f.hostsUnder(ctx, cdpdom.DescribeNodeParams{BackendNodeID: n.BackendNodeID})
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
				host, err := cdp.Call(ctx, f.session, cdpdom.ResolveNode, cdpdom.ResolveNodeParams{BackendNodeID: n.BackendNodeID, ExecutionContextID: f.context})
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
