package marks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
)

// mark gives one student's submissions their Marks, and settles their holds.
func (a *assignment) mark(id string) {
	e, work := a.entries[id], a.work[id]
	hasRubric := slices.ContainsFunc(a.parts, func(p part) bool { return len(p.rubric) > 0 })
	decides := len(e.numbers) > 0 || e.sameAs+e.comment != ""
	isStale := e.files != "" && e.files != filesOf(work)
	waitsForDays := a.late != nil && work[0].Late && !e.has(DaysLate)
	counts := hasRubric || decides
	waits := isStale || waitsForDays
	if a.done[id] || !counts && !waits {
		return
	}
	a.done[id] = true

	var holds []result.Hold
	if e.sameAs != "" {
		holds = a.share(e, work)
	} else {
		a.addUp(e, work)
		holds = a.missing(work, waitsForDays)
	}
	adjust(work, e.numbers[Adjust])
	work[0].Marks.Comment = e.comment
	if isStale {
		holds = append(holds, result.Hold{Reason: result.HeldFilesChanged, Text: fmt.Sprintf(
			"The files have changed since they were marked. Look at them again, and set %q to %q in the marks file.",
			Files, filesOf(work))})
	}
	for _, s := range work {
		s.Marks.Absent = !a.class.has(id)
		// A decision about other files settles nothing about these.
		if isReplaced := e.has(Score) || e.sameAs != ""; isReplaced && !isStale {
			s.Marks.Settled, s.Held = s.Held, nil
		}
		s.Held = slices.Concat(s.Held, holds)
	}
}

// addUp works out (program + rubric) less the late share of that.
func (a *assignment) addUp(e entry, work []*result.Submission) {
	for i, s := range work {
		s.Marks = &result.Marks{Program: s.Score, MaxScore: s.MaxScore, DaysLate: e.numbers[DaysLate]}
		for _, item := range a.parts[i].rubric {
			scored := result.RubricScore{RubricItem: item}
			if e.has(Column(item.Name)) {
				scored.Score = new(result.Round(e.numbers[Column(item.Name)]))
			}
			s.Marks.Rubric = append(s.Marks.Rubric, scored)
			s.Marks.MaxScore = result.Round(s.Marks.MaxScore + item.Points)
		}
	}
	if e.has(Score) {
		setScore(work, result.Round(e.numbers[Score]))
	}
	// The penalty is rounded as a running total, so that the parts add up to that of the whole.
	var earnedSoFar, lostSoFar float64
	for _, s := range work {
		m := s.Marks
		if m.Program == nil {
			continue
		}
		earned := *m.Program
		for _, item := range m.Rubric {
			earned += orZero(item.Score)
		}
		if a.late != nil {
			m.LateShare = min(a.late.AtMost, m.DaysLate*a.late.PerDay)
		}
		earnedSoFar += earned
		lost := result.Round(earnedSoFar - result.Round(earnedSoFar*(1-m.LateShare)))
		m.LatePoints, lostSoFar = result.Round(lost-lostSoFar), lost
		m.Score = new(result.Round(earned - m.LatePoints))
	}
}

func orZero(score *float64) float64 {
	if score == nil {
		return 0
	}
	return *score
}

// setScore makes the programs' marks add up to a person's score. The parts that are not proven change first.
func setScore(work []*result.Submission, score float64) {
	var unproven, proven []*result.Submission
	for _, s := range work {
		score -= orZero(s.Score)
		if s.Score == nil || len(s.Held) > 0 {
			unproven = append(unproven, s)
		} else {
			proven = append(proven, s)
		}
	}
	for _, s := range append(unproven, proven...) {
		part := clamp(orZero(s.Score)+score, s.MaxScore)
		score -= part - orZero(s.Score)
		s.Marks.Program, s.Marks.ByHand = &part, true
	}
}

// adjust adds points or takes them off, as far as each part has room.
func adjust(work []*result.Submission, points float64) {
	for _, s := range work {
		if m := s.Marks; m.Score != nil {
			score := clamp(*m.Score+points, m.MaxScore)
			change := score - *m.Score
			m.Score, m.Adjust, points = &score, result.Round(m.Adjust+change), points-change
		}
	}
}

func clamp(score, most float64) float64 { return result.Round(max(0, min(score, most))) }

// missing holds a mark for the cells that a person has yet to fill in.
func (a *assignment) missing(work []*result.Submission, waitsForDays bool) []result.Hold {
	where := "in the marks file."
	if !a.hasFile {
		where = "in a marks file: write one with --report marks=FILE, and name it with --marks FILE."
	}
	var empty []string
	for _, s := range work {
		for _, item := range s.Marks.Rubric {
			if item.Score == nil {
				empty = append(empty, item.Name)
			}
		}
	}
	var holds []result.Hold
	if len(empty) > 0 {
		text := fmt.Sprintf("Give the points for %s %s", strings.Join(empty, ", "), where)
		holds = append(holds, result.Hold{Reason: result.HeldRubric, Text: text})
	}
	if waitsForDays {
		text := fmt.Sprintf("The platform says that the work is late. Fill in %q (0 excuses it) %s", DaysLate, where)
		holds = append(holds, result.Hold{Reason: result.HeldLate, Text: text})
	}
	return holds
}

// share gives a student their partner's sum, and returns a hold unless that is final.
func (a *assignment) share(e entry, work []*result.Submission) []result.Hold {
	partner := a.work[e.sameAs]
	if partner == nil {
		a.addUp(e, work)
		text := fmt.Sprintf("The partner %s is not in this shard. Merge the shards.", e.sameAs)
		return []result.Hold{{Reason: result.HeldPartner, Text: text}}
	}
	a.mark(e.sameAs)
	for i, s := range work {
		m := result.Marks{Score: partner[i].Score, Program: partner[i].Score, MaxScore: partner[i].MaxScore}
		if partner[i].Marks != nil {
			m = *partner[i].Marks
		}
		m.SameAs, m.Comment, m.Settled = e.sameAs, "", nil
		s.Marks = &m
	}
	if slices.ContainsFunc(partner, func(s *result.Submission) bool { return !s.Final() }) {
		text := fmt.Sprintf("The mark is that of %s, which is not final. Settle that one.", e.sameAs)
		return []result.Hold{{Reason: result.HeldPartner, Text: text}}
	}
	return nil
}
