package report

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv/browser"
)

// tab shows the reports' pages.
type tab struct{ browser.Tab }

func newTab(ctx context.Context, t *testing.T) tab { return tab{browser.Tab{T: t, Ctx: ctx}} }

func (b tab) open(page string) {
	b.T.Helper()
	path := "/" + strings.TrimPrefix(filepath.ToSlash(saved(b.T, "page.html", page)), "/")
	b.Do(chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
}

// shows waits for the texts of the visible elements that a selector finds.
func (b tab) shows(selector, want string) {
	b.T.Helper()
	b.Holds("[...document.querySelectorAll(`"+selector+"`)]"+
		".filter(e => e.checkVisibility()).map(e => e.textContent).join('|')", want)
}

func TestInABrowser(t *testing.T) {
	ctx := browser.Start(t)
	const students = "#class tbody button"

	t.Run("filter and sort", func(t *testing.T) {
		b := newTab(ctx, t)
		b.open(textOf(t, "html", graded()))
		b.shows(".tiles dd", "5|1|57%|65%|1")
		b.shows(".spread b", "1||||||1|1|||1")
		b.Press("/CRASH")
		b.shows(students, "crashes")
		b.Click("#clear")
		b.Click(`[data-value="update/in-place"]`)
		b.shows(students, "inplace")
		b.Click(`[data-filter=band][data-value="10"]`)
		b.shows("#nobody", "Nobody matches.")
		b.Click("#clear")
		b.Press("\t" + kb.ArrowDown)
		b.shows(students, "right")
		b.Click("#clear")
		b.Click("thead .figure button")
		b.shows(students, "unlucky|山田太郎|crashes|inplace|right")
		b.Press(kb.Enter)
		b.shows(students, "right|inplace|crashes|山田太郎|unlucky")
	})

	t.Run("keep the place", func(t *testing.T) { testPlace(ctx, t) })
	t.Run("print a student", func(t *testing.T) { testPrinting(ctx, t) })

	t.Run("held marks", func(t *testing.T) {
		b := newTab(ctx, t)
		b.open(textOf(t, "html", withHolds(graded())))
		b.shows("main > :first-child h3 code", "asks-question|missing-library")
		b.shows("#held b", "right (101)|crashes (105)|crashes (105)")
		b.shows(".tiles dd", "5|0|35%|35%|2|1")
		b.shows(".spread b", "1|||||||1|||")
		b.Press("/missing library")
		b.shows(students, "crashes")
		b.Click("#clear")
		b.Press("\t\t" + kb.ArrowDown)
		b.shows(students, "right|crashes")
		b.Press(kb.End)
		b.shows(students, "crashes")
		b.Click("#held button")
		b.shows("dialog .hold .said", sawQuestion)
		b.Press("j")
		b.shows("dialog .hold .said", sawQuestion+"|"+sawLibrary)
		b.shows("#place", "2 of 2")
		b.Press(kb.Escape)
		// Closing scrolls to the student's row, which must not happen in the middle of the click.
		b.Holds("document.activeElement.closest('#class tbody') !== null", "true")
		b.Click("#clear")
		b.shows("#shown", "5 students")
	})

	t.Run("open a student and move the slider, by keyboard", func(t *testing.T) {
		b := newTab(ctx, t)
		b.open(textOf(t, "html", classOf(1000)))
		b.Press("/student099" + kb.ArrowDown + kb.ArrowDown + kb.Enter)
		b.shows("#student-name", "student0991 10991 late")
		b.shows("dialog .example figcaption", "Start|Expected|Your program")
		b.shows("dialog output", "Generation 1")
		b.shows("dialog .viewer [data-kind]", "3 alive, should be dead (first at row 2, column 4)|2 dead, "+
			"should be alive (first at row 3, column 3)")
		b.Holds(`document.querySelector("dialog .viewer figure .cross").getAttribute("d").match(/M/g).length`, "3")
		b.Press("\t\t" + kb.ArrowRight)
		b.shows("dialog output", "Generation 2")
		b.shows("dialog .viewer [data-kind] b", "2|1")
		b.Press(kb.Home)
		b.shows("dialog .absent span", "No board for this generation")
		b.Press("j")
		b.shows("dialog pre", "life.cpp:1:10: error: <iostrem> not found")
		b.Press(kb.Escape)
		b.Holds("document.activeElement.textContent", "student0992")
	})

	t.Run("a plain check", func(t *testing.T) {
		b, r := newTab(ctx, t), sample()
		r.Submissions = nil
		b.open(textOf(t, "html", r))
		b.shows("[data-kind]", "1 dead, should be alive (row 2, column 4)")
		b.Do(chromedp.Focus(chromedp.CSS("[type=range]")))
		b.Press(kb.ArrowLeft)
		b.shows("output", "Generation 0")
		b.Click("summary.case")
		b.shows("output", "Generation 2|Generation 0")
	})

	t.Run("a large board with more states", func(t *testing.T) {
		b, r := newTab(ctx, t), only(inPlace)
		r.Scenarios[0].Cases[0].Boards[1].RLE = "x = 200, y = 100\n89$149.AB!"
		r.Submissions[0].Cases[0].Boards[0].RLE = "x = 200, y = 100\n89$149.AC!"
		b.open(feedback(t, r)["inplace_102.html"])
		b.shows(".viewer [data-kind]", "1 in the wrong state (row 90, column 151)")
		b.shows(".viewer .state", "2|3")
		b.Click("[type=checkbox]")
		b.Holds(`document.querySelector(".viewer .ground").getAttribute("width")`, "200")
	})

	t.Run("named states", func(t *testing.T) {
		b, r := newTab(ctx, t), only(inPlace)
		key := &r.Scenarios[0].Cases[0]
		key.States = []result.State{{Name: "empty", Glyph: " "}, {Name: "head", Glyph: "<"}, {Name: "tail", Glyph: "é"}}
		key.Boards[1].RLE, r.Submissions[0].Cases[0].Boards[0].RLE = "x = 3, y = 2\n.AB!", "x = 3, y = 2\n.AA!"
		b.open(feedback(t, r)["inplace_102.html"])
		b.shows(".viewer [data-kind]", "1 head, should be tail (row 1, column 3)")
		b.shows(".viewer figure .glyph", "<|é|<|<")
		b.shows(".viewer [data-state]", "empty|<head|étail")
	})

	t.Run("a triangle", func(t *testing.T) {
		b, r := newTab(ctx, t), only(inPlace)
		row := func(generation int64, cells string) result.Board {
			return result.Board{Generation: generation, RLE: "x = 5, y = 1\n" + cells + "!"}
		}
		key := &r.Scenarios[0].Cases[0]
		key.Elementary, key.Boards = true, []result.Board{row(0, "2bo"), row(1, "b3o"), row(2, "2o2bo")}
		r.Submissions[0].Cases[0].Boards = []result.Board{row(1, "b3o"), row(2, "2o")}
		b.open(feedback(t, r)["inplace_102.html"])
		b.shows(".viewer output", "Generations 0 to 2")
		b.shows(".viewer [data-kind]", "1 dead, should be alive (generation 2, column 5)")
	})

	t.Run("text stays text", func(t *testing.T) {
		b, page := newTab(ctx, t), textOf(t, "html", poisoned())
		lacks(t, page, "<img", "<script>document", "\x1b", "\x00", "\u202e")
		b.open(page)
		b.Click(`[data-student="1"] button`)
		b.Holds(`document.querySelector("dialog .said").textContent.includes("<img src=x")`, "true")
		b.Holds("[document.images.length, document.scripts.length, performance.getEntriesByType('resource').length]",
			"0,2,0")
	})
}
