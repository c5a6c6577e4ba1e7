package yamlform

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The readers here take a scalar's text, never yaml.v3's own reading of it, to
// which 010 is eight and 2.7 may be two.

// Fold gives a key or a word its one spelling: "Von Neumann" is "von-neumann".
func Fold(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool {
		return unicode.IsSpace(r) || r == '_' || unicode.Is(unicode.Pd, r)
	}), "-")
}

// NotA returns the error for a text that is not what was asked for.
func NotA(text, what string) error {
	return fmt.Errorf("%s will not do; give %s", message.Quote(text), what)
}

// Word returns a reader for one of the choices.
func Word[S ~string](choices ...S) func(string) (S, error) {
	return func(text string) (S, error) {
		tight := strings.ReplaceAll(Fold(text), "-", "")
		for _, choice := range choices {
			if strings.ReplaceAll(string(choice), "-", "") == tight {
				return choice, nil
			}
		}
		meant := Fold(text)
		if slices.Contains(choices, S(synonyms[meant])) {
			meant = synonyms[meant]
		}
		return "", fmt.Errorf("unknown choice %s; %s", message.Quote(text), message.Hint(meant, choices))
	}
}

// WordForm is one of the choices, in any letter case.
func WordForm[S ~string](choices ...S) *Form {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return ScalarOf("one of: "+strings.Join(names, ", "), Schema{Enum: names}, Word(choices...))
}

// Choice is a closed set of values that go by their String.
type Choice[T fmt.Stringer] []T

func (c Choice[T]) names() []string {
	names := make([]string, len(c))
	for i, option := range c {
		names[i] = option.String()
	}
	return names
}

// Form is one of the choices, by its name.
func (c Choice[T]) Form() *Form { return WordForm(c.names()...) }

// Of returns the choice that v names, or the first.
func (c Choice[T]) Of(v *Value) T {
	names := c.names()
	return c[slices.Index(names, As(v, Word(names...), names[0]))]
}

// ReadFlag reads true, false, or one of the usual other words for them.
func ReadFlag(text string) (bool, error) {
	switch Fold(text) {
	case "true", "yes", "on", "y":
		return true, nil
	case "false", "no", "off", "n":
		return false, nil
	}
	return false, NotA(text, "true or false")
}

// ReadText takes any text as it is.
func ReadText(text string) (string, error) { return text, nil }

// ReadFilled trims a text, and refuses an empty one.
func ReadFilled(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" || strings.Contains(text, "\x00") {
		return "", errors.New("it holds no usable text; fill it in, or remove it")
	}
	return text, nil
}
