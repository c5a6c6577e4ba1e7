package yamlform

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// Source is a scenario file as its author sees it.
type Source struct {
	Path  string
	Data  []byte
	lines []string
}

// Line returns a line by its number, or "".
func (s *Source) Line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// resolve turns a path that the file holds into one that can be opened.
func (s *Source) resolve(written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(s.Path), path)
}

// Place is a position in a source. Columns count characters.
type Place struct {
	Source       *Source
	Line, Column int
}

// Position returns the place as errors give it.
func (p Place) Position() Position {
	return Position{File: p.Source.Path, Line: p.Line, Column: p.Column}
}

// Rest is the line from the place on.
func (p Place) Rest() string {
	line := p.Source.Line(p.Line)
	return line[offsetOf(line, p.Column-1):]
}

// offsetOf returns the length in bytes of a text's first characters.
func offsetOf(text string, characters int) int {
	for i := range text {
		characters--
		if characters < 0 {
			return i
		}
	}
	return len(text)
}

// RelativeTo names the place in a message about another one.
func (p Place) RelativeTo(other Place) string {
	if p.Source == other.Source {
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s:%d", p.Source.Path, p.Line)
}

// at returns the place of a byte in a line.
func (s *Source) at(line, offset int) Place {
	text := s.Line(line)
	return Place{s, line, utf8.RuneCountInString(text[:min(offset, len(text))]) + 1}
}

// IndentOf counts the spaces that a line starts with.
func IndentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
