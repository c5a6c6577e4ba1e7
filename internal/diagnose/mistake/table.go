// Package mistake is the table of the mistakes that change a program's boards: each entry
// has an id, a text for the student and an effect on a model.Program. Mistakes in
// statistics change no board, and are in package statmistake.
// It also knows every id, so that a scenario's deductions can be checked. It does no search.
package mistake

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Entry is one mistake. Entries may share an id: they are then one mistake, whose
// exact effect depends on the code around it.
type Entry struct {
	result.Mistake
	// Cost is lower for a mistake that is made more often.
	Cost int
	// Detail marks an entry that changes few cells or closely resembles another,
	// so that a search can reach it from a model that nearly fits.
	Detail bool
	// Speculative marks one of an open-ended family. No set of cases could catch
	// them all, so an audit leaves them out.
	Speculative bool

	// touches has the parts of the program that apply changes.
	touches parts
	apply   func(*model.Program)
}

// The costs. Two common mistakes are a likelier explanation than one odd one.
// Adding 1 or 2 to a cost orders the entries that are otherwise alike.
const (
	common   = 10
	usual    = 12
	uncommon = 15
	rare     = 19
	odd      = 26
)

// parts is a set of the parts of a program. Two mistakes in one part do not combine.
type parts uint64

const (
	// Each of the first three has a bit for each side.
	partBeyond parts = 1 << (4 * iota)
	partCounted
	partComputed
)

const (
	partBirth parts = 1 << (12 + iota)
	partSurvival
	partSelf
	partShape
	partUpdate
	partGenerations
	partShift
	partTransposed
	partListRead
	partLost
	partGuard
	// Each family of edge mistakes has a bit, and so has each neighbour.
	firstFamilyBit    = 23
	firstNeighbourBit = 40
)

// Assignment is what the table is made for.
type Assignment struct {
	// Programs are the right programs for the cases. Texts use the numbers of the first.
	Programs []*model.Program
	// Input says that programs read their start, List that they may read it as a
	// list of cells, and Counted that the list begins with its length.
	Input, List, Counted bool
	// Elementary says that the programs run Wolfram's rules on one row.
	Elementary bool
	// Sizes are the numbers of cells in the starts that students know.
	Sizes []int
}

// Table holds the mistakes for one assignment. It grows as rules are tried, so
// it is not safe for concurrent use.
type Table struct {
	entries []Entry
	// The entries before searchEnd are for the search, and the corners follow up to cornersEnd.
	searchEnd, cornersEnd int
	right                 *model.Program
	all                   []*model.Program
	elementary            bool
	rules                 map[ruleKey]Index
	// ruleOf has the halves of the rule that an entry changes.
	ruleOf map[Index][]ruleKey
}

// Index is the place of an entry in a Table, from 1.
type Index uint16

// NewTable lists the mistakes that can be made in an assignment.
func NewTable(a Assignment) *Table {
	t := &Table{right: a.Programs[0], all: a.Programs, rules: map[ruleKey]Index{}, ruleOf: map[Index][]ruleKey{}}
	// Index 0 stands for no mistake.
	t.entries = []Entry{{}}
	t.elementary = a.Elementary
	if t.elementary {
		t.addElementaryRules()
		t.addUpdates()
		t.addEdges()
	} else {
		t.addNeighbours()
		t.addRules()
		t.addSharedConditions()
		t.addUpdates()
		t.addEdges()
		t.addOverruns()
		t.addWrongSizes()
	}
	if a.Input {
		t.addInputs(a)
	}
	t.addGenerations()
	t.searchEnd = len(t.entries)
	if !t.elementary {
		t.addCorners()
	}
	t.cornersEnd = len(t.entries)
	return t
}

// add fills in an entry's name and text. The id is given without its kind.
func (t *Table) add(kind result.MistakeKind, id, text string, e Entry) Index {
	e.Mistake = result.Mistake{ID: result.MistakeID(string(kind) + "/" + id), Kind: kind, Text: text}
	t.entries = append(t.entries, e)
	return Index(len(t.entries) - 1)
}

func (t *Table) anyProgram(f func(*model.Program) bool) bool { return slices.ContainsFunc(t.all, f) }

// At returns an entry.
func (t *Table) At(i Index) *Entry { return &t.entries[i] }

// Indexes lists the entries, without the corners and the rules that Variations has added.
func (t *Table) Indexes() []Index {
	all := make([]Index, t.searchEnd-1)
	for i := range all {
		all[i] = Index(i + 1)
	}
	return all
}
