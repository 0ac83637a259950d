package cdp

import (
	"context"
	"os"
)

// Context returns the context in which chromedp's own actions run in the tab. It ends with the tab.
func (t *Tab) Context() context.Context { return t.ctx }

// Process returns the process of a browser that Launch started.
func (b *Browser) Process() *os.Process { return b.session().Process() }
