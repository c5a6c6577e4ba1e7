package observe

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/stat"
)

// subject is what some words say that a value is.
type subject struct {
	name  stat.Name
	force force
	// elsewhen says that it is of another moment, such as the start, and lifeless that
	// what is counted is not live cells.
	elsewhen, lifeless bool
}

// merge returns what several parts of one label say together.
func merge(parts ...subject) subject {
	var all subject
	elsewhen, lifeless, counted, totalled := false, false, false, false
	for _, s := range parts {
		elsewhen, lifeless = elsewhen || s.elsewhen, lifeless || s.lifeless
		counted, totalled = counted || s.force == loose, totalled || s.force == general
		// A label of the scenario's for the population may be part of the label of something else.
		narrower := all.name.Kind == stat.Population && (s.force == specific || s.force == other)
		wider := s.name.Kind == stat.Population && (all.force == specific || all.force == other)
		vaguer := s.name.Index == unnumbered && all.name.Kind.Indexed()
		if narrower || !wider && !vaguer && s.force >= all.force {
			all = s
		}
	}
	if counted && totalled && all.force == general {
		all = subject{name: stat.Name{Kind: stat.Generation}, force: loose}
	}
	all.elsewhen, all.lifeless = elsewhen, lifeless
	return all
}

// term is a value, or a word or phrase of a label.
type term struct {
	subject subject
	value   *word
	// opens says that a new part of the line starts here.
	opens bool
	// apart says that it is set off from the term before, as the heads of a table are.
	apart bool
}

// subjectsOf returns the statistics that words name one after another. Most labels
// name one.
func subjectsOf(terms []term) []subject { return group(terms, namesAnother) }

// headsOf is subjectsOf for words whose values are on the next line. They may be the
// head of a table, where a gap is enough to part two.
func headsOf(terms []term) []subject {
	return group(terms, func(last subject, t term) bool {
		return namesAnother(last, t) || t.apart && min(last.force, t.subject.force) >= loose
	})
}

func namesAnother(last subject, t term) bool {
	return last.force >= specific && (t.subject.force >= specific || t.subject.force == general || t.opens)
}

// group merges each term into the subject before it, unless they differ and are parted.
func group(terms []term, parted func(subject, term) bool) []subject {
	var subjects []subject
	for _, t := range terms {
		switch last := len(subjects) - 1; {
		case t.subject == subject{}:
		case last < 0 || t.subject.name != subjects[last].name && parted(subjects[last], t):
			subjects = append(subjects, t.subject)
		default:
			subjects[last] = merge(subjects[last], t.subject)
		}
	}
	return subjects
}

// terms tells the values of a line from the numbers that are part of a label.
func (r *statReader) terms(words []word) []term {
	var terms []term
	bracket := -1
	for i := 0; i < len(words); {
		w := words[i]
		if _, after, closed := strings.Cut(w.before, ")"); closed && bracket >= 0 {
			// In "row 10 (9 in the array): 8" the brackets are part of the label.
			if w.number && strings.ContainsAny(after, ":=>") {
				terms = append(terms[:bracket], slices.DeleteFunc(terms[bracket:], func(t term) bool { return t.value != nil })...)
			}
			bracket = -1
		}
		if strings.HasSuffix(w.before, "(") {
			bracket = len(terms)
		}
		if w.text == "and" && i > 0 && i+1 < len(words) && words[i-1].number && words[i+1].number && (i+2 == len(words) || awaitsValue(terms)) {
			i++ // "8 and 5" is two values for two labels.
			continue
		}
		t, n := r.term(words, i)
		if w.slashed() && (i > 0 && words[i-1].slashed() || i+1 < len(words) && words[i+1].slashed()) {
			t = term{value: &w} // "8/20" is a fraction, and "8/5/88" a list.
		}
		afterValue := len(terms) > 0 && terms[len(terms)-1].value != nil
		amongNumbers := afterValue && w.number && words[i-1].number
		aside := afterValue && strings.ContainsAny(w.before, "([{") && !strings.ContainsAny(w.before, ")]}") && !w.percent && !awaitsValue(terms)
		t.opens = aside || !amongNumbers && (strings.ContainsAny(w.before, ",;|\t") || w.before == "." || w.text == "and" ||
			afterValue && strings.Contains(w.before, "("))
		t.apart = w.apart || strings.ContainsAny(w.before, ",;/|│\t")
		terms, i = append(terms, t), i+n
	}
	return terms
}

// awaitsValue reports whether the terms end in a value, and name more statistics than
// they have values.
func awaitsValue(terms []term) bool {
	first := slices.IndexFunc(terms, func(t term) bool { return t.value != nil })
	return first >= 0 && !slices.ContainsFunc(terms[first:], func(t term) bool { return t.value == nil }) &&
		len(subjectsOf(terms[:first])) > len(terms)-first
}

