package pattern

import (
	"bytes"
	"runtime"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/engine"
)

// runReader reads the body of an RLE file. step reads any one token; readShortRuns
// reads the short runs that make up nearly all of a large file.
type runReader struct {
	p    *Pattern
	text []byte
	// body and next are the offsets of the first token and the next one.
	body, next  int
	row, column int
	// word holds the live cells from the last multiple of 64 up to column.
	word uint64
	// width is that of the longest finished row.
	width int
	// lettered is the offset of the first state past A, or -1.
	lettered int
	// closed says that the ! was reached.
	closed bool
	// limit is the most spans that this reader may make.
	limit int
}

func (p *Pattern) readRuns(text []byte, offset int) (*runReader, error) {
	r := readInParts(p, text, offset, min(runtime.GOMAXPROCS(0), (len(text)-offset)/partBytes))
	if r == nil {
		r = &runReader{p: p, text: text, body: offset, next: offset, lettered: -1, limit: maxSpans}
		p.spans = make([]span, 0, min(spansIn(len(text)-offset), maxSpans))
		if err := r.readAll(); err != nil {
			return nil, err
		}
	}
	return r, r.finish()
}

// spansIn estimates the spans in so many bytes of a dense pattern.
func spansIn(size int) int { return size/40 + 4 }

