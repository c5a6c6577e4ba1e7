package locate

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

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

func (n numbers) all() []int { return slices.Concat(n.sizes, n.indexes, []int{n.generations}) }

func (n numbers) of(kind result.MistakeKind) []int {
	return map[result.MistakeKind][]int{
		result.KindGenerations: {n.generations}, result.KindEdges: n.sizes, result.KindStats: n.indexes,
	}[kind]
}

// These match a line's words.
var (
	// "static int step ( int [ ] [ ] board ) {", "def step ( board ) :"
	opensFunction = lazy.Regexp(`^(?:def|fn|func|function) |^\w+ .*\w \(.*\)(?: const| throws .*)?(?: \{)?$|=> \{$`)
	// "print(total)", "total += board[9][c]"
	reports  = lazy.Regexp(`print|cout|log \(|total|popul|living|\b(?:9|10)\b`)
	controls = lazy.Regexp(`\b(?:if|for|while|else|elif|return|switch|catch)\b`)
)

// signs are the words of the code in which one kind of mistake is made.
type signs struct {
	// code matches the line itself, and topic that line, those around it or the head of its function.
	code, topic func() *regexp.Regexp
}

// These stand for a kind, where no mistake is known.
const (
	spins     result.MistakeKind = "stopped"
	crashes   result.MistakeKind = "crash"
	misprints result.MistakeKind = "no board"
	missteps  result.MistakeKind = "wrong board"
)

var signsOf = map[result.MistakeKind]signs{
	// "for (c = 0; c < 20; r++)"
	spins: {lazy.Regexp(`\bfor\b.*;|\bwhile\b|^\w+ [-+]= 1`), lazy.Regexp(`\bfor\b.*;|\bwhile\b`)},
	// "if r < 0 || r > ROWS"
	crashes: {lazy.Regexp(`[<>]|\bfor\b|[-+] \w+ \]`), lazy.Regexp(`\] \[`)},
	// "for c in range(19)"
	misprints: {lazy.Regexp(`\bfor\b|\bwhile\b|\? "|" if`), lazy.Regexp(`print|put[sc]|cout|log|show|display|write`)},
	// "if n == 2 or n == 3", "board[r - 1][c + 1]"
	missteps: {
		lazy.Regexp(`\] \[|&&|\|\||\band\b|\bor\b|-1\b|[-+] 1\b`),
		lazy.Regexp(`neigh|next|new|step|gen|evolve|update|-1\b|[=<>] [23]\b`),
	},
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

// topicLines on either side of a line say what it is about.
const topicLines = 2

// crashLines above a crash most often hold the test or the loop that let it happen.
const crashLines = 4

// trust is the percentage of their weight that clues get, since a student's program is less usual than ours.
const trust = 65

// candidate is an edit, with the odds that it is the one that takes a fault away.
type candidate struct {
	*edit
	odds odds
}

// rank orders the edits for one kind of fault, the likeliest first. crash may be nil.
func rank(edits []*edit, kind result.MistakeKind, crash *line, n numbers) []candidate {
	ranked := make([]candidate, len(edits))
	for i, c := range cluesFor(edits, kind, crash, n) {
		ranked[i] = candidate{edits[i], c.odds() * trust / 100}
	}
	slices.SortStableFunc(ranked, func(a, b candidate) int { return int(b.odds - a.odds) })
	return ranked
}

// queueAfter returns the candidates that can follow an edit, which may be nil, with odds that add up to certain.
func queueAfter(first *edit, ranked []candidate) (queue []candidate) {
	total := 0.0
	for _, c := range ranked {
		if first == nil || first.term != c.term {
			queue, total = append(queue, c), total+math.Exp(float64(c.odds)/10)
		}
	}
	// No search gets further than this.
	queue = slices.Clone(queue[:min(len(queue), maxWork)])
	for i := range queue {
		queue[i].odds -= odds(10 * math.Log(total))
	}
	return queue
}

func cluesFor(edits []*edit, kind result.MistakeKind, crash *line, n numbers) []clues {
	all, ofLine := make([]clues, len(edits)), map[*line]*clues{}
	for i, e := range edits {
		if ofLine[e.line] == nil {
			ofLine[e.line] = lineClues(e.line, kind, crash, n)
		}
		for which := range clueCount {
			all[i][which] = e.clues[which] + ofLine[e.line][which]
		}
		to, isNumber := numberIn(e.to)
		all[i].set(putsCrashName, crash != nil && crash != e.line && isName(e.to) && crash.count(e.to) > 0)
		all[i].set(putsWanted, isNumber && slices.Contains(n.of(kind), to))
	}
	return all
}

func lineClues(l *line, kind result.MistakeKind, crash *line, n numbers) *clues {
	c, s := &clues{}, signsOf[kind]
	c.set(fitsCode, s.code().MatchString(l.words))
	onTopic := func(near *line) bool { return s.topic().MatchString(near.words) }
	c.set(fitsTopic, s.topic().MatchString(l.function) || slices.ContainsFunc(l.around(topicLines), onTopic))
	isOfBoards := !slices.Contains([]result.MistakeKind{result.KindStats, spins, crashes, misprints}, kind)
	c.set(fitsOtherKind, isOfBoards && reports().MatchString(l.words))
	c.set(hasNearNumber, kind != result.KindEdges && slices.ContainsFunc(l.terms, func(t term) bool {
		value, isNumber := numberIn(t.text)
		return isNumber && slices.ContainsFunc(n.of(kind), func(n int) bool { return abs(n-value) <= 1 })
	}))
	if crash != nil {
		c.set(onCrashLine, l == crash)
		c.set(nearCrashLine, l.number < crash.number && slices.Contains(crash.around(crashLines), l))
		c.set(sharesCrashName, l.function == crash.function && slices.ContainsFunc(l.terms, func(t term) bool {
			return isName(t.text) && crash.count(t.text) > 0
		}))
	}
	return c
}

// byDesign are the starts of the ids of mistakes that take more than one token to make, as a rule.
var byDesign = []string{
	"update/in-place", "update/same-array", "update/simultaneous", "update/by-column", "edges/wrapped",
	"edges/mirrored", "edges/reflected", "edges/rows-run-on", "rule/fixed", "generations/fixed",
	"neighbours/diamond", "input/wrong-start", "input/only-first",
}

// oddsOfSlip gives the odds that one token makes a mistake.
func oddsOfSlip(id result.MistakeID) odds {
	_, hasSigns := signsOf[id.Kind()]
	switch {
	case !hasSigns || id == "stats/not-printed":
		return never
	case slices.ContainsFunc(byDesign, func(start string) bool { return strings.HasPrefix(string(id), start) }):
		return seldom
	}
	return certain
}
