package judge

import (
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Observation is what a run tells a diagnosis.
type Observation struct {
	layout.Reading
	Printed PrintedStats
	// Broke says that the run crashed or was stopped before its output was complete.
	Broke bool
	// SameEnd says that it ends as every case does, though their answers differ.
	SameEnd bool
}

// ObserveCase returns the observation of one of Work.Runs.
func (j *Judgement) ObserveCase(i int) Observation {
	return j.observation(j.runs[i], endedBadly(j.marks[i].failure))
}

// Observe returns the observation of a probe.
func (j *Judgement) Observe(run Run) Observation {
	r := j.read(run)
	verdict, _ := r.ending(!r.isWrong(), true)
	return j.observation(r, verdict != result.Pass)
}

func (j *Judgement) observation(r *caseRun, broke bool) Observation {
	sameEnd := !broke && j.sameEnd != nil && r.endsLike(j.sameEnd)
	return Observation{Reading: r.reading, Printed: r.stats, Broke: broke, SameEnd: sameEnd}
}
