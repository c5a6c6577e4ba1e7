// Package stat names the statistics of a run and holds their values. A
// statistic has the same name in expect, in output and in the JSON result.
package stat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Kind is a statistic without its row, column or layer number.
type Kind string

// The kinds of statistic.
const (
	Population Kind = "population"
	Count      Kind = "count"
	Row        Kind = "row"
	Column     Kind = "column"
	Layer      Kind = "layer"
	Percent    Kind = "percent"
	Births     Kind = "births"
	Deaths     Kind = "deaths"
	Groups     Kind = "groups"
	Width      Kind = "width"
	Height     Kind = "height"
	Generation Kind = "generation"
	Pattern    Kind = "kind"
	Period     Kind = "period"
	Shift      Kind = "shift"
	Settles    Kind = "settles"
)

// Kinds lists every kind of statistic.
func Kinds() []Kind {
	kinds := make([]Kind, len(table))
	for i, entry := range table {
		kinds[i] = entry.kind
	}
	return kinds
}

// Indexed reports whether the kind takes a number, as "row 10" does.
func (k Kind) Indexed() bool { return k == Row || k == Column || k == Layer }

// Name is one statistic.
type Name struct {
	Kind Kind
	// Index is the row, column or layer, from 1. Other kinds leave it 0.
	Index int
	// State is the name of the state that Count counts, in lower case. Other kinds leave it "".
	State string
}

// Parse reads a name such as "population", "row 10" or "count head", in any letter case.
func Parse(text string) (Name, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if words := strings.Fields(lower); len(words) > 0 && Kind(words[0]) == Count {
		if len(words) != 2 {
			return Name{}, fmt.Errorf("the statistic %q needs the name of one state, as in \"count head\"", text)
		}
		return Name{Kind: Count, State: words[1]}, nil
	}
	word, number := lower, ""
	if i := strings.IndexAny(lower, "-0123456789"); i >= 0 {
		word, number = strings.TrimRight(lower[:i], " _"), lower[i:]
	}
	kind := Kind(word)
	switch {
	case !slices.Contains(Kinds(), kind):
		return Name{}, fmt.Errorf("unknown statistic %q; %s", text, message.Hint(word, Kinds()))
	case !kind.Indexed() && number != "":
		return Name{}, fmt.Errorf("the statistic %q takes no number; write %q", text, word)
	case !kind.Indexed():
		return Name{Kind: kind}, nil
	}
	index, err := strconv.Atoi(number)
	if err != nil {
		return Name{}, fmt.Errorf("the statistic %q needs a whole number, as in \"%s 10\"", text, word)
	}
	return Name{Kind: kind, Index: index}, nil
}

func (n Name) String() string {
	if n.Kind == Count {
		return fmt.Sprintf("%s %s", n.Kind, n.State)
	}
	if n.Kind.Indexed() {
		return fmt.Sprintf("%s %d", n.Kind, n.Index)
	}
	return string(n.Kind)
}

// MarshalText makes a Name usable as a JSON key.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (n *Name) UnmarshalText(text []byte) (err error) {
	*n, err = Parse(string(text))
	return err
}
