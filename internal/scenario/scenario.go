// Package scenario turns a YAML file into a validated Scenario, with the
// position of everything that a later message may point at. It reads seed
// files and follows extends. It steps no board and runs no program. Below it, yamlform checks
// the YAML, template fills templates, and edit writes changed copies of a file.
package scenario

import (
	"regexp"
	"time"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario/template"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// The model's types that its parts define.
type (
	// Position is a place in a file.
	Position = yamlform.Position
	// Error is one mistake in a scenario or in a seed file.
	Error = yamlform.Error
	// Errors is all that is wrong with a scenario.
	Errors = yamlform.Errors
	// Template is text that a Case fills in.
	Template = template.Template
)

// ErrorAt returns an Errors value for a mistake that was found after loading.
func ErrorAt(p Position, text string) error { return yamlform.ErrorAt(p, text) }

// Scenario is one file, with what it extends merged in and defaults filled.
type Scenario struct {
	// File is the path that the scenario was loaded by.
	File        string
	Name        string
	Description string
	// Submissions is the class to grade, as a path that can be opened, or "".
	Submissions string
	// Marks is the marks file, as a path that can be opened, or "". It is not among Files.
	Marks   string
	Grading Grading
	// Cases is never empty.
	Cases []*Case
	// Files lists all that the scenario is made of, as paths that can be opened:
	// itself, the files that it extends, seed files, and support files or folders.
	Files []string
	// Notes say how something doubtful was read.
	Notes []string

	digest func() string
	// support has each support file or folder once, and private what none of them may give away.
	support []*yamlform.Value
	private []privateFile
}

// Case is one run of an automaton, with all that it inherits.
type Case struct {
	Name     string
	Position Position
	Points   float64
	Hidden   bool

	Automaton   engine.Automaton
	Generations int64
	Until       engine.Until
	Seed        Seed
	Output      Output
	// Expect is ordered by generation, with the Final expectation last.
	Expect []Expectation
	// Program is nil where the case grades nothing.
	Program *Program
}

// Seed is generation 0.
type Seed struct {
	Board *engine.Board
	// Order lists the live cells as the source listed them, or is nil for row
	// by row.
	Order []engine.Point
	// File holds the course's own data file, where the seed is one, and Format
	// says what it is.
	File   []byte
	Format pattern.Format
}

// Language is a programming language, by the word that a scenario has for it, such as "cpp".
type Language string

// Show says which generations are printed.
type Show uint8

// The choices of output.show.
const (
	ShowLast Show = iota
	ShowEach      // 1 to the last
	ShowAll       // 0 to the last
	ShowList      // those in Output.List
)

// Output says how a run is printed.
type Output struct {
	Show Show
	// List is ascending, without repeats.
	List []int64
	// Glyphs has the text of a cell for each state: dead, alive, then the dying
	// states of a Generations rule.
	Glyphs []string
	// Age prints a live cell as the number of generations that it has lived,
	// from 1 up to MaxAge.
	Age   bool
	Ruler bool
	// Header stands once, first. Title stands above each board. Either may be nil.
	Header, Title *Template
	// Window is the part of the grid to print, from 0, or nil for the whole of a
	// bounded grid and none of an infinite one.
	Window *engine.Box
	Stats  []Stat
}

// MaxAge is the highest age that is printed: older cells show it too.
const MaxAge = 9

// Stat is a statistic that is printed.
type Stat struct {
	Of    stat.Name
	Label string
	// Each prints it under every board, not only the last.
	Each bool
	// Pattern, if not nil, has one capture, and finds the value in a program's output.
	Pattern *regexp.Regexp
}

// Expectation is what must hold at one generation.
type Expectation struct {
	Position Position
	// Final means the generation at which the run ends; Generation is then unused.
	Final      bool
	Generation int64
	// Board may be nil. It is on the case's grid, or, where Output.Window is set,
	// on a bounded grid of the window's size.
	Board *engine.Board
	// BoardAt is the place of the board's first row.
	BoardAt Position
	Stats   []ExpectedStat
}

// ExpectedStat is the value that a statistic must have.
type ExpectedStat struct {
	Position Position
	Name     stat.Name
	Value    stat.Value
}

// Program says how a student's program is run. Case.Invocation fills in its
// templates.
type Program struct {
	// InputFile is the name of the file that the program reads, or "".
	InputFile string
	// InputFormat is that file's format, where InputTemplate is nil.
	InputFormat   pattern.Format
	InputTemplate *Template
	// ZeroBased says that InputFormat counts rows and columns from 0.
	ZeroBased bool
	// InputStyle is that of the course's own data file, or nil where there is none.
	InputStyle *pattern.Style
	Launch
	// WritesFile says that a file is graded, not standard output. OutputFile is
	// its name, or "" where the student chooses it.
	WritesFile bool
	OutputFile string
	// Languages are those that students may use, or nil for any.
	Languages []Language
	// OwnStart says that the program chooses its start. The case's seed is then only a sample.
	OwnStart bool
	// Calls, if there are any, are graded in the place of what a program prints. Plan is what a driver
	// is built from: it has all of the case's calls, even in a copy that ForCall has made.
	Calls []Call
	Plan  call.Plan
	// Support lists the course's own files and folders, as paths that can be opened.
	Support []string
	// Handout lists the support files and folders that students may have.
	Handout []string
	// Overrides maps a student's id or name to what replaces the input file or parts of Launch.
	Overrides map[string]Launch
	Limits    Limits
}

// Launch is the part of Program that can differ for one student. In an
// override, what is nil or empty is not overridden.
type Launch struct {
	Args  []*Template
	Stdin *Template
	// Build and Run are shell lines.
	Build, Run string
	// input holds, in an override, the fields of Program that describe the student's own input file.
	input *Program
}

// Limits bound one run. Sizes are in bytes.
type Limits struct {
	CPU, Wall      time.Duration
	Memory, Output int64
}

// Grading says how marks are given.
type Grading struct {
	result.Rules
	// Weights is nil where the file gives none; use For.
	Weights      *Weights
	Mentions     []*regexp.Regexp
	Signed       bool
	Deliverables []string
	// Deductions maps a mistake's id, or a kind, to a share of full marks.
	Deductions map[result.MistakeID]float64
	// DeductionAt has the place of each key of Deductions. Only their form has
	// been checked: this package does not know the table of mistakes.
	DeductionAt map[result.MistakeID]Position
}

// Weights are the shares of a case's points that its parts earn.
type Weights struct {
	Board, Stats, Layout, Extras float64
}
