package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// edit puts other text in the place of one term.
type edit struct {
	term
	unit *source.Unit
	// index is the term's place in its line.
	index int
	to    string
	// clues are those that hold whatever the program does wrong.
	clues clues
}

// applied returns the student's files with the edits made.
func applied(p *source.Project, edits ...*edit) (fileset.Set, error) {
	texts := map[*source.Unit]string{}
	for _, e := range slices.SortedFunc(slices.Values(edits), func(a, b *edit) int { return b.start - a.start }) {
		text := cmp.Or(texts[e.unit], e.unit.Text)
		texts[e.unit] = text[:e.start] + e.to + text[e.end:]
	}
	edited := *p
	for u, text := range texts {
		var err error
		if edited.Submission.Files, err = edited.Edited(u, text); err != nil {
			return nil, err
		}
	}
	return edited.Submission.Files, nil
}

// shown gives the edit with enough of the terms beside it to find it by, as in "n >= 3" and "n == 3".
func (e *edit) shown() *result.Edit {
	text, terms := e.unit.Text, e.line.terms
	whole := text[terms[0].start:terms[len(terms)-1].end]
	start, end := e.start, e.end
	for reach := 1; reach <= len(terms); reach++ {
		if before := e.line.at(e.index - reach); before != "" && before != `"` {
			start = terms[e.index-reach].start
		}
		if after := e.line.at(e.index + reach); after != "" && after != `"` {
			end = terms[e.index+reach].end
		}
		if strings.Index(whole, text[start:end]) == strings.LastIndex(whole, text[start:end]) {
			break
		}
	}
	return &result.Edit{From: text[start:end], To: text[start:e.start] + e.to + text[e.end:end]}
}

// swaps has the groups of operators and words of which any may have been meant by another.
var swaps = []struct {
	clue   clue
	groups string
}{
	{movesBoundary, "< <=, > >=, .. ..="},
	{changesComparison, "< <= > >= == !="},
	{changesLogic, "&& ||, and or, true false, True False"},
	{changesSign, "+ -, += -="},
	{changesOther, "++ --, break continue, min max"},
}

// maxTerms is more than any program that is written by hand has. The rest are not edited.
const maxTerms = 5_000

// maxLineTerms leaves out a line of data, or of generated code.
const maxLineTerms = 200

// editsOf lists the small edits of the units.
func editsOf(units []*source.Unit, n numbers) []*edit {
	var edits []*edit
	var all []*line
	room := maxTerms
	for _, u := range units {
		lines := slices.DeleteFunc(linesOf(u), func(l *line) bool {
			room -= len(l.terms)
			return room < 0 || len(l.terms) > maxLineTerms
		})
		variables := variablesOf(lines)
		for _, l := range lines {
			for i, t := range l.terms {
				for _, e := range slices.Concat(operatorEdits(l, i), numberEdits(l, i, n), variables.edits(l, i)) {
					e.term, e.unit, e.index = t, u, i
					edits = append(edits, e)
				}
			}
		}
		all = append(all, lines...)
	}
	weighUsualCode(edits, all, n)
	return edits
}

func newEdit(to string, changes clue) *edit {
	e := &edit{to: to}
	e.clues.set(changes, true)
	return e
}

// namesType matches a line whose angle brackets compare nothing: "vector<int> row".
var namesType = lazy.Regexp(`(?:vector|vec|list|set|map|pair|array|option|result|cast|template|::) <`)

func operatorEdits(l *line, i int) (edits []*edit) {
	text := l.at(i)
	if (text == "<" || text == ">") && namesType().MatchString(l.words) && !controls().MatchString(l.words) {
		return nil
	}
	if text == "=" && l.at(i+1) == "+" {
		return []*edit{newEdit("+=", changesSign)}
	}
	// JavaScript's "===" can be a slip for an order, as "==" can.
	loose := cmp.Or(map[string]string{"===": "==", "!==": "!="}[text], text)
	for _, swap := range swaps {
		for group := range strings.SplitSeq(swap.groups, ", ") {
			others := strings.Fields(group)
			if !slices.Contains(others, loose) {
				continue
			}
			for _, to := range others {
				if to != loose && !slices.ContainsFunc(edits, func(e *edit) bool { return e.to == to }) {
					edits = append(edits, newEdit(to, swap.clue))
				}
			}
		}
	}
	return edits
}

func numberEdits(l *line, i int, n numbers) (edits []*edit) {
	value, isNumber := numberIn(l.at(i))
	if !isNumber {
		return nil
	}
	isSigned := l.at(i-1) == "+" || l.at(i-1) == "-"
	add := func(to int, changes clue) {
		if to < 0 && isSigned {
			return
		}
		e := newEdit(strconv.Itoa(to), changes)
		// Nobody means to write "c - 0".
		e.clues.set(addsZero, value == 0 && (isSigned || l.at(i) == "-0" || l.at(i-1) == "+="))
		e.clues.set(putsGiven, to > largestOffset && slices.Contains(n.all(), to))
		e.clues.set(takesGiven, value > largestOffset && slices.Contains(n.all(), value))
		edits = append(edits, e)
	}
	add(value+1, changesNumber)
	add(value-1, changesNumber)
	if abs(value) == 1 {
		add(-value, changesNumberFar)
	}
	// "range(10)", where five generations are asked for.
	if value > 1 && value <= 2*n.generations && abs(value-n.generations) > 1 {
		add(n.generations, changesNumberFar)
	}
	return edits
}

func abs(n int) int { return max(n, -n) }
