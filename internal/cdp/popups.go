package cdp

import "sync"

// popups holds the addresses that a page opens in other tabs while someone watches.
type popups struct {
	sync.Mutex
	watched bool
	urls    []string
}

func (p *popups) add(url string) {
	p.Lock()
	defer p.Unlock()
	if p.watched {
		p.urls = append(p.urls, url)
	}
}

func (p *popups) watch(watched bool) (urls []string) {
	p.Lock()
	defer p.Unlock()
	urls, p.urls, p.watched = p.urls, nil, watched
	return urls
}

// WatchPopups returns a function that ends the watch, and gives the addresses that the page opened in other tabs meanwhile.
func (t *Tab) WatchPopups() func() []string {
	t.popups.watch(true)
	return func() []string { return t.popups.watch(false) }
}
