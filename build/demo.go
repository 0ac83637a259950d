package main

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"

	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/chrome"
)

//go:embed demo.html
var demoPage []byte

func serveDemo() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(demoPage) }))
}

func demo() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server := serveDemo()
	defer server.Close()
	tab, _, err := chrome.WithExtension(ctx, chromeDir, false)
	if err != nil {
		return fmt.Errorf("%w\nWithout a display, load %s by hand: chrome://extensions, Developer mode, Load unpacked", err, chromeDir)
	}
	defer chromedp.FromContext(tab).Allocator.Wait()
	defer stop()
	if err := chromedp.Do(tab, chromedp.Navigate(server.URL)); err != nil {
		return err
	}
	fmt.Println("Holdfast is running on", server.URL, "- press Alt+Shift+S there to pick. Close the browser or press Ctrl+C to stop.")
	if err := chromedp.WaitClosed(tab); ctx.Err() == nil {
		return err
	}
	return nil
}
