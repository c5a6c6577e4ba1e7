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

// demand is a value that must be printed.
type demand struct {
	// frame is the index of the printed frame that it belongs to, or -1.
	frame      int
	generation int64
	value      stat.Value
	// own says that the value is measured on the student's board, which is wrong.
	own bool
}

func (h *hearing) checkStats(m match) (statMarks, error) {
	marks := statMarks{right: 1, consistent: 1, allPrinted: true}
	frames := h.boards.frames(h.reading)
	// An empty board or the start is too cheap a way to have statistics that agree.
	earned := false
	if !m.right && len(frames) > 0 {
		last := frames[len(frames)-1]
		board := h.wholeBoard(last)
		earned = board != nil && holdsLife(last.pictures) && !board.Equal(h.Key.Case.Seed.Board)
	}
	right, consistent := 0, 0
	for _, s := range h.form.Stats {
		mentions := h.stats.Mentions[s.Of]
		if len(mentions) == 0 {
			marks.allPrinted = false
			marks.faults = append(marks.faults, h.notFound(s))
			continue
		}
		own, err := h.demands(s, m, frames, !m.right)
		if err != nil {
			return marks, err
		}
		fault := h.statFault(s, own, mentions)
		if fault == "" {
			consistent++
		}
		if !m.right && !earned {
			key, err := h.demands(s, m, frames, false)
			if err != nil {
				return marks, err
			}
			fault = h.statFault(s, key, mentions)
		}
		if fault == "" {
			right++
		} else {
			marks.faults = append(marks.faults, fault)
		}
	}
	if n := float64(len(h.form.Stats)); n > 0 {
		marks.right, marks.consistent = float64(right)/n, float64(consistent)/n
	}
	return marks, nil
}

// notFound says that a statistic is not printed only if no number could be it.
func (h *hearing) notFound(s scenario.Stat) string {
	fault := "The output does not give %s."
	if len(h.stats.Spare) > 0 {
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

// demands returns the values that a statistic must have, in order: the key's, or with
// own, those of the student's boards as far as they can be measured there.
func (h *hearing) demands(s scenario.Stat, m match, frames []frame, own bool) ([]demand, error) {
	shown := h.Key.Shown
	first := len(shown) - 1
	if s.Each {
		first = 0
	}
	var demands []demand
	for i := first; i < len(shown); i++ {
		d := demand{frame: len(frames) - len(shown) + i, generation: shown[i].Generation, value: shown[i].Stats[s.Of]}
		if m.at != nil {
			d.frame = m.at[i]
		}
		if d.frame < 0 && len(frames) > 0 {
			continue // A board that is missing has been paid for already.
		}
		if own && d.frame >= 0 {
			if err := h.measure(s.Of, frames, &d); err != nil {
				return nil, err
			}
		}
		demands = append(demands, d)
	}
	return demands, nil
}

// measure replaces a demand's value by that of the student's frame, if it has one.
func (h *hearing) measure(name stat.Name, frames []frame, d *demand) error {
	subject := stat.Subject{Automaton: h.Key.Case.Automaton, Board: h.wholeBoard(frames[d.frame])}
	if subject.Board == nil || name.Kind.OfRun() || name.Kind == stat.Generation {
		return nil
	}
	if name.Kind.OfStep() && d.generation > 0 {
		switch {
		case d.frame == 0 && d.generation == 1:
			subject.Previous = h.Key.Case.Seed.Board
		// Only where every generation is printed is the frame before the generation before.
		case d.frame > 0 && int64(len(frames)) >= h.Key.Final.Generation-1:
			subject.Previous = h.wholeBoard(frames[d.frame-1])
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
func (h *hearing) statFault(s scenario.Stat, demands []demand, mentions []numbers.Mention) string {
	last := len(demands) - 1
	if fault := disagreement(s.Of, demands[last], &mentions[len(mentions)-1], last > 0); fault != "" || last == 0 {
		return fault
	}
	// Values may stand under their boards, above them, or in a list of their own, which
	// a summary may follow.
	layers := len(h.Key.Final.Pictures)
	beside := func(offset int) func(int) *numbers.Mention {
		return func(i int) *numbers.Mention {
			after := (demands[i].frame+offset)*layers + len(h.reading.Boards)%max(layers, 1)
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
			if n := len(mentions) - summaries - len(demands) + i; n >= 0 {
				return &mentions[n]
			}
			return nil
		}
	}
	fault, fewest := "", math.MaxInt
	for _, mentionOf := range []func(int) *numbers.Mention{beside(1), beside(0), listed(0), listed(1), everyGeneration(demands, mentions)} {
		first, wrong := "", 0
		for i, d := range demands {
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

// everyGeneration finds a demand's value in a list that has one for each generation.
func everyGeneration(demands []demand, mentions []numbers.Mention) func(int) *numbers.Mention {
	return func(i int) *numbers.Mention {
		if n := int64(len(mentions)-1) - (demands[len(demands)-1].generation - demands[i].generation); n >= 0 {
			return &mentions[n]
		}
		return nil
	}
}

func disagreement(name stat.Name, d demand, m *numbers.Mention, several bool) string {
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
