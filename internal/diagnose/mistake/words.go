package mistake

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// countRange is the counts from lo to hi. One that reaches model.CountLimit has no end.
type countRange struct{ lo, hi int }

func (r countRange) endless() bool { return r.hi == model.CountLimit-1 }

func ranges(c model.Counts) []countRange {
	var list []countRange
	for n := range model.CountLimit {
		switch {
		case !c.Has(n):
		case c.Has(n - 1):
			list[len(list)-1].hi = n
		default:
			list = append(list, countRange{n, n})
		}
	}
	return list
}

// countWords tells counts one by one, or as "2 to 5" and "7 or more".
func countWords(c model.Counts) []string {
	var list []string
	for _, r := range ranges(c) {
		switch {
		case r.endless():
			list = append(list, fmt.Sprintf("%d or more", r.lo))
		case r.hi-r.lo > 1:
			list = append(list, fmt.Sprintf("%d to %d", r.lo, r.hi))
		case r.hi > r.lo:
			list = append(list, strconv.Itoa(r.lo), strconv.Itoa(r.hi))
		default:
			list = append(list, strconv.Itoa(r.lo))
		}
	}
	return list
}

func countsID(c model.Counts) string {
	switch id := strings.ReplaceAll(strings.Join(countWords(c), "-"), " ", "-"); id {
	case "":
		return "never"
	case "0-or-more":
		return "always"
	default:
		return id
	}
}

func condition(c model.Counts) string {
	switch id := countsID(c); id {
	case "never", "always":
		return id
	case "1":
		return "with 1 live neighbour"
	}
	return "with " + Join(countWords(c), "or") + " live neighbours"
}

// Join lists words as a sentence does: "a, b and c".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Summary is the first sentence of a mistake's text, which says what the program does.
// The rest is advice for a student.
func Summary(m result.Mistake) string {
	first, _, _ := strings.Cut(m.Text, ". ")
	return strings.TrimSuffix(first, ".") + "."
}
