package main

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/chrome"
)

func pictures() error {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	tab, origin, err := chrome.WithExtension(ctx, chromeDir, true, chromedp.Flag("hide-scrollbars", true))
	if err != nil {
		return err
	}
	return errors.Join(drawIcons(tab), drawPicker(tab, origin), chromedp.Cancel(tab))
}

func await[T any](tab context.Context, script string, args ...any) (T, error) {
	return chromedp.Run(tab, chromedp.Evaluate[T](fmt.Sprintf(script, args...), chromedp.EvalAwaitPromise))
}

func drawIcons(tab context.Context) error {
	svg, err := os.ReadFile("build/icon.svg")
	if err != nil {
		return err
	}
	for _, size := range []int{16, 32, 48, 128} {
		encoded, err := await[string](tab, `(async size => {
			const image = Object.assign(new Image(), {src: 'data:image/svg+xml;base64,%s'});
			await image.decode();
			const canvas = Object.assign(document.createElement('canvas'), {width: size, height: size});
			canvas.getContext('2d').drawImage(image, 0, 0, size, size);
			return canvas.toDataURL().split(',')[1];
		})(%d)`, base64.StdEncoding.EncodeToString(svg), size)
		if err != nil {
			return err
		}
		png, err := base64.StdEncoding.DecodeString(encoded)
		if err := errors.Join(err, os.WriteFile(fmt.Sprintf("extension/icons/%d.png", size), png, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// drawPicker photographs the demo page while the pointer is on one of its buttons.
func drawPicker(control context.Context, origin string) error {
	server := serveDemo()
	defer server.Close()
	page, closePage := chromedp.NewContext(control)
	defer closePage()
	err := errors.Join(
		chromedp.Do(control, chromedp.Navigate(origin+"/manifest.json")),
		chromedp.Do(page, chromedp.EmulateViewport(960, 560, chromedp.EmulateScale(1.5)), chromedp.Navigate(server.URL)),
	)
	if err != nil {
		return err
	}
	tabID, err := await[int](control, `chrome.runtime.sendMessage({type: 'bg:startPickerSessionForTab', payload: {urlContains: %q, mode: 'single'}})
		.then(reply => JSON.parse(reply).result.tabId)`, server.URL)
	if err != nil {
		return err
	}
	at, err := await[[2]float64](page, `(r => [r.x + 9, r.y + 9])(document.querySelectorAll('article button')[1].getBoundingClientRect())`)
	if err := errors.Join(err, chromedp.Do(page, chromedp.MouseEvent("mouseMoved", at[0], at[1]))); err != nil {
		return err
	}
	_, err = await[chromedp.Void](control, `chrome.scripting.executeScript({target: {tabId: %d}, func: async () => {
		while (!chrome.dom.openOrClosedShadowRoot(document.documentElement.lastChild).querySelector('.label')) await new Promise(requestAnimationFrame);
	}})`, tabID)
	if err != nil {
		return err
	}
	png, err := chromedp.Run(page, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	return os.WriteFile("docs/picker.png", png, 0o644)
}
