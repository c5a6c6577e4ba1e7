package marks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Apply is the one step from a result and its marks file to final marks. It returns a new result,
// in which submissions have their Marks and the holds that are left. An error names each line at fault.
//
// A nil file is an empty one. The file is for the scenarios named, or else for all, and they count
// as one assignment. Whatever an earlier file did to those is undone first.
func Apply(r *result.Result, f *File, scenarios ...string) (*result.Result, error) {
	marked := withoutMarks(r, scenarios)
	carry(marked, f, scenarios)
	a, err := newAssignment(marked, scenarios)
	if err != nil || len(a.parts) == 0 {
		return marked, err
	}
	if r.Run != "" {
		return nil, errors.New("marks are not applied to part of the cases; grade without --run")
	}
	if a.entries, err = f.entries(a); err != nil {
		return nil, err
	}
	a.hasFile = f != nil
	a.addAbsent(marked)
	if err := a.gather(marked); err != nil {
		return nil, err
	}
	for id := range a.work {
		a.mark(id)
	}
	return marked, nil
}

// ApplyLateness is Apply for one program on a platform that knows how late it is, and has its own rubric.
func ApplyLateness(r *result.Result, days float64) (*result.Result, error) {
	marked := withoutMarks(r, nil)
	a, err := newAssignment(marked, nil)
	if err == nil {
		err = a.gather(marked)
	}
	if err != nil {
		return nil, err
	}
	for i := range a.parts {
		a.parts[i].rubric = nil
	}
	for _, work := range a.work {
		a.addUp(entry{numbers: map[Column]float64{DaysLate: days}}, work)
		for _, s := range work {
			s.Late = true
		}
	}
	return marked, nil
}

func isAmong(scenarios []string, file string) bool {
	return len(scenarios) == 0 || slices.Contains(scenarios, file)
}

// withoutMarks returns a copy of the result as the programs alone left it.
func withoutMarks(r *result.Result, scenarios []string) *result.Result {
	bare := *r
	bare.Submissions = make([]result.Submission, 0, len(r.Submissions))
	for _, s := range r.Submissions {
		if s.Marks != nil && isAmong(scenarios, s.Scenario) {
			if s.Marks.Absent {
				continue
			}
			own := slices.DeleteFunc(slices.Clone(s.Held), func(h result.Hold) bool { return h.Reason.OfMarksFile() })
			s.Held, s.Marks = slices.Concat(s.Marks.Settled, own), nil
		}
		bare.Submissions = append(bare.Submissions, s)
	}
	return &bare
}

// assignment is the scenarios that share a marks file, while it is applied.
type assignment struct {
	parts  []part
	late   *result.LateRule
	bounds []bounds
	class  register
	// partial says that other students are in other shards.
	partial bool

	hasFile bool
	entries map[string]entry
	// work has each student's submissions, in the order of the parts. They point into the new result.
	work map[string][]*result.Submission
	done map[string]bool
}

// part is one scenario of an assignment.
type part struct {
	// sample is any submission to it.
	sample result.Submission
	// rubric leaves out the items of earlier parts, so that one that is inherited counts once.
	rubric []result.RubricItem
}

// maxDaysLate is a year. More is a date, or a number in the wrong column.
const maxDaysLate = 366

func newAssignment(r *result.Result, scenarios []string) (*assignment, error) {
	a := &assignment{partial: r.Sharded(), done: map[string]bool{}}
	points := map[string]float64{}
	var program, rubric float64
	for _, s := range r.Scenarios {
		first := slices.IndexFunc(r.Submissions, func(w result.Submission) bool { return w.Scenario == s.File })
		if first < 0 || !isAmong(scenarios, s.File) {
			continue
		}
		p := part{sample: r.Submissions[first]}
		program += p.sample.MaxScore
		for _, item := range s.Rubric {
			key := scenario.ColumnKey(item.Name)
			if earlier, repeated := points[key]; !repeated {
				points[key], rubric = item.Points, rubric+item.Points
				p.rubric = append(p.rubric, item)
				a.bounds = append(a.bounds, bounds{Column(item.Name), 0, item.Points})
			} else if earlier != item.Points {
				return nil, fmt.Errorf("%s: the rubric item %q has other points in another scenario of this "+
					"assignment; give them the same points, or different names", s.File, item.Name)
			}
		}
		a.late = cmp.Or(a.late, s.Late)
		if s.Late != nil && *a.late != *s.Late {
			return nil, fmt.Errorf("%s: grading.late differs in another scenario of this assignment; "+
				"set it in one of them", s.File)
		}
		a.parts = append(a.parts, p)
	}
	most := result.Round(program + rubric)
	a.bounds = append(a.bounds,
		bounds{Score, 0, result.Round(program)}, bounds{Adjust, -most, most}, bounds{DaysLate, 0, maxDaysLate})
	a.class = newRegister(slices.DeleteFunc(slices.Clone(r.Submissions), func(s result.Submission) bool {
		return !isAmong(scenarios, s.Scenario)
	}))
	return a, nil
}

// addAbsent gives an empty submission to each student who has a row and handed in nothing.
func (a *assignment) addAbsent(r *result.Result) {
	count := len(r.Submissions)
	for id, e := range a.entries {
		if a.class.has(id) || a.partial {
			continue
		}
		for _, p := range a.parts {
			r.Submissions = append(r.Submissions, result.Submission{
				ID: id, Name: cmp.Or(e.name, id), Platform: p.sample.Platform, Scenario: p.sample.Scenario,
				Verdict: result.NoEntryPoint, Score: new(0.0), MaxScore: p.sample.MaxScore,
				Message: "Nothing was handed in under this id.", Notes: []string{}, Cases: []result.CaseGrade{},
			})
		}
	}
	if len(r.Submissions) > count {
		r.SortSubmissions()
	}
}

// gather fills in work. It refuses scenarios that were given to different classes.
func (a *assignment) gather(r *result.Result) error {
	a.work = map[string][]*result.Submission{}
	for _, p := range a.parts {
		for i, s := range r.Submissions {
			if s.Scenario == p.sample.Scenario {
				a.work[s.ID] = append(a.work[s.ID], &r.Submissions[i])
			}
		}
	}
	for _, work := range a.work {
		// A submission that the grader failed on may have no digest.
		digest := filesOf(work)
		differs := func(s *result.Submission) bool { return s.Files != "" && s.Files != digest }
		if len(work) != len(a.parts) || slices.ContainsFunc(work, differs) {
			var files []string
			for _, p := range a.parts {
				files = append(files, p.sample.Scenario)
			}
			return fmt.Errorf("%s were not given the same submissions, so they cannot share a marks file; "+
				"give each assignment its own", strings.Join(files, " and "))
		}
	}
	return nil
}

func filesOf(work []*result.Submission) (digest string) {
	for _, s := range work {
		digest = cmp.Or(digest, s.Files)
	}
	return digest
}
