package report

import (
	"context"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// printed returns the text of each sheet of paper.
func (b tab) printed() []string {
	b.T.Helper()
	pdf := must(chromedp.Run(b.Ctx, chromedp.PrintToPDF()))
	file := saved(b.T, "page.pdf", string(pdf))
	read := exec.CommandContext(b.Ctx, testenv.Tool(b.T, "pdftotext"), "-layout", file, "-")
	return strings.Split(strings.TrimSuffix(string(must(read.Output())), "\f"), "\f")
}

func testPlace(ctx context.Context, t *testing.T) {
	b := newTab(ctx, t)
	const students = "#class tbody button"
	b.open(textOf(t, "html", classOf(10)))
	b.shows(".kinds button", "generations 2|update 2")
	b.Click(`[data-filter=kinds][data-value=update]`)
	b.Click("thead button")
	b.Press(kb.Enter)
	b.Click("#search")
	b.Press("second array")
	b.shows(students, "student0006|student0001")
	b.Press(kb.ArrowDown + kb.Enter + "j")
	b.shows("#place", "2 of 2")
	b.Do(chromedp.Reload())
	b.shows("#student-name", "student0001 10001 late")
	b.Holds("history.back()", "undefined")
	b.shows("#student-name", "")
	b.shows(students, "student0006|student0001")
	b.shows("[aria-pressed=true]", "update 2")
	b.Holds("search.value", "second array")
	b.Click("#clear")
	b.Press("renamed")
	b.shows("#shown", "2 of 10 students")
}

func testPrinting(ctx context.Context, t *testing.T) {
	b, r := newTab(ctx, t), classOf(200)
	s := &r.Submissions[inPlace]
	s.Notes = []string{"the last note"}
	s.Cases[0].Stderr = strings.Repeat("long", 100)
	s.Cases[0].Score = new(1.2)
	s.Cases[0].Parts = []result.Part{
		{Name: result.PartBoard, MaxScore: 2.8}, {Name: result.PartStats, Score: 1.2, MaxScore: 1.2},
	}
	s.Cases[1].Messages = []string{"Told in a closed case."}
	b.open(textOf(t, "html", r))
	b.Click(`[data-student="1"] button`)
	sheets := b.printed()
	paper := strings.Join(sheets, "")
	if len(sheets) < 2 || len(sheets) > 3 {
		t.Errorf("the student takes %d sheets, want 2 or 3", len(sheets))
	}
	for _, once := range []string{"student0", "boards 0 of 2.8", "Told in a closed case.", "the last note"} {
		if n := strings.Count(paper, once); n != 1 {
			t.Errorf("%q is printed %d times in:\n%s", once, n, paper)
		}
	}

	b.Do(chromedp.EmulateViewport(360, 1700))
	defer b.Do(chromedp.ResetViewport())
	b.Holds(`[dialog, ...dialog.querySelectorAll(".message")].some(e => e.scrollWidth > e.clientWidth)`, "false")
}
