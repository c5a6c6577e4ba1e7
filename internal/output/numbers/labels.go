package numbers

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// words are all the English that is known, besides the statistics' own names.
var words = func() map[string]stat.Kind {
	words := map[string]stat.Kind{
		"col": stat.Column, "total": stat.Population, "alive": stat.Population, "live": stat.Population,
		"living": stat.Population, "organisms": stat.Population, "born": stat.Births, "died": stat.Deaths,
		"dead": stat.Deaths, "wide": stat.Width, "high": stat.Height, "generations": stat.Generation,
	}
	for _, kind := range stat.Kinds() {
		words[string(kind)] = kind
	}
	// By itself "count" says nothing: the name of the state is the label.
	delete(words, string(stat.Count))
	return words
}()

// rank says how surely a line's labels name a statistic.
type rank int

const (
	vetoed rank = iota - 1
	unlabelled
	byWord
	// byIndex is a word with the right number: "row 10".
	byIndex
	// byOwnLabel is the scenario's label.
	byOwnLabel
)

// label is a known word, or the scenario's label, in a line. Its Index is 0 if it gives none.
type label struct {
	stat.Name
	own bool
	// numbered says that it gives an index, which may be 0.
	numbered bool
}

// narrow reports whether the label rules other statistics out. "Alive" and "generation"
// do not: "Alive in row 10 after generation 5".
func (l label) narrow() bool { return l.Kind != stat.Population && l.Kind != stat.Generation }

// isAbout reports whether the label names the statistic, whatever its index.
func (l label) isAbout(name stat.Name) bool { return l.Kind == name.Kind && l.State == name.State }

func (l label) rank(name stat.Name) rank {
	switch {
	case !l.isAbout(name):
		return unlabelled
	case l.own && l.Name == name:
		return byOwnLabel
	case l.numbered && l.Index == name.Index:
		return byIndex
	// A program that counts from 0 calls row 10 "Row 9".
	case !l.own && (!l.numbered || l.Index == name.Index-1):
		return byWord
	}
	return unlabelled
}

// findLabels returns a line's labels in order, and which tokens are part of one.
func findLabels(all []token, stats []scenario.Stat, ownLabels [][]token) (labels []label, inLabel []bool) {
	inLabel = make([]bool, len(all))
	for i, t := range all {
		if inLabel[i] {
			continue
		}
		if name, length := ownLabelAt(all, i, stats, ownLabels); length > 0 {
			labels = append(labels, label{Name: name, own: true})
			copy(inLabel[i:], slices.Repeat([]bool{true}, length))
			continue
		}
		l := label{Name: namedBy(t.text, stats)}
		if l.Kind == "" {
			continue
		}
		if at := indexOf(all, i); at >= 0 && (l.Kind.Indexed() || t.text == string(stat.Generation)) {
			inLabel[at], l.numbered = true, l.Kind.Indexed()
			l.Index, _ = strconv.Atoi(all[at].text)
		}
		labels = append(labels, l)
	}
	return labels, inLabel
}

// namedBy returns what a word stands for, as "heads" does in "Heads: 4". An unknown word has no Kind.
func namedBy(word string, stats []scenario.Stat) stat.Name {
	for _, s := range stats {
		if s.Of.Kind == stat.Count && (word == s.Of.State || word == s.Of.State+"s") {
			return s.Of
		}
	}
	return stat.Name{Kind: words[word]}
}

// ownLabelAt finds the longest of the scenario's labels that starts at a token, and is no
// part of a longer one, as "Population" is in "Initial population: 100".
func ownLabelAt(all []token, i int, stats []scenario.Stat, ownLabels [][]token) (name stat.Name, length int) {
	if i > 0 && !all[i-1].numeric && strings.TrimSpace(all[i].gap) == "" {
		return name, 0
	}
	for k, own := range ownLabels {
		end := i + len(own)
		if len(own) <= length || end > len(all) {
			continue
		}
		whole := end == len(all) || valueAt(all, end, stats) != ""
		if whole && slices.EqualFunc(own, all[i:end], func(a, b token) bool { return a.text == b.text }) {
			name, length = stats[k].Of, len(own)
		}
	}
	return name, length
}

// indexOf finds the number in "10th row" or "row #10", or is -1.
func indexOf(all []token, word int) int {
	if word >= 2 && all[word-2].numeric && slices.Contains([]string{"st", "nd", "rd", "th"}, all[word-1].text) {
		return word - 2
	}
	if next := word + 1; next < len(all) && all[next].numeric && strings.Trim(all[next].gap, " #[(_") == "" {
		return next
	}
	return -1
}

// rank says how surely the number's line names a statistic. It does not ask which label goes
// with which number, for that takes grammar: their order is checked once the values are known.
func (n *number) rank(name stat.Name) rank {
	if !n.canBe(name.Kind) {
		return vetoed
	}
	best, others := unlabelled, 0
	for _, l := range slices.Concat(n.line.heading, n.line.labels) {
		best = max(best, l.rank(name))
	}
	for _, l := range n.line.vetoes() {
		if l.narrow() && l.rank(name) == unlabelled {
			others++
		}
	}
	// "Total in row 10: 8" has no number left for the total.
	taken := others > 0 && others >= n.line.values()
	isTotalOfOther := name.Kind == stat.Population && others == 1
	_, numeric := n.value.Number()
	isOthers := taken && (best == unlabelled || isTotalOfOther)
	switch {
	case isOthers && !n.index:
		return vetoed
	case n.index && name.Kind != stat.Generation:
		return unlabelled
	// "22%" and "oscillator" are their own labels.
	case n.percent, !numeric && n.value != stat.None:
		return max(best, byWord)
	}
	return best
}

// canBe reports whether the value is of the sort that a kind of statistic has.
func (n *number) canBe(kind stat.Kind) bool {
	_, numeric := n.value.Number()
	switch {
	case n.percent:
		return kind == stat.Percent
	case numeric:
		return kind != stat.Pattern
	case n.value == stat.None:
		return kind.OfRun()
	}
	return kind == stat.Pattern
}

// vetoes are the labels that surely belong to the line's numbers.
func (l *line) vetoes() []label {
	if len(l.labels) == 0 {
		return l.heading
	}
	return l.labels
}

// position is where a statistic's label stands among the line's, or -1.
func (l *line) position(name stat.Name) int {
	return slices.IndexFunc(slices.Concat(l.heading, l.labels), func(l label) bool { return l.rank(name) > unlabelled })
}

// namesOther reports whether the line has a label that rules the statistic out.
func (l *line) namesOther(name stat.Name) bool {
	return slices.ContainsFunc(l.labels, func(l label) bool { return l.narrow() && !l.isAbout(name) })
}
