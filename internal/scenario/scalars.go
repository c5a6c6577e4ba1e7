package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The readers here take a scalar's text, never yaml.v3's own reading of it, to
// which 010 is eight and 2.7 may be two.

// fold gives a key or a word its one spelling: "Von Neumann" is "von-neumann".
func fold(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool {
		return unicode.IsSpace(r) || r == '_' || unicode.Is(unicode.Pd, r)
	}), "-")
}

// synonyms maps other usual words to ours, for "did you mean".
var synonyms = map[string]string{
	"steps": "generations", "iterations": "generations", "ticks": "generations", "size": "grid", "start": "seed",
	"boundary": "edges", "border": "edges", "neighbours": "neighbourhood", "neighbors": "neighbourhood", "tests": "cases",
	"birth": "born", "survival": "survives", "live": "alive", "width": "columns", "height": "rows", "timeout": "time",
	"torus": "wrap", "toroidal": "wrap", "periodic": "wrap", "reflect": "mirror", "hexagonal": "hex",
	"synchronous": "simultaneous", "every": "each", "final": "last", "screen": "stdout",
}

func notA(text, what string) error {
	return fmt.Errorf("%s will not do; give %s", message.Quote(text), what)
}

// word returns a reader for one of the choices.
func word[S ~string](choices ...S) func(string) (S, error) {
	return func(text string) (S, error) {
		tight := strings.ReplaceAll(fold(text), "-", "")
		for _, choice := range choices {
			if strings.ReplaceAll(string(choice), "-", "") == tight {
				return choice, nil
			}
		}
		meant := fold(text)
		if slices.Contains(choices, S(synonyms[meant])) {
			meant = synonyms[meant]
		}
		return "", fmt.Errorf("unknown choice %s; %s", message.Quote(text), message.Hint(meant, choices))
	}
}

func wordForm[S ~string](choices ...S) *form {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return scalarOf("one of: "+strings.Join(names, ", "), schema{Enum: names}, word(choices...))
}

// choice is a closed set of values that go by their String.
type choice[T fmt.Stringer] []T

func (c choice[T]) names() []string {
	names := make([]string, len(c))
	for i, option := range c {
		names[i] = option.String()
	}
	return names
}

func (c choice[T]) form() *form { return wordForm(c.names()...) }

// of returns the choice that v names, or the first.
func (c choice[T]) of(v *value) T {
	names := c.names()
	return c[slices.Index(names, as(v, word(names...), names[0]))]
}

func readFlag(text string) (bool, error) {
	switch fold(text) {
	case "true", "yes", "on", "y":
		return true, nil
	case "false", "no", "off", "n":
		return false, nil
	}
	return false, notA(text, "true or false")
}

func readText(text string) (string, error) { return text, nil }

func readFilled(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" || strings.Contains(text, "\x00") {
		return "", errors.New("it holds no usable text; fill it in, or remove it")
	}
	return text, nil
}

func readRegexp(text string) (*regexp.Regexp, error) {
	const longest = 1000
	if len(text) > longest {
		return nil, fmt.Errorf("the regular expression is past the limit of %d bytes; shorten it", longest)
	}
	if strings.Contains(text, "\b") {
		return nil, errors.New(`between double quotes \b is a backspace; use single quotes`)
	}
	re, err := regexp.Compile(text)
	if err != nil {
		return nil, fmt.Errorf("%w; write a regular expression in Go's syntax, in single quotes", err)
	}
	return re, nil
}

func readCapture(text string) (*regexp.Regexp, error) {
	re, err := readRegexp(text)
	if err == nil && re.NumSubexp() != 1 {
		return nil, fmt.Errorf(`it has %s; put one pair of brackets around the value, as in 'Total: (\d+)', and write any other group as (?:...)`, message.Count(re.NumSubexp(), "capture", "captures"))
	}
	return re, err
}
