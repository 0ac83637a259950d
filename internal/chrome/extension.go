package chrome

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/chromedp/cdproto/extensions"
	"github.com/chromedp/chromedp"
)

// WithExtension starts a browser with a fresh profile and the unpacked extension in dir. It
// returns the context of its first tab and the extension's origin. Ending ctx closes the browser.
func WithExtension(ctx context.Context, dir string, headless bool, more ...chromedp.ExecAllocatorOption) (tab context.Context, origin string, err error) {
	options, err := Options(headless)
	if err != nil {
		return nil, "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, "", err
	}
	// Branded Chrome ignores --load-extension; every browser takes this way.
	options = append(append(options, chromedp.Flag("enable-unsafe-extension-debugging", true)), more...)
	allocator, _ := chromedp.NewExecAllocator(ctx, options...)
	tab, _ = chromedp.NewContext(allocator)
	if err := chromedp.Do(tab); err != nil {
		return nil, "", fmt.Errorf("starting the browser: %w", err)
	}
	loaded, err := chromedp.CallBrowser(tab, extensions.LoadUnpacked, extensions.LoadUnpackedParams{Path: dir})
	if err != nil {
		return nil, "", fmt.Errorf("loading %s: %w", dir, err)
	}
	return tab, "chrome-extension://" + loaded.ID, nil
}
