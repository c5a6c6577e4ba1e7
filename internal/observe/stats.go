package observe

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/stat"
)

// maxStatLine is the longest line, in bytes, in which statistics are sought.
const maxStatLine = 2048

// finding is a value with what its label says that it is.
type finding struct {
	Mention
	force force
}

// statReader goes through the lines of a text that are no rows of a picture.
type statReader struct {
	form Form
	// labels has the words of each statistic's own label, the longest first.
	labels []ownLabel
	// after is the number of pictures so far.
	after int
	// waiting are labels whose values may be on the next line.
	waiting []subject
	found   map[stat.Name][]finding
}

type ownLabel struct {
	name  stat.Name
	words []word
}

func readStats(lines []string, pictures []picture, f Form) map[stat.Name][]Mention {
	if len(f.Stats) == 0 {
		return nil
	}
	r := statReader{form: f, found: map[stat.Name][]finding{}}
	for _, s := range f.Stats {
		if words := splitWords(s.Label); len(words) > 0 {
			r.labels = append(r.labels, ownLabel{s.Of, words})
		}
	}
	slices.SortStableFunc(r.labels, func(a, b ownLabel) int { return len(b.words) - len(a.words) })

	isRow := make([]bool, len(lines))
	for _, p := range pictures {
		for _, row := range p.rows {
			// A picture of one row often shares its line with its statistics.
			isRow[row.line] = len(p.rows) > 1
		}
	}
	for i, line := range lines {
		for r.after < len(pictures) && pictures[r.after].rows[0].line <= i {
			r.after++
		}
		if isRow[i] {
			r.waiting = nil
		} else if len(line) <= maxStatLine {
			r.line(line)
		}
	}

	mentions := map[stat.Name][]Mention{}
	for _, s := range f.Stats {
		all := matchPattern(s, lines, pictures)
		if all == nil {
			all = r.mentionsOf(s.Of)
		}
		if all != nil {
			mentions[s.Of] = all
		}
	}
	return mentions
}

func matchPattern(s scenario.Stat, lines []string, pictures []picture) []Mention {
	if s.Pattern == nil {
		return nil
	}
	var mentions []Mention
	find := func(text string, line int) {
		for _, m := range s.Pattern.FindAllStringSubmatchIndex(text, -1) {
			if len(m) < 4 || m[2] < 0 {
				continue
			}
			after, _ := slices.BinarySearchFunc(pictures, line+1, func(p picture, line int) int { return p.rows[0].line - line })
			captured := strings.TrimSpace(text[m[2]:m[3]])
			if s.Of.Kind == stat.Percent {
				captured = strings.Replace(captured, ",", ".", 1)
			}
			mention := mentionOf(s.Of, captured)
			mention.After = after
			mentions = append(mentions, mention)
		}
	}
	for i, line := range lines {
		find(line, i)
	}
	if mentions == nil {
		// The pattern may span lines.
		find(strings.Join(lines, "\n"), len(lines))
	}
	return mentions
}

// mentionOf keeps a value that the statistic cannot have, such as a negative
// count, for it is wrong and not missing.
func mentionOf(name stat.Name, text string) Mention {
	const maxValue = 40
	var m Mention
	if name.Kind != stat.Shift {
		text = strings.ReplaceAll(text, ",", "")
	}
	if whole, decimals, ok := strings.Cut(strings.TrimRight(text, " %"), "."); ok {
		if m.Decimals = len(decimals); strings.Trim(decimals, "0") == "" {
			text = whole
		}
	}
	var err error
	if m.Value, err = name.ParseValue(text); err != nil {
		m.Value = stat.Value(strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxValue)], "")))
	}
	return m
}

func (r *statReader) wants(name stat.Name) bool {
	return slices.ContainsFunc(r.form.Stats, func(s scenario.Stat) bool { return s.Of == name })
}

// unnumbered is the Index of a label that says "row" and not which.
const unnumbered = -1 << 31

// mentionsOf returns the values under the labels that best name the statistic.
func (r *statReader) mentionsOf(name stat.Name) []Mention {
	findings := r.found[name]
	if name.Kind.Indexed() && findings == nil {
		if fromZero := (stat.Name{Kind: name.Kind, Index: name.Index - 1}); !r.wants(fromZero) {
			findings = r.found[fromZero]
		}
		several := slices.ContainsFunc(r.form.Stats, func(s scenario.Stat) bool { return s.Of.Kind == name.Kind && s.Of != name })
		if findings == nil && !several {
			findings = r.found[stat.Name{Kind: name.Kind, Index: unnumbered}]
		}
	}
	sure := slices.ContainsFunc(findings, func(f finding) bool { return f.force > vague })
	var mentions []Mention
	for _, f := range findings {
		if f.force > vague || !sure {
			mentions = append(mentions, f.Mention)
		}
	}
	return mentions
}

func (r *statReader) note(s subject, text string) {
	if s.name.Kind == "" || s.elsewhen {
		return
	}
	f := finding{mentionOf(s.name, text), s.force}
	f.After = r.after
	// "Total cells: 400" is the size of the grid.
	if s.name.Kind == stat.Population && s.force == general && text == strconv.Itoa(r.form.Rows*r.form.Columns) {
		f.force = vague
	}
	r.found[s.name] = append(r.found[s.name], f)
}

func (r *statReader) line(line string) {
	for _, s := range r.form.Stats {
		// A label without words can only be known by being the whole of the line.
		if value, ok := strings.CutPrefix(line, s.Label); ok && !slices.ContainsFunc(r.labels, func(l ownLabel) bool { return l.name == s.Of }) {
			if _, err := s.Of.ParseValue(value); err == nil {
				r.note(subject{name: s.Of, force: vague}, strings.TrimSpace(value))
			}
		}
	}
	words := splitWords(line)
	if len(words) == 0 {
		return
	}
	r.fate(words)
	terms := r.terms(words)
	if !slices.ContainsFunc(terms, func(t term) bool { return t.value == nil && t.subject != subject{} }) && r.answer(terms) {
		return
	}
	r.waiting = nil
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
	r.waiting = subjectsOf(carried)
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
	r.waiting = nil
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
	var numbers []string
	for _, v := range values {
		if v.value.percent || s.name.Kind == stat.Percent {
			if s.name.Kind == "" && s.force != other || s.name.Kind == stat.Population || s.name.Kind == stat.Percent || s.force == loose {
				r.note(subject{name: stat.Name{Kind: stat.Percent}, force: specific, elsewhen: s.elsewhen}, v.value.text)
			}
		} else {
			numbers = append(numbers, v.value.text)
		}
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
