package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// reading is a pattern with the place of its text.
type reading struct {
	*pattern.Pattern
	// from holds the text, or names the file or the built-in pattern.
	from *value
	// path is "" unless the pattern is in a file.
	path string
	seedText
	zeroBased bool
}

type readingKey struct {
	part *value
	grid engine.Grid
}

// read returns the pattern of a seed that is text, a file or a name. It returns
// nil for any other seed, and after a mistake.
func (l *loader) read(part *value, g engine.Grid) *reading {
	id := readingKey{part, g}
	r, done := l.readings[id]
	switch {
	case done && r == nil:
		l.count++
		return nil
	case done:
		return r
	case part.get("file") != nil:
		r = l.readFile(part, g)
	case part.get("board") != nil:
		r = l.readPicture(part.get("board"), g, "")
	case part.get("rle") != nil:
		r = l.readInline(part.get("rle"), part.get("rle").text(), pattern.Options{Format: pattern.RLE, Grid: g})
	case part.get("pattern") != nil:
		r = &reading{Pattern: as(part.get("pattern"), pattern.Named, nil), from: part.get("pattern")}
	default:
		return nil
	}
	l.readings[id] = r
	return r
}

func (l *loader) readInline(v *value, text string, o pattern.Options) *reading {
	l.caseValues += v.size
	r := &reading{from: v, seedText: seedText{text: []byte(text)}}
	var parsed parsedPattern
	parsed.pattern, parsed.err = pattern.Read(r.text, o)
	return l.accept(r, parsed)
}

func (l *loader) accept(r *reading, parsed parsedPattern) *reading {
	if parsed.err != nil {
		l.failIn(r, parsed.err)
		return nil
	}
	r.Pattern = parsed.pattern
	for _, note := range r.Notes {
		l.note("%s: %s", cmp.Or(r.path, r.from.at.position().String()), note)
	}
	return r
}

// failIn reports a fault in a pattern at its own line.
func (l *loader) failIn(r *reading, err error) {
	e, placed := errors.AsType[*pattern.Error](err)
	switch {
	case placed && e.Line > 0 && r.path != "":
		l.add(Error{Position: Position{r.path, e.Line, max(e.Column, 1)}, Message: e.Message, line: lineIn(r.text, e.Line)})
	case r.path != "":
		l.fail(r.from.at, "%s: %v", r.path, err)
	case placed:
		l.fail(r.from.inside(e.Line, e.Column), "%s", e.Message)
	default:
		l.fail(r.from.at, "%v", err)
	}
}

// lostRow matches a row of a board that YAML has taken for a comment.
var lostRow = lazy.Regexp(`^\s+#[#.* ]*$`)

// readPicture reads a board that is drawn in the scenario, and refuses each way
// in which YAML changes one without a word. The dying glyphs count as dead.
func (l *loader) readPicture(v *value, g engine.Grid, dying string) *reading {
	text, s := v.text(), v.at.source
	rows := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if v.node.Style&yaml.LiteralStyle == 0 {
		escaped := v.node.Style&yaml.DoubleQuotedStyle != 0 && strings.Contains(v.at.rest(), `\n`)
		if !escaped && (v.node.Style&yaml.FoldedStyle != 0 || !strings.Contains(v.at.rest(), text)) {
			l.fail(v.at, `without "|", YAML joins the rows of a board into one line; %s`, drawCure)
			return nil
		}
	} else if next := v.at.line + len(rows) + 1; lostRow().MatchString(s.line(next)) && indentOf(s.line(next)) > indentOf(s.line(v.at.line)) {
		l.fail(place{s, next, indentOf(s.line(next)) + 1}, "this row starts to the left of the first, so YAML takes it for a comment; %s", drawCure)
		return nil
	}
	if strings.TrimSpace(text) == "" {
		l.fail(v.at, "the board has no rows; %s", drawCure)
		return nil
	}
	if !strings.ContainsAny(text, ".-0,") {
		// With no dead cell drawn, a short or indented row means that spaces stood for them.
		for i, row := range rows {
			if row != "" && (strings.TrimSpace(row) != strings.TrimRight(row, " ") || len(strings.TrimSpace(row)) != len(strings.TrimSpace(rows[0]))) {
				l.fail(v.inside(i+1, 1), `this board is drawn with spaces, which YAML may shift or drop; write "." for each dead cell`)
				return nil
			}
		}
	}
	if dying != "" {
		text = strings.Map(func(r rune) rune {
			if strings.ContainsRune(dying, r) {
				return '.'
			}
			return r
		}, text)
	}
	return l.readInline(v, text, pattern.Options{Format: pattern.Picture, Grid: g, Inline: true})
}

// seedRule returns the rule that a case's seed gives, else Life.
func (l *loader) seedRule(d *draft, g engine.Grid) (ruling, bool) {
	r := ruling{Notation: engine.Notation{Rule: life}, at: d.keys.at, name: defaultRuleName}
	seed := d.keys.get("seed")
	ok := seed.sound()
	for _, part := range seed.list() {
		if !part.sound() || part.get("board") != nil {
			continue
		}
		before := l.count
		p := l.read(part, g)
		if ok = ok && l.count == before; p == nil || p.Rule == "" {
			continue
		}
		name := fmt.Sprintf("the seed's rule %s", message.Quote(p.Rule))
		notation, err := readRule(p.Rule)
		switch {
		case err != nil:
			l.fail(p.from.at, `%s: %v; or add the key "rule" to run these cells under another`, name, err)
			return r, false
		case d.seedRule != "" && !reflect.DeepEqual(notation, r.Notation):
			l.fail(p.from.at, `%s differs from %s on %s; add the key "rule" to choose`, name, r.name, r.at.from(p.from.at))
			return r, false
		}
		r, d.seedRule = ruling{notation, p.from.at, name, `change that key, or add the key "rule" to set the seed's rule aside`}, p.Rule
	}
	return r, ok
}
