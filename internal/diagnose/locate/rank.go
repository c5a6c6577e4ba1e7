package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// All of this only orders the edits. A wrong guess costs time or a line, and never gives a wrong one.

// numbers are those of the assignment that a right program is likely to have in it.
type numbers struct {
	generations    int
	sizes, indexes []int
}

func numbersOf(c *scenario.Case) numbers {
	grid := c.Automaton.Grid
	n := numbers{generations: int(c.Generations), sizes: []int{grid.Rows, grid.Columns}}
	for _, s := range c.Output.Stats {
		if s.Of.Kind.Indexed() {
			// Programs count from 0 or from 1.
			n.indexes = append(n.indexes, s.Of.Index, s.Of.Index-1)
		}
	}
	return n
}

func (n numbers) of(kind result.MistakeKind) []int {
	return map[result.MistakeKind][]int{
		result.KindGenerations: {n.generations}, result.KindEdges: n.sizes, result.KindStats: n.indexes,
	}[kind]
}

// These match a line's words.
var (
	// "static int step ( int [ ] [ ] board ) {", "def step ( board ) :"
	opensFunction = lazy.Regexp(`^(?:def|fn|func|function) |^\w+ .*\w \(.*\)(?: const| throws .*)?(?: \{)?$|=> \{$`)
	controls      = lazy.Regexp(`\b(?:if|for|while|else|elif|return|switch|catch)\b`)
)

// signs are the words of the code in which one kind of mistake is made.
type signs struct {
	// code matches the line itself, and topic that line, those around it or the head of its function.
	code, topic func() *regexp.Regexp
}

var signsOf = map[result.MistakeKind]signs{
	// "if n == 2 or n == 3"
	result.KindRule: {
		lazy.Regexp(`(?:[=!<>]=|[<>]|case|in [(\[{]) [2-4]\b|\b[2-4] (?:[=!<>]=|[<>])`),
		lazy.Regexp(`(?:[=!<>]=|[<>]) [23]\b|surviv|born|birth|rule`),
	},
	// "for dr in (-1, 0, 1)", "board[r - 1][c + 1]"
	result.KindNeighbours: {
		lazy.Regexp(`-1\b|[-+] [012] [\];:,)]|` +
			`\bd_?(?:[rcxyij]|row|col)\b|\w \+ [a-z]\w* \]|[=!]=+ \w+ (?:&&|\|\||and|or) `),
		lazy.Regexp(`neigh|nb|adjacent|around|offset|-1\b|continue`),
	},
	// "if r >= 0 && r < ROWS"
	result.KindEdges: {
		lazy.Regexp(`[<>]=? .*(?:&&|\|\||\band\b|\bor\b)|\bfor\b|\bif\b.* [<>]|%|\b(?:min|max) \(|return (?:1|true)\b`),
		lazy.Regexp(`neigh|next|new|step|gen|evolve|update|bound|inside|valid`),
	},
	// "next[r][c] = 1"
	result.KindUpdate: {
		lazy.Regexp(`\] = |^\w+ = \w+(?: ;)?$|copy|clone|swap`),
		lazy.Regexp(`next|new|step|temp|tmp|evolve|update`),
	},
	// "for (int gen = 0; gen < 5; gen++)"
	result.KindGenerations: {
		lazy.Regexp(`gen|steps|times|iter|turn\b|round|tick|cycle|\b(?:for|while)\b.*\b[gt_] `),
		lazy.Regexp(`main|gen|step|simul|run|evolve`),
	},
	// "board[r - 1][c - 1] = 1"
	result.KindInput: {
		lazy.Regexp(`\] = (?:1|true|")|scan|nextint|split|parse|>>|\bint \(|\badd \(|\bfor\b|\bwhile\b`),
		lazy.Regexp(`scan|read|load|nextint|split|parse|>>|open|file|input`),
	},
	// "row += board[9][c]"
	result.KindStats: {
		lazy.Regexp(`\+=|\w \+\+ ;|sum|total|count|\bfor\b`),
		lazy.Regexp(`total|popul|living|organism|stat[si]|sum|print|cout|` +
			`(?:row|col)\w*(?:10|ten|count)|count_?(?:row|col)`),
	},
}

// The weights of the evidence, on the scale of an edit's odds.
const (
	codeWeight, topicWeight = 6, 4
	// nearWeight is for a line with a number near one of the assignment's, and numberWeight for an
	// edit that puts that very number in.
	nearWeight, numberWeight = 5, 10
	// topicLines on either side of a line say what it is about.
	topicLines = 2
)

// rank orders the edits for one mistake, the likeliest first.
func rank(edits []*edit, id result.MistakeID, n numbers) []*edit {
	wanted := n.of(id.Kind())
	lineScores, scores := map[*line]int{}, map[*edit]int{}
	for _, e := range edits {
		if _, known := lineScores[e.line]; !known {
			lineScores[e.line] = scoreLine(e.line, id.Kind(), wanted)
		}
		scores[e] = e.odds + lineScores[e.line] + scoreNumber(e, wanted)
		if id.Kind() == result.KindUpdate && e.line.at(e.index+1) == "[" {
			scores[e] += numberWeight
		}
	}
	ranked := slices.Clone(edits)
	slices.SortStableFunc(ranked, func(a, b *edit) int { return scores[b] - scores[a] })
	return ranked
}

func scoreLine(l *line, kind result.MistakeKind, wanted []int) (score int) {
	s := signsOf[kind]
	if s.code().MatchString(l.words) {
		score += codeWeight
	}
	onTopic := func(near *line) bool { return s.topic().MatchString(near.words) }
	if s.topic().MatchString(l.function) || slices.ContainsFunc(l.around(topicLines), onTopic) {
		score += topicWeight
	}
	isNear := func(t term) bool {
		value, isNumber := numberIn(t.text)
		return isNumber && slices.ContainsFunc(wanted, func(n int) bool { return abs(n-value) <= 1 })
	}
	if kind != result.KindEdges && slices.ContainsFunc(l.terms, isNear) {
		score += nearWeight
	}
	return score
}

// scoreNumber favours an edit that puts in one of the assignment's numbers, above one that takes it out.
func scoreNumber(e *edit, wanted []int) int {
	from, isNumber := numberIn(e.text)
	to, _ := numberIn(e.to)
	switch {
	case !isNumber:
		return 0
	case slices.Contains(wanted, to):
		return numberWeight
	case slices.Contains(wanted, from), e.odds <= farOut:
		return -nearWeight
	}
	return 0
}

// byDesign are the starts of the ids of mistakes that take more than one token to make, as a rule.
var byDesign = []string{
	"update/", "edges/wrapped", "edges/mirrored", "edges/reflected", "edges/rows-run-on", "rule/fixed",
	"generations/fixed", "neighbours/diamond", "input/wrong-start", "input/only-first", "stats/swapped",
}

// workFor says how many edits may be tried for a mistake.
func workFor(id result.MistakeID) int {
	_, hasSigns := signsOf[id.Kind()]
	switch {
	case !hasSigns || id == "stats/not-printed":
		return 0
	case slices.ContainsFunc(byDesign, func(start string) bool { return strings.HasPrefix(string(id), start) }):
		return designWork
	}
	return slipWork
}
