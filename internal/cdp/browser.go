// Package cdp reaches pages over the DevTools protocol. It runs the page port in an isolated world
// of each frame, where the page's own scripts can neither see nor break it.
package cdp

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

// The errors of reaching a browser or a page.
const (
	NoConnection fault.Name = "NoConnection"
	NoPage       fault.Name = "NoPage"
	LoadFailed   fault.Name = "LoadFailed"
	Timeout      fault.Name = "Timeout"
)

// patience is how long a browser may take to start, or to let us into a tab.
const patience = 30 * time.Second

// Browser is a connection to one browser. It is safe for concurrent use.
type Browser struct {
	ctx   context.Context
	close func()
}

// Options says how to start a browser. The zero value is a headless one with a temporary profile.
type Options struct {
	Headed bool
	// Profile is the user data directory.
	Profile string
	// Extension is the folder of an unpacked extension to load.
	Extension string
	// Keep leaves the browser running after Close, at its Endpoint. It needs a Profile.
	Keep bool
}

// Launch starts a browser, which ends with Close unless it is kept.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	flags, err := chrome.Options(!options.Headed)
	if err != nil {
		return nil, err
	}
	flags = append(flags, chromedp.WindowSize(1280, 900), chromedp.StartTimeout(patience))
	if options.Profile != "" {
		flags = append(flags, chromedp.UserDataDir(options.Profile))
	}
	if options.Extension != "" {
		flags = append(flags, chromedp.Flag("load-extension", options.Extension))
	}
	if options.Keep {
		flags = append(flags, remote.WebSocket, chromedp.KeepOpen)
	}
	allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(ctx), flags...)
	b, err := connect(ctx, allocator, release)
	if err != nil && ctx.Err() == nil {
		return nil, fault.New(chrome.NoBrowser,
			"the browser did not start (%v); check that no other has its profile open and, for --headed, that there is a display, or set %s to another",
			err, chrome.Variable)
	}
	return b, err
}

// Attach connects to a running browser by its http:// or ws:// DevTools address.
func Attach(ctx context.Context, endpoint string) (*Browser, error) {
	if !strings.Contains(endpoint, "://") {
		endpoint = "http://" + endpoint
	}
	allocator, release := remote.NewAllocator(context.WithoutCancel(ctx), endpoint)
	b, err := connect(ctx, allocator, release)
	if err != nil && ctx.Err() == nil {
		return nil, fault.New(NoConnection, "no browser answers at that address (%v); start one with --remote-debugging-port, and pass its address to --cdp", err)
	}
	return b, err
}

func connect(ctx, allocator context.Context, release func()) (*Browser, error) {
	root, cancel := chromedp.NewContext(allocator, chromedp.WithErrorf(discard), chromedp.WithLogf(discard))
	b := &Browser{ctx: root, close: func() { release(); cancel() }}
	err := establish(ctx, release, func() error {
		_, err := chromedp.Targets(root)
		return err
	})
	if err != nil {
		// Nobody knows the address of a kept browser yet, so nobody else could end it.
		if b.Endpoint() != "" {
			err = errors.Join(err, b.Process().Kill())
		}
		b.close()
		return nil, err
	}
	return b, nil
}

func discard(string, ...any) {}

// establish runs a first call, to whose context chromedp ties the life of what it sets up, and
// aborts it if ctx ends or patience runs out.
func establish(ctx context.Context, abort func(), first func() error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stop := context.AfterFunc(ctx, abort)
	if err := first(); stop() {
		return err
	}
	return ctx.Err()
}

// Close disconnects. It ends a browser that Launch started, unless that one is kept.
func (b *Browser) Close() { b.close() }

// Alive reports whether the connection still stands.
func (b *Browser) Alive() bool { return b.ctx.Err() == nil }

// Endpoint returns the address of a kept browser.
func (b *Browser) Endpoint() string {
	address, _ := chromedp.KeptOpen(b.ctx)
	return address
}

// Process returns the process of a browser that Launch started.
func (b *Browser) Process() *os.Process { return b.session().Process() }

func (b *Browser) session() *chromedp.Browser { return chromedp.FromContext(b.ctx).Browser }

// Targets lists the targets of one type, such as "page" or "service_worker".
func (b *Browser) Targets(ctx context.Context, kind string) ([]*target.Info, error) {
	var all target.GetTargetsResult
	err := b.session().Call(ctx, target.GetTargets.Method, nil, &all)
	return slices.DeleteFunc(all.TargetInfos, func(info *target.Info) bool {
		return info.Type != kind || strings.HasPrefix(info.URL, "devtools:")
	}), err
}

// CloseTab closes a tab, if it is still there, without waiting for its page.
func (b *Browser) CloseTab(ctx context.Context, id target.ID) {
	_ = b.session().Call(ctx, target.CloseTarget.Method, target.CloseTargetParams{TargetID: id}, nil)
}

// Quit ends the kept browser at this Endpoint, and returns when it has hung up.
func Quit(ctx context.Context, endpoint string) error {
	conn, err := remote.DialContext(ctx, endpoint)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := conn.Write(ctx, &cdproto.Message{ID: 1, Method: browser.CommandClose}); err != nil {
		return err
	}
	for {
		if conn.Read(ctx, &cdproto.Message{}) != nil {
			return ctx.Err()
		}
	}
}
