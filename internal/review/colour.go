package review

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// line is one line of a file, and piece a part of it in one colour.
type (
	line  []piece
	piece struct {
		Text   string `json:"text"`
		Colour colour `json:"colour,omitempty"`
	}
)

// colour is a class in the page's style sheet.
type colour string

const (
	plain   colour = ""
	keyword colour = "keyword"
	quoted  colour = "string"
	number  colour = "number"
	comment colour = "comment"
	called  colour = "call"
)

// keywords are those of all the languages at once. One that is wrongly coloured does no harm.
var keywords = strings.Fields(`and as assert async auto await bool boolean break case catch char class const continue
	def default defer define del delete do double elif else enum except export extends false False final finally float
	fn for from func function global if impl implements import in instanceof int interface is lambda let long loop match
	mut namespace new nil None not null nullptr or package pass private protected pub public raise return self short
	sizeof static struct super switch template this throw throws true True try typedef unsigned use using var void
	while with yield`)

// coloured cuts a text into lines. Without tokens it is all plain.
func coloured(text string, tokens source.Tokens) []line {
	lines := []line{{}}
	add := func(part string, c colour) {
		for i, text := range strings.Split(part, "\n") {
			if i > 0 {
				lines = append(lines, line{})
			}
			lines[len(lines)-1].add(message.Printable(text), c)
		}
	}
	done := 0
	for i, t := range tokens {
		start, end := extent(text, t, done)
		// What lies between tokens is white space, a comment, or the start of an #include line.
		gap, directive := text[done:start], ""
		if t.Kind == source.Included {
			hash := max(strings.LastIndex(gap, "#"), 0)
			gap, directive = gap[:hash], gap[hash:]
		}
		add(gap, colourOfGap(gap))
		add(directive, keyword)
		add(text[start:end], colourOf(tokens, i))
		done = end
	}
	if tokens == nil {
		add(text, plain)
	} else {
		add(text[done:], colourOfGap(text[done:]))
	}
	if strings.HasSuffix(text, "\n") {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func (l *line) add(text string, c colour) {
	last := len(*l) - 1
	switch {
	case text == "":
	case last >= 0 && (*l)[last].Colour == c:
		(*l)[last].Text += text
	default:
		*l = append(*l, piece{text, c})
	}
}

// extent gives a token the quotes or brackets around it. It takes nothing from before done.
func extent(text string, t source.Token, done int) (start, end int) {
	if t.Kind != source.Quoted && t.Kind != source.Included {
		return t.Start, t.End()
	}
	opening := text[done:t.Start]
	quotes := len(opening) - len(strings.TrimRight(opening, "\"'`<("))
	closing := text[t.End():min(len(text), t.End()+quotes)]
	return t.Start - quotes, t.End() + len(closing) - len(strings.TrimLeft(closing, "\"'`>)"))
}

func colourOfGap(gap string) colour {
	if strings.TrimSpace(gap) == "" {
		return plain
	}
	return comment
}

func colourOf(tokens source.Tokens, i int) colour {
	t := tokens[i]
	switch {
	case t.Kind == source.Quoted || t.Kind == source.Included:
		return quoted
	case t.Kind != source.Word:
		return plain
	case t.Text[0] >= '0' && t.Text[0] <= '9':
		return number
	case slices.Contains(keywords, t.Text):
		return keyword
	case tokens.At(i+1) == "(":
		return called
	}
	return plain
}
