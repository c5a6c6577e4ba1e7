package judge

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var population = stat.Name{Kind: stat.Population}

// statMarks says how the statistics of one case fared.
type statMarks struct {
	// right is the share that earn their marks, and consistent the share that would
	// if the boards were right.
	right, consistent float64
	allPrinted        bool
	faults            []string
}

// expectedStat is a value that must be printed.
type expectedStat struct {
	// frame is the index of the printed frame that it belongs to, or -1.
	frame      int
	generation int64
	value      stat.Value
	// own says that the value is measured on the student's board, which is wrong.
	own bool
}

func (r *caseRun) checkStats(m match) (statMarks, error) {
	marks := statMarks{right: 1, consistent: 1, allPrinted: true}
	frames := r.boards.frames(r.reading)
	// An empty board or the start is too cheap a way to have statistics that agree.
	earned := false
	if !m.right && len(frames) > 0 {
		last := frames[len(frames)-1]
		board := r.wholeBoard(last)
		earned = board != nil && holdsLife(last.pictures) && !board.Equal(r.Key.Case.Seed.Board)
	}
	right, consistent := 0, 0
	for _, s := range r.form.Stats {
		mentions := r.stats.Mentions[s.Of]
		if len(mentions) == 0 {
			marks.allPrinted = false
			marks.faults = append(marks.faults, r.notFound(s))
			continue
		}
		own, err := r.expectedStats(s, m, frames, !m.right)
		if err != nil {
			return marks, err
		}
		fault := r.statFault(s, own, mentions)
		if fault == "" {
			consistent++
		}
		if !m.right && !earned {
			key, err := r.expectedStats(s, m, frames, false)
			if err != nil {
				return marks, err
			}
			fault = r.statFault(s, key, mentions)
		}
		if fault == "" {
			right++
		} else {
			marks.faults = append(marks.faults, fault)
		}
	}
	if n := float64(len(r.form.Stats)); n > 0 {
		marks.right, marks.consistent = float64(right)/n, float64(consistent)/n
	}
	return marks, nil
}

// notFound says that a statistic is not printed only if no number could be it.
func (r *caseRun) notFound(s scenario.Stat) string {
	fault := "The output does not give %s."
	if len(r.stats.Spare) > 0 {
		fault = "No number in the output could be taken for %s."
	}
	return fmt.Sprintf(fault+" Print it on a line such as %q.", s.Of.Describe(), example(s))
}

func example(s scenario.Stat) string {
	label := s.Label
	if strings.TrimSpace(label) == "" {
		label = s.Of.String() + ": "
	}
	return label + "VALUE"
}

// expectedStats returns the values that a statistic must have, in order: the key's, or with
// own, those of the student's boards as far as they can be measured there.
func (r *caseRun) expectedStats(s scenario.Stat, m match, frames []frame, own bool) ([]expectedStat, error) {
	shown := r.Key.Shown
	first := len(shown) - 1
	if s.Each {
		first = 0
	}
	var expected []expectedStat
	for i := first; i < len(shown); i++ {
		d := expectedStat{frame: len(frames) - len(shown) + i, generation: shown[i].Generation, value: shown[i].Stats[s.Of]}
		if m.at != nil {
			d.frame = m.at[i]
		}
		if d.frame < 0 && len(frames) > 0 {
			continue // A board that is missing has been paid for already.
		}
		if own && d.frame >= 0 {
			if err := r.measure(s.Of, frames, &d); err != nil {
				return nil, err
			}
		}
		expected = append(expected, d)
	}
	return expected, nil
}

// measure replaces an expected value by that of the student's frame, if it has one.
func (r *caseRun) measure(name stat.Name, frames []frame, d *expectedStat) error {
	subject := stat.Subject{Automaton: r.Key.Case.Automaton, Board: r.wholeBoard(frames[d.frame])}
	if subject.Board == nil || name.Kind.OfRun() || name.Kind == stat.Generation {
		return nil
	}
	if name.Kind.OfStep() && d.generation > 0 {
		switch {
		case d.frame == 0 && d.generation == 1:
			subject.Previous = r.Key.Case.Seed.Board
		// Only where every generation is printed is the frame before the generation before.
		case d.frame > 0 && int64(len(frames)) >= r.Key.Final.Generation-1:
			subject.Previous = r.wholeBoard(frames[d.frame-1])
		default:
			return nil
		}
	}
	var err error
	d.value, err = name.Measure(subject)
	d.own = true
	return err
}

// statFault says what is wrong with the printed values, or is "".
func (r *caseRun) statFault(s scenario.Stat, expected []expectedStat, mentions []numbers.Mention) string {
	last := len(expected) - 1
	if fault := disagreement(s.Of, expected[last], &mentions[len(mentions)-1], last > 0); fault != "" || last == 0 {
		return fault
	}
	// Values may stand under their boards, above them, or in a list of their own, which
	// a summary may follow.
	layers := len(r.Key.Final.Pictures)
	beside := func(offset int) func(int) *numbers.Mention {
		return func(i int) *numbers.Mention {
			after := (expected[i].frame+offset)*layers + len(r.reading.Boards)%max(layers, 1)
			n, found := slices.BinarySearchFunc(mentions, after, func(m numbers.Mention, after int) int { return m.After - after })
			if offset == 0 {
				for found && n+1 < len(mentions) && mentions[n+1].After == after {
					n++
				}
			}
			if !found || layers == 0 {
				return nil
			}
			return &mentions[n]
		}
	}
	listed := func(summaries int) func(int) *numbers.Mention {
		return func(i int) *numbers.Mention {
			if n := len(mentions) - summaries - len(expected) + i; n >= 0 {
				return &mentions[n]
			}
			return nil
		}
	}
	fault, fewest := "", math.MaxInt
	for _, mentionOf := range []func(int) *numbers.Mention{beside(1), beside(0), listed(0), listed(1), everyGeneration(expected, mentions)} {
		first, wrong := "", 0
		for i, d := range expected {
			if mention := mentionOf(i); mention == nil || !s.Of.Agrees(mention.Value, d.value) {
				if wrong++; first == "" {
					first = disagreement(s.Of, d, mention, true)
				}
			}
		}
		if wrong < fewest {
			fault, fewest = first, wrong
		}
	}
	return fault
}

// everyGeneration finds an expected value in a list that has one for each generation.
func everyGeneration(expected []expectedStat, mentions []numbers.Mention) func(int) *numbers.Mention {
	return func(i int) *numbers.Mention {
		if n := int64(len(mentions)-1) - (expected[len(expected)-1].generation - expected[i].generation); n >= 0 {
			return &mentions[n]
		}
		return nil
	}
}

func disagreement(name stat.Name, d expectedStat, m *numbers.Mention, several bool) string {
	what := name.Describe()
	if several {
		what = fmt.Sprintf("%s, for generation %d,", what, d.generation)
	}
	switch {
	case m == nil:
		return fmt.Sprintf("The output does not give %s and must give it for every generation that is shown.", what)
	case name.Agrees(m.Value, d.value):
		return ""
	case d.own:
		return fmt.Sprintf("The output gives %s as %s, but on the board that it prints it is %s.", what, m.Value, d.value)
	}
	return fmt.Sprintf("The output gives %s as %s; it should be %s.", what, m.Value, d.value)
}
