package scenario

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/suggest"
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

func notA(text, what string) error { return fmt.Errorf("%s will not do; give %s", quote(text), what) }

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
		return "", fmt.Errorf("unknown choice %s; %s", quote(text), suggest.Cure(meant, choices))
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

var (
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:[,_ \x{a0}\x{202f}]\d{3})+$`)
	power   = regexp.MustCompile(`^(?:(\d+)[eE]\+?|10\^)(\d{1,2})$`)
	decimal = regexp.MustCompile(`^[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)$`)
)

// readWhole reads a decimal whole number. One too large for an int64 comes back
// as the largest, so that its range check names the limit.
func readWhole(text string) (int64, error) {
	digits := strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return n, nil
	}
	if m := power.FindStringSubmatch(digits); m != nil {
		zeros, _ := strconv.Atoi(m[2])
		if m[1] == "" {
			m[1] = "1"
		}
		digits = m[1] + strings.Repeat("0", zeros)
	} else if grouped.MatchString(digits) {
		digits = strings.Join(strings.FieldsFunc(digits, func(r rune) bool { return r == ',' || r == '_' || unicode.IsSpace(r) }), "")
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is not a whole number; write one in digits, such as 5", quote(text))
	}
	return n, nil
}

func wholeIn(least, most int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		n, err := readWhole(text)
		switch {
		case err != nil:
			return 0, err
		case n < least:
			return 0, fmt.Errorf("%s is too small; use %d or more", quote(text), least)
		case n > most:
			return 0, fmt.Errorf("%s is past the limit of %d; use a smaller number", quote(text), most)
		}
		return n, nil
	}
}

func wholeForm(least, most int64) *form {
	s := numbers("integer", float64(least), float64(most), `^\s*[-+]?\d[\d,_ ]*([eE^]\+?\d+)?\s*$`)
	return scalarOf("a whole number", s, wholeIn(least, most))
}

// readNumber reads a number from 0 to a million, with a decimal point or comma.
func readNumber(text string) (float64, error) {
	digits := strings.TrimSpace(text)
	if grouped.MatchString(digits) && strings.Contains(digits, ",") {
		return 0, fmt.Errorf("the comma in %s has two readings; leave it out, or use a decimal point", quote(text))
	}
	x, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if !decimal.MatchString(digits) || err != nil || x < 0 || x > maxNumber {
		return 0, notA(text, "a number from 0 to 1000000, such as 2 or 0.5")
	}
	return math.Abs(x), nil
}

const maxNumber = 1e6

// readWeight reads a number or a percentage.
func readWeight(text string) (float64, error) {
	if digits, ok := strings.CutSuffix(strings.TrimSpace(text), "%"); ok {
		x, err := readNumber(digits)
		return x / 100, err
	}
	return readNumber(text)
}

const aShare = "a share from 0 to 1, such as 0.1 or 10%"

func readShare(text string) (float64, error) {
	x, err := readWeight(text)
	if err != nil || x > 1 {
		return 0, notA(text, aShare)
	}
	return x, nil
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

var quantity = regexp.MustCompile(`^([\d.,]+)\s*([a-z]*)$`)

// readQuantity reads a number and its unit, which the map gives the size of.
func readQuantity(text string, units map[string]float64) (float64, bool) {
	m := quantity.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if m == nil || units[m[2]] == 0 {
		return 0, false
	}
	if n, err := strconv.ParseInt(m[1], 10, 64); err == nil {
		return float64(n) * units[m[2]], true
	}
	x, err := readNumber(m[1])
	return x * units[m[2]], err == nil
}

var (
	timeUnits = map[string]float64{
		"ms": 0.001, "": 1, "s": 1, "sec": 1, "secs": 1, "second": 1, "seconds": 1,
		"m": 60, "min": 60, "mins": 60, "minute": 60, "minutes": 60, "h": 3600,
	}
	sizeUnits = map[string]float64{
		"": 1, "b": 1, "bytes": 1, "k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10,
		"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30,
	}
)

const aTime = "a time from 1ms to 24h, such as 2s or 500ms"

func readTime(text string) (time.Duration, error) {
	seconds, ok := readQuantity(text, timeUnits)
	if !ok {
		d, _ := time.ParseDuration(strings.ToLower(strings.TrimSpace(text)))
		seconds = d.Seconds()
	}
	if seconds < 0.001 || seconds > 24*3600 {
		return 0, notA(text, aTime)
	}
	return time.Duration(math.Round(seconds * float64(time.Second))), nil
}

func readSize(text string) (int64, error) {
	size, ok := readQuantity(text, sizeUnits)
	if !ok {
		return 0, notA(text, "a size with its unit, such as 512MiB")
	}
	return int64(min(size, 1<<62)), nil
}

func sizeForm(least, most int64, what string) *form {
	return scalarOf(what, schema{Type: types{"string", "integer"}}, func(text string) (int64, error) {
		size, err := readSize(text)
		if err == nil && (size < least || size > most) {
			err = notA(text, what)
		}
		return size, err
	})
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
		return nil, fmt.Errorf(`it has %s; put one pair of brackets around the value, as in 'Total: (\d+)', and write any other group as (?:...)`, plural(re.NumSubexp(), "capture"))
	}
	return re, err
}

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

// readName reads a name that is safe as a file's on every system.
func readName(text string) (string, error) {
	const longest = 100
	name := strings.TrimSpace(text)
	var problem string
	switch i := strings.IndexFunc(name, func(r rune) bool { return strings.ContainsRune(`/\:*?"<>|`, r) || !unicode.IsPrint(r) }); {
	case name == "":
		problem = "is empty"
	case len(name) > longest:
		problem = fmt.Sprintf("is past the limit of %d bytes", longest)
	case i >= 0:
		problem = fmt.Sprintf("holds %q", []rune(name[i:])[0])
	case name[0] == '.' || name[len(name)-1] == '.':
		problem = "starts or ends with a dot"
	case deviceName.MatchString(name):
		problem = "is a device on Windows"
	default:
		return name, nil
	}
	return "", fmt.Errorf("%s %s, so it is not safe as a file name; use letters, digits and hyphens", quote(text), problem)
}

// readLocalName reads the name of a file within the folder that a program runs in.
func readLocalName(text string) (string, error) {
	name := strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(text), `\`, "/"), "./")
	for part := range strings.SplitSeq(name, "/") {
		if safe, err := readName(part); err != nil || safe != part {
			return "", fmt.Errorf("%s is not a safe name within the program's folder; use a plain one, such as life.txt", quote(text))
		}
	}
	return name, nil
}
