package cdp

import (
	"bytes"
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	cdpdom "github.com/chromedp/cdproto/dom"
)

// Inside a JSON string the quotes would be escaped, so this can only be the key.
func asksAboutClosedRoots(request []byte) bool { return bytes.Contains(request, []byte(`"closed":[`)) }

// markClosedRoots tells the script which elements have a closed shadow root, which no script can
// see. The markup is far cheaper to fetch than the tree, and nearly always shows that there is none.
func (w *World) markClosedRoots(ctx context.Context) error {
	// Nothing in the head is shown, and its styles are often most of the page.
	body, err := w.call(ctx, nil, "() => document.body ?? document")
	if err != nil {
		return err
	}
	session := w.tab.session
	markup, err := cdp.Call(ctx, session, cdpdom.GetOuterHTML, cdpdom.GetOuterHTMLParams{ObjectID: body, IncludeShadowDOM: new(true)})
	if err != nil {
		return w.explain(ctx, err)
	}
	if !strings.Contains(markup.OuterHTML, `shadowrootmode="closed"`) {
		return nil
	}
	hosts, err := w.closedHosts(ctx, cdpdom.DescribeNodeParams{ObjectID: body})
	if err != nil {
		return w.explain(ctx, err)
	}
	return w.Act(ctx, nil, "markClosed", hosts...)
}

// treeSlice is how many levels are fetched at once. The protocol refuses deeply nested replies.
const treeSlice = 48

func (w *World) closedHosts(ctx context.Context, from cdpdom.DescribeNodeParams) ([]any, error) {
	from.Depth, from.Pierce = new(int64(treeSlice)), new(true)
	tree, err := cdp.Call(ctx, w.tab.session, cdpdom.DescribeNode, from)
	if err != nil {
		return nil, err
	}
	var hosts []any
	for pending := []*cdp.Node{tree.Node}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if n.ChildNodeCount > 0 && len(n.Children) == 0 && n != tree.Node {
			deeper, err := w.closedHosts(ctx, cdpdom.DescribeNodeParams{BackendNodeID: n.BackendNodeID})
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
				host, err := cdp.Call(ctx, w.tab.session, cdpdom.ResolveNode, cdpdom.ResolveNodeParams{BackendNodeID: n.BackendNodeID, ExecutionContextID: w.context})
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
