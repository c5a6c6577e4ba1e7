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
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// seedPattern is a pattern with the place of its text.
type seedPattern struct {
	*pattern.Pattern
	// from holds the text, or names the file or the built-in pattern.
	from *yamlform.Value
	// path is "" unless the pattern is in a file.
	path string
	seedText
	zeroBased bool
}

type seedPatternKey struct {
	part   *yamlform.Value
	grid   engine.Grid
	glyphs string
}

// read returns the pattern of a seed that is text, a file or a name. It returns
// nil for any other seed, and after a mistake. The glyphs are those of named states, or "".
func (l *loader) read(part *yamlform.Value, g engine.Grid, glyphs string) *seedPattern {
	id := seedPatternKey{part, g, glyphs}
	r, done := l.patterns[id]
	switch {
	case done && r == nil:
		l.Count++
		return nil
	case done:
		return r
	case part.Get("file") != nil:
		r = l.readFile(part, g, glyphs)
	case part.Get("board") != nil:
		r = l.readPicture(part.Get("board"), g, "", glyphs)
	case part.Get("rle") != nil:
		r = l.readInline(part.Get("rle"), part.Get("rle").Text(), pattern.Options{Format: pattern.RLE, Grid: g})
	case part.Get("pattern") != nil:
		r = &seedPattern{Pattern: yamlform.As(part.Get("pattern"), pattern.Named, nil), from: part.Get("pattern")}
	default:
		return nil
	}
	l.patterns[id] = r
	return r
}

func (l *loader) readInline(v *yamlform.Value, text string, o pattern.Options) *seedPattern {
	l.caseValues += v.Size
	r := &seedPattern{from: v, seedText: seedText{text: []byte(text)}}
	var parsed parsedPattern
	parsed.pattern, parsed.err = pattern.Read(r.text, o)
	return l.accept(r, parsed)
}

func (l *loader) accept(r *seedPattern, parsed parsedPattern) *seedPattern {
	if parsed.err != nil {
		l.failIn(r, parsed.err)
		return nil
	}
	r.Pattern = parsed.pattern
	for _, note := range r.Notes {
		l.note("%s: %s", cmp.Or(r.path, r.from.At.Position().String()), note)
	}
	return r
}

// failIn reports a fault in a pattern at its own line.
func (l *loader) failIn(r *seedPattern, err error) {
	e, placed := errors.AsType[*pattern.Error](err)
	switch {
	case placed && e.Line > 0 && r.path != "":
		l.Add(Error{Position: Position{File: r.path, Line: e.Line, Column: max(e.Column, 1)}, Message: e.Message,
			LineText: yamlform.LineIn(r.text, e.Line)})
	case r.path != "":
		l.Fail(r.from.At, "%s: %v", r.path, err)
	case placed:
		l.Fail(r.from.Inside(e.Line, e.Column), "%s", e.Message)
	default:
		l.Fail(r.from.At, "%v", err)
	}
}

// lostRow matches a row of a board that YAML has taken for a comment.
var lostRow = lazy.Regexp(`^\s+#[#.* ]*$`)

func isLostRow(line, glyphs string) bool {
	row := strings.TrimSpace(line)
	return lostRow().MatchString(line) || strings.HasPrefix(row, "#") && strings.Trim(row, glyphs+". ") == ""
}

// readPicture reads a board that is drawn in the scenario, and refuses each way
// in which YAML changes one without a word. The dying glyphs count as dead.
func (l *loader) readPicture(v *yamlform.Value, g engine.Grid, dying, glyphs string) *seedPattern {
	if v.IsList() {
		return l.readLists(v, g)
	}
	text, s := v.Text(), v.At.Source
	rows := strings.Split(strings.TrimRight(text, "\n"), "\n")
	next := v.At.Line + len(rows) + 1
	nextIndent := yamlform.IndentOf(s.Line(next))
	if v.Node.Style&yaml.LiteralStyle == 0 {
		escaped := v.Node.Style&yaml.DoubleQuotedStyle != 0 && strings.Contains(v.At.Rest(), `\n`)
		if !escaped && (v.Node.Style&yaml.FoldedStyle != 0 || !strings.Contains(v.At.Rest(), text)) {
			l.Fail(v.At, `without "|", YAML joins the rows of a board into one line; %s`, yamlform.DrawHint)
			return nil
		}
	} else if isLostRow(s.Line(next), glyphs) && nextIndent > yamlform.IndentOf(s.Line(v.At.Line)) {
		l.Fail(yamlform.Place{Source: s, Line: next, Column: nextIndent + 1},
			"this row starts to the left of the first, so YAML takes it for a comment; %s", yamlform.DrawHint)
		return nil
	}
	if strings.TrimSpace(text) == "" {
		l.Fail(v.At, "the board has no rows; %s", yamlform.DrawHint)
		return nil
	}
	if glyphs == "" && !strings.ContainsAny(text, ".-0,") {
		// With no dead cell drawn, a short or indented row means that spaces stood for them.
		for i, row := range rows {
			cells := strings.TrimSpace(row)
			isIndented, isShort := cells != strings.TrimRight(row, " "), len(cells) != len(strings.TrimSpace(rows[0]))
			if row != "" && (isIndented || isShort) {
				l.Fail(v.Inside(i+1, 1), `this board is drawn with spaces, which YAML may shift or drop; `+
					`write "." for each dead cell`)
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
	return l.readInline(v, text, pattern.Options{Format: pattern.Picture, Grid: g, Inline: true, Glyphs: glyphs})
}

// readLists reads a board that is given as lists of 0 and 1.
func (l *loader) readLists(v *yamlform.Value, g engine.Grid) *seedPattern {
	for _, row := range v.Items {
		if first := len(v.Items[0].Items); len(row.Items) != first {
			l.Fail(row.At, "this row has %s, and the first has %d; give every row as many",
				message.Count(len(row.Items), "cell", "cells"), first)
			return nil
		}
	}
	return l.readInline(v, v.Text(), pattern.Options{Format: pattern.Picture, Grid: g, Inline: true})
}

// seedRule returns the rule that a case's seed gives, else Life.
func (l *loader) seedRule(d *caseDraft, g engine.Grid) (ruleSource, bool) {
	r := ruleSource{Notation: engine.Notation{Rule: life}, at: d.keys.At, name: defaultRuleName}
	seed := d.keys.Get("seed")
	ok := seed.Valid()
	for _, part := range seed.List() {
		if !part.Valid() || part.Get("board") != nil {
			continue
		}
		before := l.Count
		p := l.read(part, g, "")
		ok = ok && l.Count == before
		if p == nil || p.Rule == "" {
			continue
		}
		name := fmt.Sprintf("the seed's rule %s", message.Quote(p.Rule))
		notation, err := readRule(p.Rule)
		switch {
		case err != nil:
			l.Fail(p.from.At, `%s: %v; or add the key "rule" to run these cells under another`, name, err)
			return r, false
		case d.seedRule != "" && !reflect.DeepEqual(notation, r.Notation):
			l.Fail(p.from.At, `%s differs from %s on %s; add the key "rule" to choose`, name, r.name,
				r.at.RelativeTo(p.from.At))
			return r, false
		}
		r, d.seedRule = ruleSource{notation, p.from.At, name,
			`change that key, or add the key "rule" to set the seed's rule aside`}, p.Rule
	}
	return r, ok
}
