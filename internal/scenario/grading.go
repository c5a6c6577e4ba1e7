package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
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

func (l *loader) grading(v *yamlform.Value) Grading {
	g := Grading{Rules: l.rules(v), Weights: l.weights(v.Get("weights")), Signed: v.Get("signed").Flag()}
	for _, item := range v.Get("mentions").List() {
		g.Mentions = append(g.Mentions, yamlform.As(item, readRegexp, nil))
	}
	for _, item := range v.Get("deliverables").List() {
		g.Deliverables = append(g.Deliverables, yamlform.As(item, readGlob, ""))
	}
	for _, f := range v.Get("deductions").Entries() {
		if g.Deductions == nil {
			g.Deductions, g.DeductionAt = map[result.MistakeID]float64{}, map[result.MistakeID]Position{}
		}
		id := result.MistakeID(f.Name)
		g.Deductions[id], g.DeductionAt[id] = yamlform.As(f.Value, yamlform.ReadShare, 0), f.At.Position()
	}
	return g
}

// weights never lets the boards go unmarked by omission: that takes "board: 0".
func (l *loader) weights(v *yamlform.Value) *Weights {
	if len(v.Entries()) == 0 {
		return nil
	}
	var w Weights
	if v.Get("board") == nil {
		w = defaultWeights
	}
	w = Weights{
		Board:  yamlform.As(v.Get("board"), yamlform.ReadWeight, w.Board),
		Stats:  yamlform.As(v.Get("stats"), yamlform.ReadWeight, w.Stats),
		Layout: yamlform.As(v.Get("layout"), yamlform.ReadWeight, 0),
		Extras: yamlform.As(v.Get("extras"), yamlform.ReadWeight, 0),
	}
	if v.Get("board") == nil {
		l.note("%s: weights does not name board, so board is %g and stats %g before scaling", v.At.Position(), w.Board,
			w.Stats)
	}
	if w.sum() == 0 && v.Valid() {
		l.Fail(v.At, "the weights are all 0, so nothing could earn marks; give board a weight such as 1")
	}
	return &w
}

func readGlob(text string) (string, error) {
	glob, err := yamlform.ReadFilled(text)
	// Each pair of braces multiplies the work of matching.
	tooComplex := len(glob) > 200 || strings.Count(glob, "{") > 4
	if err != nil || tooComplex || !doublestar.ValidatePattern(glob) {
		return "", yamlform.NotA(text,
			`a glob such as "*.{cpp,cc}", within the limit of 200 bytes and 4 pairs of braces`)
	}
	return glob, nil
}

var mistakeDetail = lazy.Regexp(`^[a-z0-9][a-z0-9./+-]*$`)

// spellMistake checks the form of a key of deductions: a kind, or "kind/...".
func spellMistake(text string) (string, error) {
	kind, detail, specific := strings.Cut(text, "/")
	kind, detail = strings.Replace(yamlform.Fold(kind), "neighbor", "neighbour", 1), yamlform.Fold(detail)
	switch {
	case !slices.Contains(result.MistakeKinds(), result.MistakeKind(kind)):
		return "", fmt.Errorf("%s does not start with a kind of mistake; %s", message.Quote(text),
			message.Hint(kind, result.MistakeKinds()))
	case !specific:
		return kind, nil
	case !mistakeDetail().MatchString(detail):
		return "", yamlform.NotA(text, "a kind such as update, or an id such as update/in-place")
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
