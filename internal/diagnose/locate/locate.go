// Package locate finds the line of a mistake. It tries small edits of the student's own tokens, the
// likeliest first, and keeps one only with proof. It knows no language, and it builds and runs
// nothing: its caller hands it a function that does.
package locate

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Try builds the edited files and runs them, first on the run that showed a symptom. It tests them
// against the model for these mistakes, and against the right answers.
type Try func(ctx context.Context, edited fileset.Set, before Symptom, among []result.MistakeID) (Outcome, error)

// Outcome is what came of editing a program.
type Outcome struct {
	// Removed is the mistake that the edit is proven to take away, or "".
	Removed result.MistakeID
	Symptom
}

// Program is a wrong program, with what is known of it.
type Program struct {
	*source.Project
	// Like is a case of the assignment, whose numbers say which edits are likely.
	Like *scenario.Case
	// Mistakes are those of its verified model, if it has one.
	Mistakes []result.Mistake
	Symptom  Symptom
}

// Found is the lines that are proven.
type Found struct {
	// Mistakes are the program's, with At and Edit on those that an edit takes away.
	Mistakes []result.Mistake
	// Slips are the other lines of edits that make the program right.
	Slips []result.Slip
}

// Work is counted in edits tried, so that every machine finds the same lines.
const (
	// maxWork bounds the search in one program.
	maxWork = 100
	// seldomWork is for a mistake that is seldom one token.
	seldomWork = 4
	// stoppedWork is what an edit counts for if it makes the program run until it is stopped.
	// Where the student's own program does so, most edits will, and count for stillStoppedWork.
	stoppedWork, stillStoppedWork = 5, 25
)

const (
	certain odds = 0
	seldom  odds = -20
	// No edit with these odds is tried.
	never odds = -1000
)

// lead is one fault to look for, with the edits that are still to be tried for it.
type lead struct {
	odds odds
	kind result.MistakeKind
	// mistake is nil for a fault that no model explains.
	mistake *result.Mistake
	// first is an edit that may have mended another slip, or nil, and symptom that of the program with it.
	first   *edit
	symptom Symptom
	// queue is filled when the lead is first followed.
	queue    []candidate
	isRanked bool
}

func leadAfter(first *edit, s Symptom, chance odds) *lead {
	return &lead{odds: chance, kind: s.kind(), first: first, symptom: s}
}

// fault is all that the order of the edits depends on.
type fault struct {
	kind  result.MistakeKind
	crash *line
}

type searcher struct {
	Program
	try    Try
	edits  []*edit
	leads  []*lead
	ranked map[fault][]candidate
	// tried has the outcome of each edit, after another or after nil.
	tried map[[2]*edit]Outcome
	work  int
}

// Search looks for the line of each mistake, and for one or two edits that make the program right.
func Search(ctx context.Context, p Program, try Try) (Found, error) {
	p.Mistakes = slices.Clone(p.Mistakes)
	s := &searcher{
		Program: p, try: try, edits: editsOf(p.OwnUnits(), numbersOf(p.Like)),
		ranked: map[fault][]candidate{}, tried: map[[2]*edit]Outcome{},
	}
	for i, m := range p.Mistakes {
		s.leads = append(s.leads,
			&lead{odds: oddsOfSlip(m.ID), kind: m.Kind, mistake: &p.Mistakes[i], symptom: p.Symptom})
	}
	if len(p.Mistakes) == 0 || p.Symptom.Stage == Crashed {
		s.leads = append(s.leads, leadAfter(nil, p.Symptom, certain))
	}
	slips, err := s.search(ctx)
	return Found{p.Mistakes, slips}, err
}

func (s *searcher) search(ctx context.Context) ([]result.Slip, error) {
	for s.work < maxWork {
		l, c := s.next()
		if l == nil {
			break
		}
		outcome, err := s.outcomeOf(ctx, l.first, c.edit, l.symptom)
		switch {
		case err != nil:
			return nil, err
		case outcome.Stage == Right && l.first != nil:
			return s.slipsOfPair(ctx, l.first, c.edit)
		case outcome.Stage == Right:
			return s.slipAt(c.edit, s.Symptom), nil
		case outcome.Removed != "" && len(s.Mistakes) == 1:
			// What is left is a fault that the model does not see.
			s.leads = []*lead{leadAfter(c.edit, outcome.Symptom, certain)}
		case outcome.Removed != "":
			s.leads = slices.DeleteFunc(s.leads, func(l *lead) bool { return l.mistake == nil || l.mistake.At != nil })
		case l.first == nil && l.odds == certain:
			chance := min(c.odds+progress(s.Symptom, outcome.Symptom), certain)
			s.leads = append(s.leads, leadAfter(c.edit, outcome.Symptom, chance))
		}
	}
	return nil, nil
}

