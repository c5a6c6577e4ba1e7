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
	// heading is a row, column or layer that is named on a line with no value, and
	// indent that line's. The next line, and those that are indented under it, are about it.
	heading subject
	indent  int
	// liveColumn is the place, from 1, of the live cells in a table that gives the dead
	// ones too, or 0.
	liveColumn int
	found      map[stat.Name][]finding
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
	remarks := map[int]string{}
	for _, p := range pictures {
		for _, row := range p.rows {
			if row.remark != "" {
				remarks[row.line] = row.remark
			}
			// A picture of one row often shares its line with its statistics.
			isRow[row.line] = len(p.rows) > 1
		}
	}
	for i, line := range lines {
		for r.after < len(pictures) && pictures[r.after].rows[0].line <= i {
			r.after++
		}
		if isRow[i] {
			r.waiting, r.heading, r.liveColumn, line = nil, subject{}, 0, remarks[i]
		}
		if line != "" && len(line) <= maxStatLine {
			r.line(line)
		}
		if isRow[i] {
			r.heading = subject{} // A row's own label heads nothing.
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
	var least force
	for _, f := range findings {
		least = max(least, min(f.force, loose))
	}
	var mentions []Mention
	for _, f := range findings {
		if f.force >= least {
			mentions = append(mentions, f.Mention)
		}
	}
	return mentions
}

func (r *statReader) note(s subject, text string) {
	if s.name.Kind == "" || s.elsewhen || s.lifeless && s.name.Kind.Indexed() {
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
