package report

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// browser is a tab of Chromium, driven as a user would drive it.
type browser struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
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
	browser{t, ctx}.do()
	return ctx
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) open(page string) {
	b.Helper()
	path := "/" + strings.TrimPrefix(filepath.ToSlash(saved(b, "page.html", page)), "/")
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
}

func (b browser) press(keys string) { b.Helper(); b.do(chromedp.KeyEvent(keys)) }

func (b browser) click(selector string) { b.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// holds waits until a JavaScript expression, as text, is want.
func (b browser) holds(expression, want string) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s is %q (%v), want %q", expression, got, err, want)
		}
	}
}

// shows waits for the texts of the visible elements that a selector finds.
func (b browser) shows(selector, want string) {
	b.Helper()
	b.holds("[...document.querySelectorAll(`"+selector+"`)]"+
		".filter(e => e.checkVisibility()).map(e => e.textContent).join('|')", want)
}

func TestInABrowser(t *testing.T) {
	ctx := startBrowser(t)
	const students = "#class tbody button"

	t.Run("filter and sort", func(t *testing.T) {
		b := browser{t, ctx}
		b.open(textOf(t, "html", graded()))
		b.shows(".tiles dd", "5|1|57%|65%|1")
		b.shows(".spread b", "1||||||1|1|||1")
		b.press("/CRASH")
		b.shows(students, "crashes")
		b.click("#clear")
		b.click(`[data-value="update/in-place"]`)
		b.shows(students, "inplace")
		b.click(`[data-filter=band][data-value="10"]`)
		b.shows("#nobody", "Nobody matches.")
		b.click("#clear")
		b.press("\t" + kb.ArrowDown)
		b.shows(students, "right")
		b.click("#clear")
		b.click("thead .figure button")
		b.shows(students, "unlucky|山田太郎|crashes|inplace|right")
		b.press(kb.Enter)
		b.shows(students, "right|inplace|crashes|山田太郎|unlucky")
	})

	t.Run("keep the place", func(t *testing.T) { testPlace(ctx, t) })
	t.Run("print a student", func(t *testing.T) { testPrinting(ctx, t) })

	t.Run("held marks", func(t *testing.T) {
		b := browser{t, ctx}
		b.open(textOf(t, "html", withHolds(graded())))
		b.shows("main > :first-child h3 code", "asks-question|missing-library")
		b.shows("#held b", "right (101)|crashes (105)|crashes (105)")
		b.shows(".tiles dd", "5|0|35%|35%|2|1")
		b.shows(".spread b", "1|||||||1|||")
		b.press("/missing library")
		b.shows(students, "crashes")
		b.click("#clear")
		b.press("\t\t" + kb.ArrowDown)
		b.shows(students, "right|crashes")
		b.press(kb.End)
		b.shows(students, "crashes")
		b.click("#held button")
		b.shows("dialog .hold .said", sawQuestion)
		b.press("j")
		b.shows("dialog .hold .said", sawQuestion+"|"+sawLibrary)
		b.shows("#place", "2 of 2")
		b.press(kb.Escape)
		b.click("#clear")
		b.shows("#shown", "5 students")
	})

	t.Run("open a student and move the slider, by keyboard", func(t *testing.T) {
		b := browser{t, ctx}
		b.open(textOf(t, "html", classOf(1000)))
		b.press("/student099" + kb.ArrowDown + kb.ArrowDown + kb.Enter)
		b.shows("#student-name", "student0991 10991 late")
		b.shows("dialog .example figcaption", "Start|Expected|Your program")
		b.shows("dialog output", "Generation 1")
		b.shows("dialog .viewer [data-kind]", "3 alive, should be dead (first at row 2, column 4)|2 dead, "+
			"should be alive (first at row 3, column 3)")
		b.holds(`document.querySelector("dialog .viewer figure .cross").getAttribute("d").match(/M/g).length`, "3")
		b.press("\t\t" + kb.ArrowRight)
		b.shows("dialog output", "Generation 2")
		b.shows("dialog .viewer [data-kind] b", "2|1")
		b.press(kb.Home)
		b.shows("dialog .absent span", "No board for this generation")
		b.press("j")
		b.shows("dialog pre", "life.cpp:1:10: error: <iostrem> not found")
		b.press(kb.Escape)
		b.holds("document.activeElement.textContent", "student0992")
	})

	t.Run("a plain check", func(t *testing.T) {
		b, r := browser{t, ctx}, sample()
		r.Submissions = nil
		b.open(textOf(t, "html", r))
		b.shows("[data-kind]", "1 dead, should be alive (row 2, column 4)")
		b.do(chromedp.Focus(chromedp.CSS("[type=range]")))
		b.press(kb.ArrowLeft)
		b.shows("output", "Generation 0")
		b.click("summary.case")
		b.shows("output", "Generation 2|Generation 0")
	})

	t.Run("a large board with more states", func(t *testing.T) {
		b, r := browser{t, ctx}, only(inPlace)
		r.Scenarios[0].Cases[0].Boards[1].RLE = "x = 200, y = 100\n89$149.AB!"
		r.Submissions[0].Cases[0].Boards[0].RLE = "x = 200, y = 100\n89$149.AC!"
		b.open(feedback(t, r)["inplace_102.html"])
		b.shows(".viewer [data-kind]", "1 in the wrong state (row 90, column 151)")
		b.shows(".viewer .state", "2|3")
		b.click("[type=checkbox]")
		b.holds(`document.querySelector(".viewer .ground").getAttribute("width")`, "200")
	})

	t.Run("text stays text", func(t *testing.T) {
		b, page := browser{t, ctx}, textOf(t, "html", poisoned())
		lacks(t, page, "<img", "<script>document", "\x1b", "\x00", "\u202e")
		b.open(page)
		b.click(`[data-student="1"] button`)
		b.holds(`document.querySelector("dialog .said").textContent.includes("<img src=x")`, "true")
		b.holds("[document.images.length, document.scripts.length, performance.getEntriesByType('resource').length]",
			"0,2,0")
	})
}
