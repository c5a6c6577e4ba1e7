package pattern

import (
	"bytes"
	"slices"
	"sync"

	"github.com/lifecheck/lifecheck/engine"
)

// This file holds the two fast paths for a large RLE body. Neither reports a
// fault: each leaves what it cannot read to runReader.step.

// shortRuns says what the second of two bytes adds to a row, given the first.
// An entry holds the live cells above its low byte, which is the run's length
// with needsStep flipped: so an absent entry has the length needsStep.
var shortRuns = sync.OnceValue(func() *[1 << 16]uint32 {
	table := new([1 << 16]uint32)
	put := func(before, c byte, length int) {
		var cells uint64
		if c == 'o' {
			cells = lowBits(length)
		}
		table[uint16(before)|uint16(c)<<8] = uint32(cells)<<8 | uint32(length) ^ needsStep
	}
	for _, before := range []byte("bo$\n") {
		put(before, 'b', 1)
		put(before, 'o', 1)
		put(before, '\n', 0)
		for digit := byte('1'); digit <= '9'; digit++ {
			put(before, digit, 0)
			put(digit, 'b', int(digit-'0'))
			put(digit, 'o', int(digit-'0'))
		}
	}
	return table
})

const (
	needsStep = 128
	// fastBytes is the least text that repays making shortRuns.
	fastBytes = 256
)

// readShortRuns reads runs of up to 9 cells with one branch a byte, taken about once
// in 64 cells. It stops at the start of any other token.
func (r *runReader) readShortRuns() error {
	if r.next == 0 || len(r.text) < fastBytes || r.column > maxCoordinate {
		return nil
	}
	table := shortRuns()
	i, word := r.next, r.word
	base, used := r.column&^63, uint32(r.column&63)
	for {
		var entry uint32
		i, word, used, entry = fillWord(table, r.text, i, word, used)
		if used < 64 {
			break
		}
		length := entry&0xff ^ needsStep
		if length == needsStep {
			used -= needsStep
			break
		}
		if err := r.add(base, word, engine.Alive); err != nil {
			return err
		}
		base, used, i = base+64, used-64, i+1
		word = uint64(entry>>8) >> (length - used)
	}
	if i > r.next && isDigit(r.text[i-1]) {
		i--
	}
	r.next, r.word, r.column = i, word, base+int(used)
	return nil
}

// fillWord adds runs to a word until the byte at the returned offset fills it,
// or the text ends. It is kept apart so that its few values stay in registers.
//
//go:noinline
func fillWord(table *[1 << 16]uint32, text []byte, i int, word uint64, used uint32) (int, uint64, uint32, uint32) {
	var entry uint32
	for ; i > 0 && i < len(text); i++ {
		entry = table[uint16(text[i-1])|uint16(text[i])<<8]
		word |= uint64(entry>>8) << (used & 63)
		used += uint32(uint8(entry) ^ needsStep)
		if used >= 64 {
			break
		}
	}
	return i, word, used, entry
}

// partBytes is the least text that repays a goroutine.
const partBytes = 1 << 19

// readInParts cuts a body at the ends of rows and reads the parts at once. It
// returns the reader that one pass would have left, or nil if one pass is needed.
func readInParts(p *Pattern, text []byte, offset, count int) *runReader {
	// A $ in a comment ends no row.
	if count < 2 || bytes.IndexByte(text[offset:], '#') >= 0 {
		return nil
	}
	room := make([]span, spansIn(len(text)-offset)+4*count)
	parts, failed := make([]*runReader, count), make([]bool, count)
	var wg sync.WaitGroup
	for i, start, free := 0, offset, room; i < count; i++ {
		end := max(start, offset+(len(text)-offset)/count*(i+1))
		if n := bytes.IndexByte(text[end:], '$'); n >= 0 && i < count-1 {
			end += n + 1
		} else {
			end = len(text)
		}
		share := spansIn(end - start)
		parts[i] = &runReader{p: &Pattern{spans: free[:0:share]}, text: text[:end], body: start, next: start,
			lettered: -1, limit: maxSpans / count}
		wg.Go(func() { failed[i] = parts[i].readAll() != nil })
		start, free = end, free[share:]
	}
	wg.Wait()
	if slices.Contains(failed, true) {
		return nil
	}
	// The parts close up within their common room, unless one has outgrown its share.
	if slices.ContainsFunc(parts, func(r *runReader) bool { return len(r.p.spans) > spansIn(len(r.text)-r.body) }) {
		room = nil
	}
	return join(&runReader{p: p, text: text, body: offset, lettered: -1}, parts, room[:0])
}

func join(whole *runReader, parts []*runReader, spans []span) *runReader {
	for _, part := range parts {
		if whole.row+part.row > maxCoordinate || len(spans)+len(part.p.spans) > maxSpans {
			return nil
		}
		for _, s := range part.p.spans {
			s.row += int32(whole.row)
			spans = append(spans, s)
		}
		if whole.lettered < 0 {
			whole.lettered = part.lettered
		}
		whole.row, whole.width = whole.row+part.row, max(whole.width, part.width)
		whole.next, whole.column, whole.word, whole.closed = part.next, part.column, part.word, part.closed
		if part.closed || len(part.text) == len(whole.text) {
			break
		}
	}
	whole.p.spans = spans
	return whole
}
