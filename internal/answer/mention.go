package answer

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

// maxExample is the limit, in bytes, on an example: one that is longer is no help in a sentence.
const maxExample = 200

// Mention returns a text that meets one of grading.mentions, for students, who cannot be
// expected to read a regular expression. It comes from the case's right output if that has
// one, and is made up otherwise. It is empty where no example was found.
func (k *Key) Mention(mention *regexp.Regexp) string {
	var examples []string
	// A case whose output cannot be printed is reported when it is checked.
	if text, err := k.Text(); err == nil {
		examples = append(examples, mention.FindString(text))
	}
	if parsed, err := syntax.Parse(mention.String(), syntax.Perl); err == nil {
		examples = append(examples, shortExample(parsed.Simplify()))
	}
	for _, example := range examples {
		readable := strings.TrimSpace(example) != "" && len(example) <= maxExample
		if readable && mention.MatchString(example) {
			return example
		}
	}
	return ""
}

// shortExample takes the first of each choice, and leaves out what is optional.
func shortExample(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(re.Rune))
		}
		return string(re.Rune)
	case syntax.OpCharClass:
		// Rune holds ranges, as pairs of first and last.
		for i := 0; i < len(re.Rune); i += 2 {
			if r := max(re.Rune[i], ' '); r <= re.Rune[i+1] && unicode.IsPrint(r) {
				return string(r)
			}
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return " "
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortExample(re.Sub[0])
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(shortExample(part))
		}
		return text.String()
	}
	return ""
}
