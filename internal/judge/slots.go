package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

const (
	// maxSlotRuns is how many starts of lifecheck's own may be run to tell numbers apart.
	maxSlotRuns = 6
	// maxSoupGenerations keeps random starts from runs that only a known pattern makes cheap.
	maxSoupGenerations = 10_000
	// maxSoupSide is the most rows and columns that such a start covers.
	maxSoupSide = 32
)

// learnStats finds where the program prints its statistics, once the cases' boards are read.
func (j *Judgement) learnStats() error {
	// A run that broke off would show every number missing.
	teachers := slices.DeleteFunc(slices.Clone(j.hearings), (*hearing).brokeOff)
	whole := len(teachers) > 0
	if !whole {
		teachers = j.hearings
	}
	var runs []numbers.Run
	for _, h := range teachers {
		run, err := h.numbersRun()
		if err != nil {
			return err
		}
		runs = append(runs, run)
	}
	j.numbers = numbers.Learn(runs)
	for try := 0; whole && try < maxSlotRuns; try++ {
		c := j.settlingCase(teachers, try)
		if c == nil {
			break
		}
		h, err := j.runOn(c)
		if err != nil {
			return err
		}
		if h.brokeOff() {
			break
		}
		run, err := h.numbersRun()
		if err != nil {
			return err
		}
		runs = append(runs, run)
		j.numbers = numbers.Learn(runs)
	}
	for _, h := range j.hearings {
		h.stats = j.readStats(h)
	}
	return nil
}

func (h *hearing) brokeOff() bool { return h.Run.Ending != execution.Finished || !h.output.found }

// numbersRun sets a run's numbers beside the values that they may have.
func (h *hearing) numbersRun() (numbers.Run, error) {
	c, last := h.Key.Case, lastShown(h.Key)
	run := numbers.Run{
		Page: numbers.NewPage(h.reading.Lines, h.form.Stats), Pictures: len(h.reading.Boards),
		Right: last.Stats, Own: stat.Values{},
	}
	rows, columns := int64(h.form.Rows), int64(h.form.Columns)
	for _, given := range []int64{rows, columns, rows * columns, last.Generation, c.Seed.Board.Population()} {
		if given > 0 {
			run.Given = append(run.Given, stat.Int(given))
		}
	}
	frames := h.boards.frames(h.reading)
	for _, s := range h.form.Stats {
		if s.Of.Kind.Indexed() {
			run.Given = append(run.Given, stat.Int(int64(s.Of.Index)))
		}
		if len(frames) == 0 {
			continue
		}
		own := demand{frame: len(frames) - 1, generation: last.Generation}
		if err := h.measure(s.Of, frames, &own); err != nil {
			return run, fmt.Errorf("case %q: %w", c.Name, err)
		}
		run.Own[s.Of] = own.value
	}
	return run, nil
}

// settlingCase returns a random start for a statistic that more runs may settle, or nil.
func (j *Judgement) settlingCase(teachers []*hearing, try int) *scenario.Case {
	for _, d := range j.numbers.Doubts {
		// Another start seldom changes these.
		if !d.MoreRuns || d.Of.Kind.OfRun() || d.Of.Kind == stat.Generation || j.work.Probe == nil {
			continue
		}
		for _, h := range teachers {
			like := h.Key.Case
			if !h.asks(d.Of) || !like.HasInput() || like.Generations > maxSoupGenerations {
				continue
			}
			// A start that the case's format cannot hold leaves the doubt standing.
			if c, err := like.WithSeed(soup(like, try)); err == nil {
				return c
			}
		}
	}
	return nil
}

func (h *hearing) asks(name stat.Name) bool {
	return slices.ContainsFunc(h.form.Stats, func(s scenario.Stat) bool { return s.Of == name })
}

// soup is a random start, the same for each try. It is a third full, at which Life is liveliest.
func soup(like *scenario.Case, try int) []engine.Point {
	grid := like.Automaton.Grid
	rows, columns := min(grid.Rows, maxSoupSide), min(grid.Columns, maxSoupSide)
	if grid.Infinite {
		rows, columns = maxSoupSide/4, maxSoupSide/4
	}
	rng := rand.New(rand.NewPCG(uint64(try), 0))
	var cells []engine.Point
	for layer := range max(grid.Layers, 1) {
		for i := range rows * columns {
			if rng.IntN(3) == 0 {
				cells = append(cells, engine.Point{Row: i / columns, Column: i % columns, Layer: layer})
			}
		}
	}
	return cells
}

// PrintedStats is what a run's numbers were found to mean.
type PrintedStats struct {
	// Last has the last value of each statistic, and Mentions every value, in the order printed.
	Last     stat.Values
	Mentions map[stat.Name][]numbers.Mention
	// Spare has the numbers that nothing explains.
	Spare map[numbers.Slot]stat.Value
}

// readStats reads a run's statistics from the slots that were learned.
func (j *Judgement) readStats(h *hearing) PrintedStats {
	page := numbers.NewPage(h.reading.Lines, h.form.Stats)
	printed := PrintedStats{
		Last: stat.Values{}, Mentions: map[stat.Name][]numbers.Mention{}, Spare: j.numbers.Spare(page),
	}
	for _, s := range h.form.Stats {
		if mentions := j.numbers.Mentions(page, s); mentions != nil {
			printed.Last[s.Of], printed.Mentions[s.Of] = mentions[len(mentions)-1].Value, mentions
		}
	}
	return printed
}

// holdForStats holds the mark for a statistic that is proven neither right nor wrong. A
// verified mistake in the statistics is proof for those that were marked wrong.
func (j *Judgement) holdForStats(d *result.Diagnosis) {
	explained := d != nil && d.Verified && hasKind(d.Mistakes, result.KindStats)
	// Without an answer to go with them, the statistics decide nothing.
	answered := slices.ContainsFunc(j.marks, func(m marks) bool {
		return m.failure == result.Pass || m.failure == result.WrongBoard
	})
	for _, doubt := range j.numbers.Doubts {
		if answered && (doubt.Follows || !explained) {
			const text = "It is not certain whether the program prints %s: %s. " +
				"Look at the output, and set the mark; or give the statistic a pattern that finds it."
			j.doubt(result.HeldUnreadable, fmt.Sprintf(text, doubt.Of.Describe(), doubt.Seen))
		}
	}
}
