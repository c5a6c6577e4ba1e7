package source

import (
	"slices"
	"strings"
)

// Callable orders the units in which a driver seeks the functions that it calls. It returns nil if the student
// handed in no source. rivals are the student's other units that declare one of the same names as the Entry.
// As with Programs, nothing is tried to see how it would be graded.
func (p *Project) Callable(declared func(u *Unit, sought []string) []string) (_ *Program, rivals []*Unit) {
	age := map[string]int{}
	for _, f := range p.Submission.Files {
		age[f.Path] = f.Age
	}
	sought := p.Submission.Calls.Names()
	names, ranks := map[*Unit][]string{}, map[*Unit][]int{}
	for _, u := range p.Units {
		names[u] = declared(u, sought)
		traits := traitsOf(u, p.Submission)
		ranks[u] = []int{
			OneIf(!u.Support), OneIf(len(names[u]) > 0), OneIf(!u.IsHeader()), -age[u.Origin],
			OneIf(!looksStray(u.Path)), len(names[u]), OneIf(traits&isUnitTest == 0),
			OneIf(traits&speaksOfCells != 0), -strings.Count(u.Path, "/"), copyNumber(u.Path), len(u.Tokens),
		}
	}
	units := slices.Clone(p.Units)
	slices.SortStableFunc(units, func(a, b *Unit) int { return slices.Compare(ranks[b], ranks[a]) })
	if len(units) == 0 || units[0].Support {
		return nil, nil
	}
	entry := units[0]
	for _, u := range units[1:] {
		isOtherWork := !u.Support && !u.IsHeader() && u.Text != entry.Text
		if isOtherWork && ShareWord(names[u], names[entry]) {
			rivals = append(rivals, u)
		}
	}
	units = slices.DeleteFunc(units, func(u *Unit) bool { return !u.Language.LinksWith(entry.Language) })
	return &Program{Entry: entry, Units: units}, rivals
}
