package diagnose

import (
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/statmistake"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
)

// statSearch finds the mistake whose wrong values a printed number follows from run to run.
type statSearch struct {
	histories map[*run]*statmistake.History
	// spare has the slots that neither a statistic nor a mistake explains yet.
	spare []numbers.Slot
	// taken has the spare slots that turned out to be statistics.
	taken map[stat.Name]numbers.Slot
}

// printedIn picks one number out of a run's, or "".
type printedIn func(*run) stat.Value

func labelled(name stat.Name) printedIn { return func(r *run) stat.Value { return r.Stats[name] } }

func newStatSearch(histories map[*run]*statmistake.History) *statSearch {
	spare := map[numbers.Slot]stat.Value{}
	for r := range histories {
		maps.Copy(spare, r.Spare)
	}
	slots := slices.SortedFunc(maps.Keys(spare), numbers.Slot.Compare)
	return &statSearch{histories, slots, map[stat.Name]numbers.Slot{}}
}

// printed returns where a statistic that has been explained is printed.
func (s *statSearch) printed(name stat.Name) printedIn {
	if slot, isTaken := s.taken[name]; isTaken {
		return func(r *run) stat.Value { return r.Spare[slot] }
	}
	return labelled(name)
}

func (s *statSearch) explains(name stat.Name, entry *statmistake.Entry, printed printedIn) bool {
	for r, history := range s.histories {
		if slices.Contains(plan.AskedStats(r.key.Case), name) && !entry.Gives(history, name, printed(r)) {
			return false
		}
	}
	return true
}

// explainAll returns how each statistic comes about, unless one has no explanation.
func (s *statSearch) explainAll(names []stat.Name) (map[stat.Name]*statmistake.Entry, bool) {
	entries := map[stat.Name]*statmistake.Entry{}
	for _, name := range names {
		entries[name] = s.mistakeFor(name)
	}
	for _, name := range names {
		if entries[name] != nil {
			continue
		}
		// A number that is still spare may be this statistic, printed under an unknown label.
		if len(s.spare) > 0 || !s.explains(name, statmistake.NotPrinted, labelled(name)) {
			return nil, false
		}
		entries[name] = statmistake.NotPrinted
	}
	return entries, true
}

// mistakeFor returns how a statistic that is printed comes about, or nil.
func (s *statSearch) mistakeFor(name stat.Name) *statmistake.Entry {
	read := !s.explains(name, statmistake.NotPrinted, labelled(name))
	if s.explains(name, statmistake.Right, labelled(name)) {
		return statmistake.Right
	}
	for _, entry := range statmistake.Table {
		if entry == statmistake.NotPrinted {
			continue
		}
		if read && s.explains(name, entry, labelled(name)) {
			return entry
		}
		if !read && s.takeSpare(name, entry) {
			return entry
		}
	}
	return nil
}

// takeSpare finds a number that has no known label and follows a mistake. It then serves no other.
func (s *statSearch) takeSpare(name stat.Name, entry *statmistake.Entry) bool {
	for i, slot := range s.spare {
		values := map[stat.Value]bool{}
		for r := range s.histories {
			values[r.Spare[slot]] = true
		}
		inSlot := func(r *run) stat.Value { return r.Spare[slot] }
		if len(values) >= numbers.MinValues && s.explains(name, entry, inSlot) {
			s.spare, s.taken[name] = slices.Delete(s.spare, i, i+1), slot
			return true
		}
	}
	return false
}
