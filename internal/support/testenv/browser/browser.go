// Package browser drives a tab of Chromium in tests, as a user would drive it.
package browser

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// Start opens a browser, which ends with the test, and returns the context of its first tab.
func Start(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Tool(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	Tab{t, ctx}.Do()
	return ctx
}

// Tab fails its test when a step fails.
type Tab struct {
	T   *testing.T
	Ctx context.Context
}

// Do takes the steps in order.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.T.Helper()
	if err := chromedp.Do(b.Ctx, steps...); err != nil {
		b.T.Fatal(err)
	}
}

// Press types keys, wherever the focus is. As on a keyboard, a key's text comes with its going
// down, so that a page which takes the key for a command does not get the text too.
func (b Tab) Press(keys string) {
	b.T.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(b.Ctx, input.DispatchKeyEvent, *event); err != nil {
				b.T.Fatal(err)
			}
		}
	}
}

// Click waits for an element, and clicks it.
func (b Tab) Click(selector string) { b.T.Helper(); b.Do(chromedp.Click(chromedp.CSS(selector))) }

// Holds waits until a JavaScript expression, as text, is want.
func (b Tab) Holds(expression, want string) {
	b.T.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.Ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			b.T.Fatalf("%s is %q (%v), want %q", expression, got, err, want)
		}
	}
}
