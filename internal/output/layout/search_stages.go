package layout

import (
	"slices"
)

// stage is a family of layouts. They are tried in turn until one is right for
// every sample, so that ordinary output costs least.
type stage struct {
	view    view
	trimmed bool
	// extra is the number of rows and columns of padding.
	extra int
	// varied looks for several glyphs of one state, as when new cells have their own: ".oO.".
	varied bool
	// remarks lets words follow a row on its line.
	remarks bool
}

// isLastResort reports whether the stage is only for texts that no other explains.
func (st stage) isLastResort() bool {
	isRareShape := st.view.shape == itemsApart || st.view.shape == panelsApart
	isLoose := st.varied || st.remarks
	return st.extra > 0 || isLoose || isRareShape
}

var stages = []stage{
	{},
	{trimmed: true},
	{view: view{tight: true}},
	{view: view{coloured: true}},
	{view: view{coloured: true}, trimmed: true},
	{view: view{coloured: true, tight: true}},
	{view: view{shape: listsApart}},
	{view: view{shape: listsApart, tight: true}},
	{view: view{shape: halvesApart}},
	{view: view{shape: twinsTogether}},
	{view: view{shape: triangleBare}, trimmed: true},

	// The last resorts.
	{varied: true},
	{extra: 2},
	{extra: 1},
	{remarks: true},
	{view: view{shape: itemsApart}},
	{view: view{shape: panelsApart}},
	{view: view{tight: true}, extra: 2},
	{view: view{tight: true}, extra: 1},
	{view: view{coloured: true}, extra: 2},
	{view: view{shape: listsApart, tight: true}, extra: 2},
	{trimmed: true, extra: 2},
}

// paddings returns the ways in which the stage's extra rows and columns can lie around a board.
func (st stage) paddings() []padding {
	switch st.extra {
	case 1:
		return []padding{{before: 1}, {after: 1}}
	case 2:
		return []padding{{before: 1, after: 1}}
	}
	return []padding{{}}
}

const (
	// stageBudget bounds the bytes that one stage reads in all, once it has tried its
	// minGuesses best guesses.
	stageBudget = 16 << 20
	minGuesses  = 4
	// lineCost is what the shortest line counts as, since a row is about that large.
	lineCost = 96
	// longShot is how many times fewer votes than the best a guess may have.
	longShot = 64
)

// candidates returns the stage's ways to find rows in the samples. Given a known layout, it keeps
// that one's tokens.
func (st stage) candidates(samples []Sample, known *choice) []*candidate {
	if !st.suits(samples) {
		return nil
	}
	lines, form, cost := st.survey(samples)
	var sets []*tokens
	switch {
	case known != nil:
		sets = []*tokens{known.tokens}
	case st.varied && form.States <= 2:
		sets = discoverVaried(lines)
	default:
		sets = discover(lines, form, st.trimmed)
	}
	guesses := st.guesses(sets, lines, form)
	affordable := max(minGuesses, stageBudget/(cost+1))

	var candidates []*candidate
	for _, g := range guesses[:min(len(guesses), affordable)] {
		if g.votes*longShot < guesses[0].votes {
			break
		}
		for _, p := range st.paddings() {
			if c := newCandidate(finder{st.view, g.rowReader, p, st.remarks}, samples); c != nil {
				candidates = append(candidates, c)
			}
		}
	}
	return candidates
}

// survey returns the lines to guess from, the form with most states, and the cost of reading every sample once.
func (st stage) survey(samples []Sample) (lines []sampleLine, form Form, cost int) {
	for _, s := range sizesOf(samples) {
		var pages []page
		for _, sample := range samples {
			if sample.Form.size() != s {
				continue
			}
			pages = append(pages, sample.Text.page(st.view))
			for _, line := range pages[len(pages)-1].lines {
				cost += max(len(line), lineCost)
			}
			if sample.Form.States >= form.States {
				form = sample.Form
			}
		}
		lines = append(lines, sampleLines(pages, st.paddings()[0].around(s))...)
	}
	return lines, form, cost
}

// guesses returns the margins that each set of tokens may have, those with most votes first.
func (st stage) guesses(sets []*tokens, lines []sampleLine, form Form) []guess {
	var guesses []guess
	for _, t := range sets {
		if meaning, _ := t.firstMeaning(form); t.allows(meaning) {
			guesses = append(guesses, guessMargins(t, lines, st.trimmed)...)
		}
	}
	// Empty lines pass for the padding of bare rows without any help.
	guesses = slices.DeleteFunc(guesses, func(g guess) bool { return st.extra > 0 && g.bare() })
	slices.SortStableFunc(guesses, func(a, b guess) int { return b.votes - a.votes })
	return guesses
}
