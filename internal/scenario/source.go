package scenario

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// source is a scenario file as its author sees it.
type source struct {
	path  string
	data  []byte
	lines []string
}

// line returns a line by its number, or "".
func (s *source) line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// resolve turns a path that the file holds into one that can be opened.
func (s *source) resolve(written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(s.path), path)
}

// place is a position in a source. Columns count characters.
type place struct {
	source       *source
	line, column int
}

func (p place) position() Position {
	return Position{File: p.source.path, Line: p.line, Column: p.column}
}

// rest is the line from the place on.
func (p place) rest() string {
	line := p.source.line(p.line)
	return line[offsetOf(line, p.column-1):]
}

// offsetOf returns the length in bytes of a text's first characters.
func offsetOf(text string, characters int) int {
	for i := range text {
		if characters--; characters < 0 {
			return i
		}
	}
	return len(text)
}

// from names the place in a message about another one.
func (p place) from(other place) string {
	if p.source == other.source {
		return fmt.Sprintf("line %d", p.line)
	}
	return fmt.Sprintf("%s:%d", p.source.path, p.line)
}

// at returns the place of a byte in a line.
func (s *source) at(line, offset int) place {
	text := s.line(line)
	return place{s, line, utf8.RuneCountInString(text[:min(offset, len(text))]) + 1}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
