package rank

import "github.com/holdfast-dev/holdfast/internal/dom"

// For returns Element or Field: the intent itself, or what Auto makes of the target.
func (i Intent) For(target *dom.Node) Intent {
	if trained().fieldShare(target, i) > 0.5 {
		return Field
	}
	return Element
}
