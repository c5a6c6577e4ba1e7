package mistake

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// run is the counts from lo to hi. One that reaches model.CountLimit has no end.
type run struct{ lo, hi int }

func (r run) endless() bool { return r.hi == model.CountLimit-1 }

func runs(c model.Counts) []run {
	var list []run
	for n := range model.CountLimit {
		switch {
		case !c.Has(n):
		case c.Has(n - 1):
			list[len(list)-1].hi = n
		default:
			list = append(list, run{n, n})
		}
	}
	return list
}

// words tells counts one by one, or as "2 to 5" and "7 or more".
func words(c model.Counts) []string {
	var list []string
	for _, r := range runs(c) {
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
	switch id := strings.ReplaceAll(strings.Join(words(c), "-"), " ", "-"); id {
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
	return "with " + Join(words(c), "or") + " live neighbours"
}

// Join lists words as a sentence does: "a, b and c".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
