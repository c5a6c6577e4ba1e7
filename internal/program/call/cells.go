package call

import (
	"fmt"
	"strings"
)

// Cells says what a board is made of.
type Cells struct {
	// Values has one for each state, dead first. They are literals of one kind.
	Values []Expr
	// Names has those of the states, or is nil where a cell is only dead or alive.
	Names []string
	// InRow says that a board is one row of cells, and not a list of rows.
	InRow bool
}

// DefaultCells are the numbers 0 and 1.
func DefaultCells() Cells {
	return Cells{Values: []Expr{{Kind: Number, Text: "0"}, {Kind: Number, Text: "1"}}}
}

// Kind returns that of the values.
func (c Cells) Kind() Kind { return c.Values[0].Kind }

// Depth counts the levels of lists in a board.
func (c Cells) Depth() int {
	if c.InRow {
		return 1
	}
	return 2
}

// Items says what a board is a list of.
func (c Cells) Items() string {
	if c.InRow {
		return "cells"
	}
	return "rows"
}

// Legend is a sentence that gives each state's value, as spell writes it.
func (c Cells) Legend(spell func(Expr) string) string {
	if c.Names == nil {
		return fmt.Sprintf("A live cell is %s, and a dead one is %s.", spell(c.Values[1]), spell(c.Values[0]))
	}
	var words []string
	for state, name := range c.Names {
		words = append(words, spell(c.Values[state])+" for "+name)
	}
	last := len(words) - 1
	return fmt.Sprintf("A cell is %s or %s.", strings.Join(words[:last], ", "), words[last])
}

// AsCharacter spells a text of one character as C and Java do, and any other value as String does.
func AsCharacter(e Expr) string {
	if letters := []rune(e.Text); e.Kind == String && len(letters) == 1 {
		return fmt.Sprintf("%q", letters[0])
	}
	return e.String()
}
