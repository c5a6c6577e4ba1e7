package numbers

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// A scenario may give a regular expression for a statistic, which then needs no learning.

// match returns what the scenario's pattern captures.
func (p *Page) match(s scenario.Stat) []Mention {
	if s.Pattern == nil || len(p.text) == 0 {
		return nil
	}
	var mentions []Mention
	var all []string
	for _, l := range p.text {
		mentions, all = append(mentions, captured(s, l)...), append(all, l.Text)
	}
	if mentions == nil {
		// The pattern may span lines.
		return captured(s, Line{strings.Join(all, "\n"), p.text[len(p.text)-1].After})
	}
	return mentions
}

// captured keeps a value that the statistic cannot have, for it is wrong and not missing.
func captured(s scenario.Stat, l Line) []Mention {
	var mentions []Mention
	for _, m := range s.Pattern.FindAllStringSubmatch(l.Text, -1) {
		if len(m) < 2 || m[1] == "" {
			continue
		}
		text := m[1]
		if s.Of.Kind == stat.Percent {
			text = strings.Replace(text, ",", ".", 1)
		}
		value := stat.Value(shorten(text))
		if found := parse(Line{Text: " " + text}, []scenario.Stat{{Of: s.Of}}, nil).numbers; len(found) > 0 {
			value = found[0].as(s.Of, len(found))
		}
		mentions = append(mentions, Mention{value, l.After})
	}
	return mentions
}

// captures reports whether the scenario's pattern takes this number from its line.
func captures(s scenario.Stat, n *number) bool {
	same := func(m Mention) bool { return m.Value == n.value }
	return s.Pattern != nil && slices.ContainsFunc(captured(s, n.line.Line), same)
}
