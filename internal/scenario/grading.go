package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var defaultWeights = Weights{Board: 0.7, Stats: 0.3}

// For returns the weights that hold for a case. They add up to 1, and are 0 for
// a part that the case does not ask for. Where that leaves none of the file's
// own, the defaults hold.
func (g Grading) For(c *Case) Weights {
	for _, given := range []*Weights{g.Weights, &defaultWeights} {
		if given == nil {
			continue
		}
		w := *given
		if !c.printsBoards() {
			w.Board = 0
		}
		if len(c.Output.Stats) == 0 {
			w.Stats = 0
		}
		if !g.hasExtras() {
			w.Extras = 0
		}
		if sum := w.sum(); sum > 0 {
			return Weights{Board: w.Board / sum, Stats: w.Stats / sum, Layout: w.Layout / sum, Extras: w.Extras / sum}
		}
	}
	return Weights{Stats: 1}
}

// OutputDeliverable is the entry of Grading.Deliverables for a file with the program's output, under any name.
const OutputDeliverable = "output"

func (g Grading) hasExtras() bool { return len(g.Mentions) > 0 || g.Signed || len(g.Deliverables) > 0 }

func (w Weights) sum() float64 { return w.Board + w.Stats + w.Layout + w.Extras }

func (l *loader) grading(v *value) Grading {
	g := Grading{Weights: l.weights(v.get("weights")), Signed: v.get("signed").flag()}
	for _, item := range v.get("mentions").list() {
		g.Mentions = append(g.Mentions, as(item, readRegexp, nil))
	}
	for _, item := range v.get("deliverables").list() {
		g.Deliverables = append(g.Deliverables, as(item, readGlob, ""))
	}
	for _, f := range v.get("deductions").entries() {
		if g.Deductions == nil {
			g.Deductions, g.DeductionAt = map[result.MistakeID]float64{}, map[result.MistakeID]Position{}
		}
		id := result.MistakeID(f.name)
		g.Deductions[id], g.DeductionAt[id] = as(f.value, readShare, 0), f.at.position()
	}
	return g
}

// weights never lets the boards go unmarked by omission: that takes "board: 0".
func (l *loader) weights(v *value) *Weights {
	if len(v.entries()) == 0 {
		return nil
	}
	var w Weights
	if v.get("board") == nil {
		w = defaultWeights
	}
	w = Weights{
		Board: as(v.get("board"), readWeight, w.Board), Stats: as(v.get("stats"), readWeight, w.Stats),
		Layout: as(v.get("layout"), readWeight, 0), Extras: as(v.get("extras"), readWeight, 0),
	}
	if v.get("board") == nil {
		l.note("%s: weights does not name board, so board is %g and stats %g before scaling", v.at.position(), w.Board, w.Stats)
	}
	if w.sum() == 0 && v.sound() {
		l.fail(v.at, "the weights are all 0, so nothing could earn marks; give board a weight such as 1")
	}
	return &w
}

func readGlob(text string) (string, error) {
	glob, err := readFilled(text)
	if err != nil || len(glob) > 200 || strings.Count(glob, "{") > 4 || !doublestar.ValidatePattern(glob) {
		return "", notA(text, `a glob such as "*.{cpp,cc}", within the limit of 200 bytes and 4 pairs of braces`)
	}
	return glob, nil
}

var mistakeDetail = lazy.Regexp(`^[a-z0-9][a-z0-9./+-]*$`)

// spellMistake checks the form of a key of deductions: a kind, or "kind/...".
func spellMistake(text string) (string, error) {
	kind, detail, specific := strings.Cut(text, "/")
	kind, detail = strings.Replace(fold(kind), "neighbor", "neighbour", 1), fold(detail)
	switch {
	case !slices.Contains(result.MistakeKinds(), result.MistakeKind(kind)):
		return "", fmt.Errorf("%s does not start with a kind of mistake; %s", message.Quote(text), message.Hint(kind, result.MistakeKinds()))
	case !specific:
		return kind, nil
	case !mistakeDetail().MatchString(detail):
		return "", notA(text, "a kind such as update, or an id such as update/in-place")
	}
	return kind + "/" + detail, nil
}

func mistakePattern() string {
	var kinds []string
	for _, kind := range result.MistakeKinds() {
		kinds = append(kinds, string(kind))
	}
	return "^(" + strings.Join(kinds, "|") + ")(/.+)?$"
}
