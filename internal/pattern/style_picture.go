package pattern

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// pictureStyle spells a picture: a header, rows of glyphs, and a tail.
type pictureStyle struct {
	format                    Format
	header                    header
	alive, dead               string
	betweenCells, betweenRows string
	// short says that a row stops at its last live cell.
	short bool
	tail  string
}

// glyphOrWord matches one cell of "[TRUE, FALSE]" or of "-XX-".
var glyphOrWord = lazy.Regexp(`(?i:true|false)|[^\s,;|\[\](){}"']`)

// drawnRow is a row of a picture: as Write gives it, and where a file has it.
type drawnRow struct {
	plain  string
	line   token
	glyphs []token
}

// findRows returns nil unless the text has a line for each row, one after another.
func findRows(text, plain string, p *Pattern) []drawnRow {
	if len(p.spans) == 0 {
		return nil
	}
	// A blank line stands between two layers.
	live := p.spans[0]
	above := int(live.line) - 1 - int(live.layer)*(p.Rows+1) - int(live.row)
	lines, cells := strings.Split(text, "\n"), strings.Split(strings.TrimSuffix(plain, "\n"), "\n")
	if above < 0 || above+len(cells) > len(lines) {
		return nil
	}
	var rows []drawnRow
	offset := 0
	for i, line := range lines[:above+len(cells)] {
		if i >= above && cells[i-above] != "" {
			row := drawnRow{plain: cells[i-above], line: token{offset, offset + len(line)}}
			for _, at := range glyphOrWord().FindAllStringIndex(line, -1) {
				row.glyphs = append(row.glyphs, token{offset + at[0], offset + at[1]})
			}
			rows = append(rows, row)
		}
		offset += len(line) + 1
	}
	return rows
}

// learnPicture returns nil where the rows hold more than cells and separators.
func learnPicture(text, plain string, p *Pattern, g engine.Grid) body {
	q, cells := takeHeader(plain, p.Format)
	rows := findRows(text, cells, p)
	if rows == nil || slices.ContainsFunc(rows, func(r drawnRow) bool { return len(r.glyphs) > len(r.plain) }) {
		return nil
	}
	s := &pictureStyle{format: p.Format}
	drawsDead := slices.ContainsFunc(rows, func(r drawnRow) bool { return len(r.glyphs) > strings.Count(r.plain, "*") })
	var alive, dead, betweenCells, betweenRows tally[string]
	for i := range rows {
		row := &rows[i]
		for k, glyph := range row.glyphs {
			if drawsDead && row.plain[k] == '.' {
				dead.add(text[glyph.start:glyph.end])
			} else {
				alive.add(text[glyph.start:glyph.end])
			}
			if drawsDead && k > 0 {
				betweenCells.add(text[row.glyphs[k-1].end:glyph.start])
			}
		}
		width := len([]rune(text[row.line.start:row.line.end]))
		if drawsDead && len(row.glyphs) > 0 {
			width = len(row.glyphs)
			row.line = token{row.glyphs[0].start, row.glyphs[width-1].end}
		}
		s.short = s.short || width < g.Columns
		if i > 0 {
			betweenRows.add(text[rows[i-1].line.end:row.line.start])
		}
	}
	head := text[:rows[0].line.start]
	s.tail = text[rows[len(rows)-1].line.end:]
	s.alive, s.dead, s.betweenCells = alive.usual, dead.usualOr(" "), betweenCells.usual
	s.betweenRows = betweenRows.usualOr(lineBreakBetween(head, s.tail))
	h, ok := learnHeader(head, p.Format, q)
	if !ok {
		return nil
	}
	s.header = h
	return s
}

func (s *pictureStyle) respell(plain string) string {
	q, cells := takeHeader(plain, s.format)
	var text strings.Builder
	text.WriteString(s.header.spell(q))
	between := ""
	for row := range strings.SplitSeq(strings.TrimSuffix(cells, "\n"), "\n") {
		if row == "" {
			// The next layer starts here.
			between = strings.Replace(between, "\n", "\n\n", 1)
			continue
		}
		text.WriteString(between)
		between = s.betweenRows
		if s.short {
			row = strings.TrimRight(row, ".")
		}
		if row == "" && s.dead != " " {
			row = "."
		}
		for i, cell := range row {
			if i > 0 {
				text.WriteString(s.betweenCells)
			}
			if cell == '*' {
				text.WriteString(s.alive)
			} else {
				text.WriteString(s.dead)
			}
		}
	}
	if s.tail == "" && strings.HasSuffix(text.String(), "\n") {
		// With no line break after it, an empty last row would be no line at all.
		text.WriteString(s.dead)
	}
	return text.String() + s.tail
}
