package template

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// plainError is a message that needs none of text/template's wrapping.
type plainError string

func (e plainError) Error() string { return string(e) }

func pastLimit(limit int, unit, hint string) plainError {
	return plainError(fmt.Sprintf("the template is past the limit of %d %s; %s", limit, unit, hint))
}

var (
	errLongText  = pastLimit(MaxOutput>>20, "MiB of text", "make it print less")
	errSlow      = pastLimit(int(MaxTime.Seconds()), "seconds", "make its loops shorter, or use picture or repeat")
	errManyCells = pastLimit(MaxCells, "cells", "use program.input.format")
)

const (
	errNested  plainError = "a template cannot define or call another; write the text out"
	errCropped plainError = "the seed has cells outside output.window, which this picture would lose; " +
		"widen the window, or use .Cells"
	errNoField plainError = "there is nothing here to print; name a field, as in {{.Rows}}"
)

// text/template gives its errors only as text.
var (
	// template: t:1:18: executing "t" at <.Rows>: can't evaluate field Rows in type template.cell
	placedError     = lazy.Regexp(`(?s)^template: t:(\d+)(?::(\d+))?: (?:executing "t" )?(.*)$`)
	misplacedField  = lazy.Regexp(`can't evaluate field (\w+) in type`)
	unknownFunction = lazy.Regexp(`^function "(.*)" not defined$`)
)

// explain gives an error of text/template its place within the template, and a hint.
func explain(err error) *yamlform.TextError {
	if plain, ok := errors.AsType[plainError](err); ok {
		return &yamlform.TextError{Message: string(plain)}
	}
	m := placedError().FindStringSubmatch(err.Error())
	if m == nil {
		return &yamlform.TextError{Message: err.Error()}
	}
	// Both are digits, except that a syntax error has no column, which then counts as 0.
	line, _ := strconv.Atoi(m[1])
	column, _ := strconv.Atoi(m[2])
	return &yamlform.TextError{Line: line, Column: column + 1, Message: withHint(m[3])}
}

func withHint(problem string) string {
	if m := unknownFunction().FindStringSubmatch(problem); m != nil {
		names := []string{"picture", "repeat", "add", "len", "index", "printf"}
		for _, field := range allFields {
			names = append(names, "."+field)
		}
		return fmt.Sprintf("unknown function %q; %s", m[1], message.Hint(m[1], names))
	}
	field := misplacedField().FindStringSubmatch(problem)
	switch {
	case field != nil && slices.Contains(cellFields, field[1]):
		return fmt.Sprintf(".%s belongs to a cell; use it between {{range .Cells}} and {{end}}", field[1])
	case field != nil:
		return fmt.Sprintf("inside range or with, the dot is the item, which has no .%s; write $.%[1]s", field[1])
	case problem == "unexpected EOF":
		return "a range, if or with is never closed; add {{end}}"
	}
	return problem + "; fix the action between {{ and }}"
}
