package cdp

import "context"

// Context returns the context in which chromedp's own actions run in the tab. It ends with the tab.
func (t *Tab) Context() context.Context { return t.ctx }
