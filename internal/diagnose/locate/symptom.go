package locate

import "github.com/lifecheck/lifecheck/internal/result"

// Stage is how far a program gets on the first run that it fails.
type Stage uint8

// The stages, from the worst.
const (
	NotBuilt Stage = iota
	// Stopped says that a limit ended the run, which then cost far more than most.
	Stopped
	Crashed
	NoBoard
	WrongBoard
	WrongStats
	// Right says that it fails no case and no fresh start.
	Right
)

// Symptom is how a program goes wrong. But for Right, it only guides the search.
type Symptom struct {
	Stage Stage
	// Run is the caller's number for the run that it fails, and Hidden says that students may not know of it.
	Run    int
	Hidden bool
	// Crash is the line of a crash, if that is known.
	Crash *result.Place
	// Wrong counts the cells that are wrong, or else the statistics.
	Wrong int
	// Resembles is a mistake that would give the run's boards by itself, or "".
	Resembles result.MistakeID
}

func (s Symptom) kind() result.MistakeKind {
	switch {
	case s.Stage == Stopped:
		return spins
	case s.Stage == Crashed:
		return crashes
	case s.Stage == NoBoard:
		return misprints
	case s.Stage == WrongStats:
		return result.KindStats
	case signsOf[s.Resembles.Kind()].code != nil:
		return s.Resembles.Kind()
	}
	return missteps
}

// progress says how much likelier an edit is to have mended one of two slips, now that it has changed the symptom.
func progress(before, after Symptom) odds {
	const slight, fair, strong = 10, 30, 55
	switch {
	case after.Stage <= Stopped:
		return never
	case after.Stage < before.Stage:
		// A slip that ends a loop early can hide one that crashes.
		return -2 * slight
	case after.Run != before.Run, after.Stage == WrongStats && before.Stage != WrongStats:
		return strong
	case after.Resembles != "" && before.Resembles == "":
		return fair + slight
	case after.Stage > before.Stage:
		return fair - slight
	case after.Stage == Crashed && !samePlace(before.Crash, after.Crash):
		return slight
	case after.Stage == WrongStats && after.Wrong < before.Wrong:
		return strong
	case 3*after.Wrong < 2*before.Wrong:
		return fair
	case after.Wrong == before.Wrong:
		return -fair
	}
	return -slight
}

func samePlace(a, b *result.Place) bool {
	return a == nil && b == nil || a != nil && b != nil && a.String() == b.String()
}
