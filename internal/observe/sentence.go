package observe

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/lazy"
	"github.com/lifecheck/lifecheck/internal/stat"
)

func (r *statReader) line(line string) {
	for _, s := range r.form.Stats {
		// A label without words can only be known by being the whole of the line.
		if value, ok := strings.CutPrefix(line, s.Label); ok && !slices.ContainsFunc(r.labels, func(l ownLabel) bool { return l.name == s.Of }) {
			if _, err := s.Of.ParseValue(value); err == nil {
				r.note(subject{name: s.Of, force: vague}, strings.TrimSpace(value))
			}
		}
	}
	words := splitWords(withoutItemNumber(line))
	if len(words) == 0 {
		return
	}
	indent := len(line) - len(strings.TrimLeft(line, blanks+"-"))
	if indent <= r.indent && len(r.waiting) == 0 {
		r.heading = subject{}
	}
	r.fate(words)
	terms := r.terms(words)
	if !slices.ContainsFunc(terms, func(t term) bool { return t.value == nil && t.subject != subject{} }) && r.answer(terms) {
		return
	}
	r.waiting = nil
	values := 0
	for _, t := range terms {
		values += rank(t.value != nil)
	}
	switch {
	case values == 0 && len(terms) > 1:
		r.noteHeads(terms)
	case values == 1 && terms[0].value != nil && len(terms) > 1 && terms[1].opens:
		// In "8 | row 10" the value has no other label.
		terms[1].opens = false
	}
	trimmed := strings.TrimRight(line, blanks)
	isHeading := strings.HasSuffix(trimmed, ":") || strings.HasSuffix(trimmed, "?") || len(terms) == 1 && terms[0].subject.name.Index != unnumbered
	var carried []term
	for len(terms) > 0 {
		end := 1 + slices.IndexFunc(terms[1:], func(t term) bool { return t.opens })
		if end == 0 {
			end = len(terms)
		}
		// Words without a value belong to the next one: "In row 10, there are 8".
		carried = append(carried, terms[:end]...)
		if slices.ContainsFunc(terms[:end], func(t term) bool { return t.value != nil }) {
			r.clause(carried)
			carried = nil
		}
		terms = terms[end:]
	}
	r.waiting = headsOf(carried)
	if len(r.waiting) == 1 && r.waiting[0].name.Kind.Indexed() && isHeading {
		r.heading, r.indent = r.waiting[0], indent
	}
}

var itemNumber = lazy.Regexp(`^[\s*|]*(?:[(\[#]?\d[)\].]|(?i:q|question|a|ans|answer|part|task|result) ?#?\d[)\].:])\s*(?:[\pL#]|\s\d)`)

// withoutItemNumber takes "1)" or "Q1:" off the start of a line.
func withoutItemNumber(line string) string {
	if !itemNumber().MatchString(line) {
		return line
	}
	digit := strings.IndexAny(line, "0123456789")
	// In "[8] alive in row 10" nothing else can be the value.
	if strings.ContainsAny(line[:digit], "([") && !strings.ContainsAny(line[digit:], "?:=>") {
		return line
	}
	return line[digit+2:]
}

// noteHeads remembers a line such as "Alive  Dead", which says which of the numbers in
// the lines below is the count of live cells.
func (r *statReader) noteHeads(terms []term) {
	heads := slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.subject.force != living && !t.subject.lifeless })
	if len(heads) == 2 && heads[0].subject.lifeless != heads[1].subject.lifeless {
		r.liveColumn = 1 + rank(heads[0].subject.lifeless)
	}
}

// answer gives the values of a line without labels to the labels of the line above.
func (r *statReader) answer(terms []term) bool {
	values := slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.value == nil })
	if len(values) == 0 || len(r.waiting) == 0 {
		return false
	}
	if len(values) == len(r.waiting) {
		for i, s := range r.waiting {
			r.give(s, values[i:i+1])
		}
	} else if len(values) == 1 {
		r.give(merge(r.waiting...), values)
	}
	r.waiting, r.heading = nil, subject{}
	return true
}

// clause pairs the values in part of a line with their labels.
func (r *statReader) clause(terms []term) {
	// Labels and values take turns: labels[i] stands before values[i].
	labels, values := [][]term{nil}, [][]term(nil)
	for i, t := range terms {
		switch {
		case t.value == nil:
			labels[len(labels)-1] = append(labels[len(labels)-1], t)
		case i > 0 && terms[i-1].value != nil:
			values[len(values)-1] = append(values[len(values)-1], t)
		default:
			values, labels = append(values, []term{t}), append(labels, nil)
		}
	}
	first, last := merge(subjectsOf(labels[0])...), merge(subjectsOf(labels[len(values)])...)
	if len(values) == 1 {
		if several := subjectsOf(labels[0]); len(several) == len(values[0]) && len(several) > 1 {
			for i, s := range several {
				r.give(s, values[0][i:i+1])
			}
			return
		}
		r.give(merge(first, last), values[0])
		return
	}
	valueFirst := first.force <= loose && last.force > 0
	for i, value := range values {
		r.give(merge(subjectsOf(labels[i+rank(valueFirst)])...), value)
	}
}

// give notes a value under a label. Several numbers side by side are a shift, a
// count with its percentage, or no statistic at all.
func (r *statReader) give(s subject, values []term) {
	if r.heading != (subject{}) && s.name.Kind == stat.Population && s.force != own {
		s = merge(r.heading, s)
	}
	var numbers []string
	for _, v := range values {
		text := v.value.text
		if v.value.dashed && s.name.Kind != stat.Shift {
			text = text[1:]
		}
		if v.value.percent || s.name.Kind == stat.Percent {
			if s.name.Kind == "" && s.force != other || s.name.Kind == stat.Population || s.name.Kind == stat.Percent || s.force == loose {
				r.note(subject{name: stat.Name{Kind: stat.Percent}, force: specific, elsewhen: s.elsewhen}, text)
			}
		} else {
			numbers = append(numbers, text)
		}
	}
	// A table may give a total too. More numbers than that are a list of cells.
	if len(numbers) > 1 && len(numbers) <= 3 && r.liveColumn > 0 && s.name.Kind != stat.Shift {
		numbers = numbers[r.liveColumn-1:][:1]
	}
	if len(numbers) == 1 || len(numbers) > 1 && s.name.Kind == stat.Shift {
		r.note(s, strings.Join(numbers, ", "))
	}
}

// fate notes the words that say what a pattern is, which need no label.
func (r *statReader) fate(words []word) {
	for i, w := range words {
		if i > 0 && (words[i-1].text == "not" || words[i-1].text == "no") || i > 1 && words[i-2].text == "not" {
			continue
		}
		kind := fates[w.text]
		if w.text == "still" && (i+1 == len(words) || words[i+1].text != "life") {
			continue
		}
		if w.text == "none" && i > 0 && slices.Contains([]string{"kind", "type", "pattern"}, words[i-1].text) {
			kind = w.text
		}
		if kind != "" {
			r.note(subject{name: stat.Name{Kind: stat.Pattern}, force: specific}, kind)
		}
	}
}

var fates = map[string]string{
	"extinct": "extinct", "extinction": "extinct", "still": "still life", "stilllife": "still life",
	"oscillator": "oscillator", "oscillates": "oscillator", "oscillating": "oscillator", "spaceship": "spaceship",
}
