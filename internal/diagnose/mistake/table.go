// Package mistake is the table of what a beginner's slip does to a program's
// boards: each entry has an id, a text for the student and an effect on a
// model.Program. Mistakes in statistics change no board, and are not here.
package mistake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Entry is one mistake. Entries may share an id: they are then one slip, whose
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

	claims claim
	apply  func(*model.Program)
}

// The costs. Two common mistakes are a likelier story than one odd one.
const (
	common   = 10
	usual    = 12
	uncommon = 15
	rare     = 19
	odd      = 26
)

// claim is a set of the parts of a program. Two mistakes in one part do not combine.
type claim uint64

const (
	// Each of the first three has a bit for each side.
	claimBeyond claim = 1 << (4 * iota)
	claimCounted
	claimComputed
)

const (
	claimBirth claim = 1 << (12 + iota)
	claimSurvival
	claimSelf
	claimShape
	claimUpdate
	claimGenerations
	claimShift
	claimTransposed
	claimPart
	claimLost
	firstFamilyBit    = 22
	firstNeighbourBit = 40
)

// Assignment is what the table is made for.
type Assignment struct {
	// Programs are the right programs for the cases. Texts use the numbers of the first.
	Programs []*model.Program
	// Input says that programs read their start, List that they may read it as a
	// list of cells, and Counted that the list begins with its length.
	Input, List, Counted bool
	// Sizes are the numbers of cells in the starts that students know.
	Sizes []int
}

// Table holds the mistakes for one assignment. It grows as rules are tried, so
// it is not safe for concurrent use.
type Table struct {
	entries []Entry
	fixed   int
	right   *model.Program
	all     []*model.Program
	rules   map[ruleKey]Index
	ruleOf  map[Index]ruleKey
}

// Index is the place of an entry in a Table, from 1.
type Index uint16

// NewTable lists the mistakes that can be made in an assignment.
func NewTable(a Assignment) *Table {
	t := &Table{entries: make([]Entry, 1, 400), right: a.Programs[0], all: a.Programs, rules: map[ruleKey]Index{}, ruleOf: map[Index]ruleKey{}}
	t.addNeighbours()
	t.addRules()
	t.addUpdates()
	t.addEdges()
	if a.Input {
		t.addInputs(a)
	}
	t.addGenerations()
	t.fixed = len(t.entries)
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

// Indexes lists the entries, without the rules that Variations has added.
func (t *Table) Indexes() []Index {
	all := make([]Index, t.fixed-1)
	for i := range all {
		all[i] = Index(i + 1)
	}
	return all
}

// MaxMistakes is the most that a Set holds.
const MaxMistakes = 5

// Set is a combination of mistakes: ascending indexes, then zeros. The zero
// value is the right program.
type Set [MaxMistakes]Index

// Len is the number of mistakes.
func (s Set) Len() int {
	n := 0
	for n < len(s) && s[n] != 0 {
		n++
	}
	return n
}

// Indexes lists the mistakes.
func (s Set) Indexes() []Index { return s[:s.Len()] }

// Without returns the set with one mistake mended.
func (s Set) Without(i Index) Set {
	var rest Set
	n := 0
	for _, j := range s {
		if j != i {
			rest[n] = j
			n++
		}
	}
	return rest
}

// With adds a mistake, unless the set is full or has one in the same part.
func (t *Table) With(s Set, i Index) (Set, bool) {
	n := s.Len()
	if n == len(s) || t.claims(s)&t.entries[i].claims != 0 {
		return s, false
	}
	for ; n > 0 && s[n-1] > i; n-- {
		s[n] = s[n-1]
	}
	s[n] = i
	return s, true
}

// Force adds a mistake in place of those in the same part, unless the set is full.
func (t *Table) Force(s Set, i Index) (Set, bool) {
	for _, j := range s {
		if t.entries[j].claims&t.entries[i].claims != 0 {
			s = s.Without(j)
		}
	}
	return t.With(s, i)
}

func (t *Table) claims(s Set) claim {
	var c claim
	for _, i := range s {
		c |= t.entries[i].claims
	}
	return c
}

// Related lists the entries that touch only what two mistakes touch, and so might
// share out the same effect in another way.
func (t *Table) Related(a, b Index) []Index {
	both := t.entries[a].claims | t.entries[b].claims
	if both&(claimSelf|claimSurvival) != 0 {
		both |= claimSelf | claimSurvival
	}
	return slices.DeleteFunc(t.Indexes(), func(i Index) bool { return t.entries[i].claims&^both != 0 })
}

// Likely lists each mistake that is not speculative, and the pairs of common ones,
// with the most plausible first.
func (t *Table) Likely() []Set {
	var sets []Set
	for _, i := range t.Indexes() {
		if t.At(i).Speculative {
			continue
		}
		sets = append(sets, Set{i})
		for j := Index(1); j < i && t.At(i).Cost <= common; j++ {
			if pair, ok := t.With(Set{j}, i); ok && t.At(j).Cost <= common {
				sets = append(sets, pair)
			}
		}
	}
	slices.SortFunc(sets, t.Compare)
	return sets
}

// Cost is lower for a simpler and likelier set.
func (t *Table) Cost(s Set) int {
	cost := 0
	for _, i := range s {
		cost += t.entries[i].Cost
	}
	return cost
}

// Compare orders sets with the most plausible first.
func (t *Table) Compare(a, b Set) int {
	if d := t.Cost(a) - t.Cost(b); d != 0 {
		return d
	}
	return slices.Compare(a[:], b[:])
}

// Apply makes p the right program with a set of mistakes.
func (t *Table) Apply(p, right *model.Program, s Set) {
	p.Set(right)
	for _, i := range s {
		if i != 0 {
			t.entries[i].apply(p)
		}
	}
}

// Mistakes names a set, in the order of result.MistakeKinds and then by id.
func (t *Table) Mistakes(s Set) []result.Mistake {
	list := []result.Mistake{}
	for _, i := range s.Indexes() {
		list = append(list, t.At(i).Mistake)
	}
	kinds := result.MistakeKinds()
	slices.SortFunc(list, func(a, b result.Mistake) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	return list
}

// Join lists words as a sentence does: "a, b and c".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Plural gives a number with its noun: "1 cell", "2 cells".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