// next returns the likeliest edit that is yet to be tried, and its lead, or nil.
func (s *searcher) next() (chosen *lead, _ candidate) {
	best := never
	for _, l := range s.leads {
		if l.odds <= best {
			continue
		}
		if !l.isRanked {
			l.queue, l.isRanked = s.queueFor(l), true
		}
		for len(l.queue) > 0 && !s.isNew(l.first, l.queue[0].edit) {
			l.queue = l.queue[1:]
		}
		if len(l.queue) > 0 && l.odds+l.queue[0].odds > best {
			chosen, best = l, l.odds+l.queue[0].odds
		}
	}
	if chosen == nil {
		return nil, candidate{}
	}
	return chosen, chosen.queue[0]
}

func (s *searcher) queueFor(l *lead) []candidate {
	f := fault{l.kind, s.lineAt(l.symptom.Crash)}
	if s.ranked[f] == nil {
		s.ranked[f] = rank(s.edits, f.kind, f.crash, numbersOf(s.Like))
	}
	queue := queueAfter(l.first, s.ranked[f])
	if l.mistake != nil && l.odds == seldom {
		return queue[:min(len(queue), seldomWork)]
	}
	return queue
}

func (s *searcher) isNew(first, e *edit) bool {
	_, isTried := s.tried[[2]*edit{first, e}]
	_, isTriedReversed := s.tried[[2]*edit{e, first}]
	return !isTried && !isTriedReversed
}

// lineAt returns nil for a place that is nil, or that has nothing to edit.
func (s *searcher) lineAt(place *result.Place) *line {
	if place == nil {
		return nil
	}
	for _, e := range s.edits {
		// Only a notebook's lines have other numbers than its code's.
		mayBe := e.line.number == place.Line || place.Cell > 0
		if mayBe && samePlace(s.placeOf(e), place) {
			return e.line
		}
	}
	return nil
}

func (s *searcher) placeOf(e *edit) *result.Place { return Place(s.Project, e.unit, e.line.number) }

// outcomeOf tries an edit after another, which may be nil. An edit by itself gives its line to a mistake it takes away.
func (s *searcher) outcomeOf(ctx context.Context, first, e *edit, before Symptom) (Outcome, error) {
	if outcome, isTried := s.tried[[2]*edit{first, e}]; isTried {
		return outcome, nil
	}
	edits := []*edit{e}
	var among []result.MistakeID
	for _, m := range s.Mistakes {
		if first == nil && m.At == nil {
			among = append(among, m.ID)
		}
	}
	if first != nil {
		edits = append(edits, first)
	}
	files, err := applied(s.Project, edits...)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := s.try(ctx, files, before, among)
	s.tried[[2]*edit{first, e}] = outcome
	switch {
	case outcome.Stage != Stopped:
		s.work++
	case before.Stage == Stopped:
		s.work += stillStoppedWork
	default:
		s.work += stoppedWork
	}
	for i := range s.Mistakes {
		if m := &s.Mistakes[i]; m.ID == outcome.Removed {
			m.At, m.Edit = s.placeOf(e), e.shown()
		}
	}
	return outcome, err
}

// slipsOfPair gives the lines of two edits that make the program right. Each must be needed.
func (s *searcher) slipsOfPair(ctx context.Context, first, second *edit) ([]result.Slip, error) {
	withoutFirst, err := s.outcomeOf(ctx, nil, second, s.Symptom)
	if err != nil {
		return nil, err
	}
	if withoutFirst.Stage == Right {
		return s.slipAt(second, s.Symptom), nil
	}
	withoutSecond := s.tried[[2]*edit{nil, first}]
	return append(s.slipAt(first, withoutFirst.Symptom), s.slipAt(second, withoutSecond.Symptom)...), nil
}

// slipAt returns the slip that an edit mends, unless a mistake has that edit. without is the
// symptom that the slip causes.
func (s *searcher) slipAt(e *edit, without Symptom) []result.Slip {
	at := s.placeOf(e)
	if at == nil || s.tried[[2]*edit{nil, e}].Removed != "" {
		return nil
	}
	return []result.Slip{{At: at, Edit: e.shown(), Hidden: without.Hidden}}
}
