package call

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The files of the protocol, from the run's folder.
const (
	RequestFile = ".lifecheck/request"
	ReplyFile   = ".lifecheck/reply"
)

// Request is what one run of a driver is to do.
type Request struct {
	Input       string
	Generations int
	// Margin is how many rows and columns on every side a call for each cell leaves out.
	Margin int
	// Start holds each cell's state, by row and column. It has at least one row.
	Start [][]int
	// Calls are indexes in the Plan.
	Calls []int
}

// Text returns the contents of RequestFile.
func (r Request) Text() string {
	numbers := func(list []int) string { return strings.Trim(fmt.Sprint(list), "[]") + "\n" }
	var text strings.Builder
	text.WriteString(r.Input + "\n" + numbers([]int{len(r.Start), len(r.Start[0]), r.Generations, r.Margin}))
	for _, row := range r.Start {
		text.WriteString(numbers(row))
	}
	return text.String() + numbers(append([]int{len(r.Calls)}, r.Calls...))
}

// Outcome is what came of one call.
type Outcome struct {
	// Index is the call's, in the Plan.
	Index int
	// Values holds JSON: the call's value, or those of the cells that it got through.
	Values []string
	// Changed says that the call changed its board.
	Changed bool
	// Missing and Raised are the texts of those lines, or empty.
	Missing, Raised string
	// These hold the texts of the lines that may be repeated.
	Lacks, Asks, Unfit, Notes []string
	// Ended is false where the process ended during the call.
	Ended bool
}

// ErrDriver marks a failure of the driver itself.
var ErrDriver = errors.New("lifecheck's driver failed, through no fault of the program; please report this")

// ReadReply returns the outcome of each call that was begun.
func ReadReply(reply []byte) ([]Outcome, error) {
	rest, ready := strings.CutPrefix(strings.ReplaceAll(string(reply), "\r\n", "\n"), "ready\n")
	var outcomes []Outcome
	for line := range strings.Lines(rest) {
		line, whole := strings.CutSuffix(line, "\n")
		if !whole {
			// The process ended in the middle of it.
			break
		}
		word, text, _ := strings.Cut(line, " ")
		if index, err := strconv.Atoi(text); word == "call" && err == nil {
			outcomes = append(outcomes, Outcome{Index: index})
		} else if len(outcomes) == 0 || !outcomes[len(outcomes)-1].take(word, text) {
			return nil, fmt.Errorf("%w: %.500s", ErrDriver, strings.TrimPrefix(line, "broken "))
		}
	}
	if !ready {
		return nil, fmt.Errorf("%w: it did not start", ErrDriver)
	}
	return outcomes, nil
}

// take adds a line, and reports whether it is one that an outcome can have.
func (o *Outcome) take(word, text string) bool {
	words := strings.ToValidUTF8(strings.ReplaceAll(text, "\t", "\n"), "?")
	switch word {
	case "value":
		o.Values = append(o.Values, text)
	case "changed":
		o.Changed = true
	case "missing":
		o.Missing = words
	case "raised":
		o.Raised = words
	case "lacks":
		o.Lacks = append(o.Lacks, words)
	case "asks":
		o.Asks = append(o.Asks, words)
	case "unfit":
		o.Unfit = append(o.Unfit, words)
	case "note":
		o.Notes = append(o.Notes, words)
	case "end":
		o.Ended = true
	default:
		return false
	}
	return true
}