// term returns the one that starts at words[i], and how many words it takes.
func (r *statReader) term(words []word, i int) (term, int) {
	w, rest := words[i], words[i+1:]
	for _, l := range r.labels {
		if slices.EqualFunc(l.words, words[i:min(i+len(l.words), len(words))], func(a, b word) bool { return a.text == b.text }) {
			// "Row: " is the label of row 10, but is not what "Row 3: 5" starts with.
			if _, n := indexAfter(words[i+len(l.words):], true); n > 0 && vocabulary[l.words[len(l.words)-1].text].kind.Indexed() {
				continue
			}
			return term{subject: subject{name: l.name, force: own}}, len(l.words)
		}
	}
	var next sense
	if len(rest) > 0 && rest[0].before == "" {
		next = senseAt(words, i+1)
	}
	meaning := senseAt(words, i)
	s := subject{name: stat.Name{Kind: meaning.kind}, force: meaning.force, elsewhen: slices.Contains(elsewhen, w.text), lifeless: slices.Contains(lifeless, w.text)}
	switch {
	case w.ordinal > 0 && next.kind.Indexed():
		return term{subject: subject{name: stat.Name{Kind: next.kind, Index: w.ordinal}, force: specific}}, 2
	case w.ordinal > 0 && next.kind == stat.Generation:
		return term{}, 2
	case w.number && next.kind == stat.Generation && (len(rest) == 1 || !rest[1].number || rest[1].before != "") && !r.settling(words[:i]):
		r.note(subject{name: stat.Name{Kind: stat.Generation}, force: loose}, w.text)
		return term{}, 2
	case w.number && len(rest) > 1 && (rest[0].text == "x" || rest[0].text == "by") && rest[1].number:
		return term{}, 3
	case w.number && (w.before == "/" || w.before == "×" || len(rest) > 0 && rest[0].before == "×"):
		return term{}, 1
	case w.number, w.text == "none" && i > 0 && vocabulary[words[i-1].text].kind.OfRun():
		if len(rest) > 0 && rest[0].text == "percent" && rest[0].before == "" && (len(rest) == 1 || !rest[1].number) {
			w.percent = true
			return term{value: &w}, 2
		}
		return term{value: &w}, 1
	case w.text == "no" && next.kind == stat.Population:
		return term{value: &word{text: "0", number: true}}, 1
	case w.text == "index" && len(rest) > 0 && rest[0].number:
		return term{}, 2
	case w.text == "of" && i > 0 && (words[i-1].number || words[i-1].text == "out") && wholeAfter(rest) > 0:
		return term{}, 1 + wholeAfter(rest)
	case w.text == "from" && len(rest) > 2 && rest[0].number && rest[1].text == "to" && rest[2].number:
		return term{}, 3
	case (w.text == "board" || w.text == "grid") && len(rest) > 0 && rest[0].number && strings.ContainsAny(rest[0].before, ":=>"):
		return term{subject: subject{name: stat.Name{Kind: stat.Population}, force: vague}}, 1
	case meaning.kind.Indexed():
		index, n := indexAfter(rest, false)
		s.name.Index = index
		if n == 0 && strings.HasSuffix(w.text, "s") {
			s = subject{force: other} // "Rows: 20"
		}
		return term{subject: s}, 1 + n
	case meaning.kind == stat.Generation && len(rest) > 0 && rest[0].number && !r.settling(words[:i]):
		// In "alive after five generations: 88" the number is not the generation's.
		if strings.HasSuffix(w.text, "s") && i > 0 || rest[0].before != "" && rest[0].before != "#" && (len(rest) == 1 || !rest[1].number) && unanswered(words[:i]) {
			return term{subject: s}, 1
		}
		r.note(s, rest[0].text)
		return term{}, 2
	}
	return term{subject: s}, 1
}

// wholeAfter returns how many words give the whole in "8 of the 20", or 0.
func wholeAfter(words []word) int {
	for i, w := range words {
		if w.number {
			return i + 1
		}
		if !slices.Contains([]string{"the", "its", "all", "a", "possible"}, w.text) {
			break
		}
	}
	return 0
}

// settling reports whether the words lead up to the generation at which a pattern
// settles, or to its period.
func (r *statReader) settling(words []word) bool {
	for _, w := range slices.Backward(words) {
		if w.number {
			return false
		}
		if kind := vocabulary[w.text].kind; kind.OfRun() {
			return r.wants(stat.Name{Kind: kind})
		}
	}
	return false
}

// unanswered reports whether the words end in a label that has no value yet.
func unanswered(words []word) bool {
	for i, w := range slices.Backward(words) {
		if w.number {
			return i > 0 && vocabulary[words[i-1].text].kind.Indexed()
		}
		if vocabulary[w.text].force > 0 {
			return !slices.ContainsFunc(words[:i], func(w word) bool { return w.number })
		}
	}
	return false
}

// indexAfter reads the number that follows "row", as in "row 10", "row #10",
// "row[10]", "row number ten" and "row: 10, count: 8". It returns the number of words
// taken, which is 0 for the value in "row: 8". With followed, only a number that
// another follows is taken.
func indexAfter(words []word, followed bool) (index, taken int) {
	if len(words) > 1 && words[0].before == "" && slices.Contains(numbering, words[0].text) && !strings.ContainsAny(words[1].before, ":=>") {
		taken = 1
	}
	if taken == len(words) {
		return unnumbered, 0
	}
	index, ok := words[taken].index()
	rest := words[taken+1:]
	if followed || strings.ContainsAny(words[taken].before, ":=>→") {
		// Only a value with no other statistic's name before it shows that this is not one.
		end := slices.IndexFunc(rest, func(w word) bool { f := vocabulary[w.text].force; return w.number || f >= specific || f == general })
		ok = ok && end >= 0 && rest[end].number && !slices.ContainsFunc(rest[:end], func(w word) bool { return w.text == "population" })
	}
	if !ok {
		return unnumbered, 0
	}
	return index, taken + 1
}
