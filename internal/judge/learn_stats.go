package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

const (
	// maxSlotProbes is how many starts of lifecheck's own may be run to tell numbers apart.
	maxSlotProbes = 6
	// maxProbeGenerations keeps random starts from runs that only a known pattern makes cheap.
	maxProbeGenerations = 10_000
	// maxProbeSide is the most rows and columns that such a start covers.
	maxProbeSide = 32
)

// learnStats finds where the program prints its statistics, once the cases' boards are read.
func (j *Judgement) learnStats() error {
	// A run that broke off would show every number missing.
	complete := slices.DeleteFunc(slices.Clone(j.runs), (*caseRun).brokeOff)
	canProbe := len(complete) > 0
	if !canProbe {
		complete = j.runs
	}
	var samples []numbers.Run
	for _, r := range complete {
		run, err := r.numbersRun()
		if err != nil {
			return err
		}
		samples = append(samples, run)
	}
	j.numbers = numbers.Learn(samples)
	for try := 0; canProbe && try < maxSlotProbes; try++ {
		c := j.probeCase(complete, try)
		if c == nil {
			break
		}
		r, err := j.probe(c)
		if err != nil {
			return err
		}
		if r.brokeOff() {
			break
		}
		run, err := r.numbersRun()
		if err != nil {
			return err
		}
		samples = append(samples, run)
		j.numbers = numbers.Learn(samples)
	}
	for _, r := range j.runs {
		r.stats = j.readStats(r)
	}
	return nil
}

func (r *caseRun) brokeOff() bool { return r.Run.Ending != execution.Finished || !r.output.found }

// numbersRun sets a run's numbers beside the values that they may have.
func (r *caseRun) numbersRun() (numbers.Run, error) {
	c, last := r.Key.Case, lastShown(r.Key)
	run := numbers.Run{
		Page: numbers.NewPage(r.reading.Lines, r.form.Stats), Pictures: len(r.reading.Boards),
		Right: last.Stats, Own: stat.Values{},
	}
	rows, columns := int64(r.form.Rows), int64(r.form.Columns)
	startSize := c.Automaton.Rule.Live(c.Seed.Board).Population()
	for _, given := range []int64{rows, columns, rows * columns, last.Generation, startSize} {
		if given > 0 {
			run.Given = append(run.Given, stat.Int(given))
		}
	}
	frames := r.boards.frames(r.reading)
	for _, s := range r.form.Stats {
		if s.Of.Kind.Indexed() {
			run.Given = append(run.Given, stat.Int(int64(s.Of.Index)))
		}
		if len(frames) == 0 {
			continue
		}
		own := expectedStat{frame: len(frames) - 1, generation: last.Generation}
		if err := r.measure(s.Of, frames, &own); err != nil {
			return run, fmt.Errorf("case %q: %w", c.Name, err)
		}
		run.Own[s.Of] = own.value
	}
	return run, nil
}

// probeCase returns a random start for a statistic that more runs may settle, or nil.
func (j *Judgement) probeCase(complete []*caseRun, try int) *scenario.Case {
	for _, d := range j.numbers.Doubts {
		seldomChanges := d.Of.Kind.OfRun() || d.Of.Kind == stat.Generation
		if !d.MoreRuns || seldomChanges || j.work.Probe == nil {
			continue
		}
		for _, r := range complete {
			like := r.Key.Case
			if !r.asks(d.Of) || !like.HasInput() || like.Generations > maxProbeGenerations {
				continue
			}
			// A start that the case's format cannot hold leaves the doubt standing.
			if c, err := randomCase(like, try); err == nil {
				return c
			}
		}
	}
	return nil
}

func (r *caseRun) asks(name stat.Name) bool {
	return slices.ContainsFunc(r.form.Stats, func(s scenario.Stat) bool { return s.Of == name })
}

// randomStart is a random start, the same for each try. It is a third full, at which Life is liveliest.
func randomStart(like *scenario.Case, try int) []engine.Point {
	grid := like.Automaton.Grid
	rows, columns := min(grid.Rows, maxProbeSide), min(grid.Columns, maxProbeSide)
	if grid.Infinite {
		// With no edges to stop it, a large start would grow costly.
		rows, columns = maxProbeSide/4, maxProbeSide/4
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
func (j *Judgement) readStats(r *caseRun) PrintedStats {
	page := numbers.NewPage(r.reading.Lines, r.form.Stats)
	printed := PrintedStats{
		Last: stat.Values{}, Mentions: map[stat.Name][]numbers.Mention{}, Spare: j.numbers.Spare(page),
	}
	for _, s := range r.form.Stats {
		if mentions := j.numbers.Mentions(page, s); mentions != nil {
			printed.Last[s.Of], printed.Mentions[s.Of] = mentions[len(mentions)-1].Value, mentions
		}
	}
	return printed
}
