package judge

import (
	"cmp"
	"fmt"
	"math"
	"sort"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var population = stat.Name{Kind: stat.Population}

// statsCheck says how the statistics of one case fared.
type statsCheck struct {
	// right is the share that earn their marks, and consistent the share that would
	// if the boards were right.
	right, consistent float64
	allPrinted        bool
	faults            []string
}

// expectedStat is a value of a statistic that must be printed.
type expectedStat struct {
	// frame is the index of the printed frame that it belongs to, or -1.
	frame      int
	generation int64
	value      stat.Value
	// own says that the value is measured on the student's board, which is wrong.
	own bool
}

func (r *caseRun) checkStats(m match) (statsCheck, error) {
	got := statsCheck{right: 1, consistent: 1, allPrinted: true}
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
			got.allPrinted = false
			got.faults = append(got.faults, r.notFound(s))
			continue
		}
		own, err := r.expectedStats(s, m, frames, !m.right)
		if err != nil {
			return got, err
		}
		fault := r.statFault(s, own, mentions)
		if fault == "" {
			consistent++
		}
		if !m.right && !earned {
			key, err := r.expectedStats(s, m, frames, false)
			if err != nil {
				return got, err
			}
			fault = r.statFault(s, key, mentions)
		}
		if fault == "" {
			right++
		} else {
			got.faults = append(got.faults, fault)
		}
	}
	if n := float64(len(r.form.Stats)); n > 0 {
		got.right, got.consistent = float64(right)/n, float64(consistent)/n
	}
	return got, nil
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
		e := expectedStat{generation: shown[i].Generation, value: shown[i].Stats[s.Of]}
		e.frame = len(frames) - len(shown) + i
		if m.at != nil {
			e.frame = m.at[i]
		}
		if e.frame < 0 && len(frames) > 0 {
			continue // A board that is missing has been paid for already.
		}
		if own && e.frame >= 0 {
			if err := r.measure(s.Of, frames, &e); err != nil {
				return nil, err
			}
		}
		expected = append(expected, e)
	}
	return expected, nil
}

// measure replaces an expected value by that of the student's frame, if it has one.
func (r *caseRun) measure(name stat.Name, frames []frame, e *expectedStat) error {
	subject := stat.Subject{Automaton: r.Key.Case.Automaton, Board: r.wholeBoard(frames[e.frame])}
	if subject.Board == nil || name.Kind.OfRun() || name.Kind == stat.Generation {
		return nil
	}
	if name.Kind.OfStep() && e.generation > 0 {
		switch {
		case e.frame == 0 && e.generation == 1:
			subject.Previous = r.Key.Case.Seed.Board
		// Only where every generation is printed is the frame before the generation before.
		case e.frame > 0 && int64(len(frames)) >= r.Key.Final.Generation-1:
			subject.Previous = r.wholeBoard(frames[e.frame-1])
		default:
			return nil
		}
	}
	var err error
	e.value, err = name.Measure(subject)
	e.own = true
	return err
}

// statFault says what is wrong with the printed values, or is "".
func (r *caseRun) statFault(s scenario.Stat, expected []expectedStat, mentions []numbers.Mention) string {
	last := len(expected) - 1
	fault := disagreement(s.Of, expected[last], fromEnd(mentions, 0), last > 0)
	if fault != "" || last == 0 {
		return fault
	}
	// The program is given the arrangement of its values that leaves the fewest wrong.
	fewest := math.MaxInt
	for _, find := range r.arrangements(expected, mentions) {
		first, wrong := "", 0
		for i, e := range expected {
			if this := disagreement(s.Of, e, find(i), true); this != "" {
				first = cmp.Or(first, this)
				wrong++
			}
		}
		if wrong < fewest {
			fault, fewest = first, wrong
		}
	}
	return fault
}

// arrangement finds the printed value that stands for the expected one with an index, or returns nil.
type arrangement func(index int) *numbers.Mention

// arrangements lists the ways in which a value may be printed for each shown generation.
func (r *caseRun) arrangements(expected []expectedStat, mentions []numbers.Mention) []arrangement {
	layers := len(r.Key.Final.Pictures)
	// before returns the values that come just before a frame.
	before := func(frame int) []numbers.Mention {
		if layers == 0 {
			return nil
		}
		pictures := frame*layers + len(r.reading.Boards)%layers
		from := sort.Search(len(mentions), func(i int) bool { return mentions[i].After >= pictures })
		to := sort.Search(len(mentions), func(i int) bool { return mentions[i].After > pictures })
		return mentions[from:to]
	}
	last := len(expected) - 1
	underBoard := func(i int) *numbers.Mention {
		if between := before(expected[i].frame + 1); len(between) > 0 {
			return &between[0]
		}
		return nil
	}
	aboveBoard := func(i int) *numbers.Mention { return fromEnd(before(expected[i].frame), 0) }
	inList := func(i int) *numbers.Mention { return fromEnd(mentions, int64(last-i)) }
	inListWithSummary := func(i int) *numbers.Mention { return fromEnd(mentions, int64(last-i+1)) }
	forEveryGeneration := func(i int) *numbers.Mention {
		return fromEnd(mentions, expected[last].generation-expected[i].generation)
	}
	return []arrangement{underBoard, aboveBoard, inList, inListWithSummary, forEveryGeneration}
}

// fromEnd returns the value that has n more after it, or nil if there are too few.
func fromEnd(mentions []numbers.Mention, n int64) *numbers.Mention {
	if n >= int64(len(mentions)) {
		return nil
	}
	return &mentions[len(mentions)-1-int(n)]
}

// disagreement says how a printed value, which may be nil, is not the expected one, or returns "".
func disagreement(name stat.Name, e expectedStat, m *numbers.Mention, several bool) string {
	what := name.Describe()
	if several {
		what = fmt.Sprintf("%s, for generation %d,", what, e.generation)
	}
	switch {
	case m == nil:
		return fmt.Sprintf("The output does not give %s and must give it for every generation that is shown.", what)
	case name.Agrees(m.Value, e.value):
		return ""
	case e.own:
		const fault = "The output gives %s as %s, but on the board that it prints it is %s."
		return fmt.Sprintf(fault, what, m.Value, e.value)
	}
	return fmt.Sprintf("The output gives %s as %s; it should be %s.", what, m.Value, e.value)
}