func (r *runReader) readAll() (err error) {
	for done := false; !done && err == nil; {
		if err = r.readShortRuns(); err == nil {
			done, err = r.step()
		}
	}
	return err
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// step reads one count and its tag, and reports whether the pattern has ended.
func (r *runReader) step() (done bool, err error) {
	count, start := -1, r.next
	for r.next < len(r.text) {
		at := r.next
		c := r.text[at]
		r.next++
		switch {
		case isDigit(c):
			if count < 0 {
				count, start = 0, at
			} else if before := r.text[at-1]; !isDigit(before) && before != '\n' {
				return false, r.errorAt(at, "two counts follow each other; put b, o or $ between them")
			}
			if count > maxCoordinate/10 {
				return false, tooFar(r.position(at))
			}
			count = count*10 + int(c-'0')
		case c == '\n', c == ' ', c == '\t':
		case c == '#' && count < 0 && r.startsLine(at):
			line, _, _ := bytes.Cut(r.text[at:], []byte("\n"))
			r.next = at + len(line)
		case c == '!' && count < 0:
			r.closed = true
			return true, nil
		case count == 0:
			return false, r.errorAt(start, "a run cannot be 0 cells long; leave it out")
		case c == '$':
			return false, r.endRow(max(count, 1), at)
		case c == '!':
			return false, r.errorAt(start, "the count %d has no b, o or $ after it", count)
		default:
			state, ok := r.state(at)
			if ok {
				return false, r.run(max(count, 1), state, at)
			}
			char, size := utf8.DecodeRune(r.text[at:])
			if !unicode.IsSpace(char) {
				return false, r.errorAt(at, "%q has no meaning in RLE; "+
					"use b for dead, o for alive, $ to end a row and ! to end the pattern", char)
			}
			r.next = at + size
		}
	}
	if count >= 0 {
		return false, r.errorAt(start, "the count %d has no b, o or $ after it; the file may have been cut short",
			count)
	}
	return true, nil
}

func (r *runReader) startsLine(at int) bool {
	before := bytes.TrimRight(r.text[:at], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// state reads the tag at an offset: A to X are 1 to 24, pA is 25, yO is 255.
func (r *runReader) state(at int) (engine.State, bool) {
	c, state := r.text[at], 0
	isPrefix := 'p' <= c && c <= 'y' && at+1 < len(r.text)
	if isPrefix && 'A' <= r.text[at+1] && r.text[at+1] <= 'X' {
		c, state = r.text[at+1], 24*int(c-'p'+1)
		r.next++
	}
	switch {
	case c == 'b', c == '.':
		return engine.Dead, true
	case c == 'o', c == 'x':
		return engine.Alive, true
	case 'A' <= c && c <= 'X':
		state += int(c-'A') + 1
		if state > 1 && r.lettered < 0 {
			r.lettered = at
		}
		return engine.State(state), state <= 255
	}
	return 0, false
}

func (r *runReader) run(count int, state engine.State, at int) error {
	if count > maxCoordinate-r.column {
		return tooFar(r.position(at))
	}
	if state != engine.Dead && len(r.p.spans)+count/64 > r.limit {
		line, _ := r.position(at)
		return tooManyCells(line)
	}
	for count > 0 {
		base, used := r.column&^63, r.column&63
		n := min(count, 64-used)
		switch state {
		case engine.Dead:
			n = count
		case engine.Alive:
			r.word |= lowBits(n) << used
		default:
			if err := r.add(base, lowBits(n)<<used, state); err != nil {
				return err
			}
		}
		r.column, count = r.column+n, count-n
		if used+n >= 64 {
			if err := r.add(base, r.word, engine.Alive); err != nil {
				return err
			}
			r.word = 0
		}
	}
	return nil
}

func (r *runReader) add(column int, cells uint64, state engine.State) error {
	// Dying cells arrive a run at a time, and join the span that they fall in.
	for i := len(r.p.spans) - 1; state != engine.Alive && i >= 0; i-- {
		s := &r.p.spans[i]
		if int(s.row) != r.row || int(s.column) != column {
			break
		}
		if s.state == state {
			s.bits |= cells
			return nil
		}
	}
	return r.p.add(span{bits: cells, row: int32(r.row), column: int32(column), state: state})
}

func (r *runReader) endRow(count, at int) error {
	if err := r.add(r.column&^63, r.word, engine.Alive); err != nil {
		return err
	}
	if count > maxCoordinate-r.row {
		return tooFar(r.position(at))
	}
	r.width = max(r.width, r.column)
	r.row, r.column, r.word = r.row+count, 0, 0
	return nil
}

// finish settles the extent: the header's, grown to hold every cell.
func (r *runReader) finish() error {
	p := r.p
	if !r.closed && p.Rows > r.row+1 {
		p.note("the RLE has no closing \"!\" and ends at row %d of %d; check that it was not cut short",
			r.row+1, p.Rows)
	}
	height := r.row + min(r.column, 1)
	if err := r.endRow(0, r.body); err != nil {
		return err
	}
	declared := engine.Grid{Rows: p.Rows, Columns: p.Columns}
	if declared.Rows == 0 && declared.Columns == 0 {
		p.Rows, p.Columns = height, r.width
	} else if height > p.Rows || r.width > p.Columns {
		if box, ok := p.bounds(); ok && (box.Max.Row >= p.Rows || box.Max.Column >= p.Columns) {
			p.Rows, p.Columns = max(p.Rows, box.Max.Row+1), max(p.Columns, box.Max.Column+1)
			p.note("the RLE header says x = %d, y = %d, but its cells need x = %d, y = %d; all were kept",
				declared.Columns, declared.Rows, p.Columns, p.Rows)
		}
	}
	return nil
}

// checkCase refuses B and O typed for b and o, which would be states 2 and 15.
func (r *runReader) checkCase() error {
	if r.lettered < 0 || mayUseO(r.p.Rule) {
		return nil
	}
	for _, s := range r.p.spans {
		if s.state != engine.Alive && s.state != 2 && s.state != 15 {
			return nil
		}
	}
	runs := r.text[r.body:r.next]
	if bytes.ContainsAny(runs, ".A") || !bytes.ContainsAny(runs, "Obo") {
		return nil
	}
	return r.errorAt(r.lettered,
		"in RLE a capital B or O is a dying state, not a dead or live cell; write b and o in lower case")
}

// mayUseO reports whether a rule has state 15, or is one of which nothing is known.
func mayUseO(rule string) bool {
	n, err := engine.ParseRule(rule)
	return rule != "" && (err != nil || n.Rule.States > 15)
}

func (r *runReader) position(at int) (line, column int) {
	before := r.text[:at]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}

func (r *runReader) errorAt(at int, format string, args ...any) *Error {
	line, column := r.position(at)
	return errorAt(line, column, format, args...)
}
