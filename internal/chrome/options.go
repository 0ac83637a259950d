package chrome

import (
	"strings"

	"github.com/chromedp/chromedp"
)

// Options returns Find and Flags as options for chromedp.NewExecAllocator.
func Options(headless bool) ([]chromedp.ExecAllocatorOption, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path)}
	for _, flag := range Flags(headless) {
		if name, value, valued := strings.Cut(strings.TrimPrefix(flag, "--"), "="); valued {
			options = append(options, chromedp.Flag(name, value))
		} else {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	return options, nil
}
