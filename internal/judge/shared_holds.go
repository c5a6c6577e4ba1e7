package judge

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// This file has the grounds on which whole programs and called functions are held alike.

// WithHolds adds holds to a mark's. Each reason is given once, with the first text for it.
func WithHolds(held []result.Hold, more ...result.Hold) []result.Hold {
	for _, hold := range more {
		if hold.Reason == result.HeldVaries {
			// That is why no mistake explains it.
			held = slices.DeleteFunc(held, func(h result.Hold) bool { return h.Reason == result.HeldUnexplained })
		}
		if !slices.ContainsFunc(held, func(h result.Hold) bool { return h.Reason == hold.Reason }) {
			held = append(held, hold)
		}
	}
	return held
}

// WindowHold is for a run that stopped where it opened a window.
var WindowHold = result.Hold{
	Reason: result.HeldWindow,
	Text:   "The program opens a window. Run it on a computer with a screen, and set the mark.",
}

// UnfairHolds has the hold for a lost mark where no program could get every case right, or is nil.
func UnfairHolds(cases []*scenario.Case) []result.Hold {
	unfairness := scenario.Unfairness(cases)
	if unfairness == "" {
		return nil
	}
	text := "In this scenario " + unfairness + ", and grade again."
	return []result.Hold{{Reason: result.HeldUnfairCases, Text: text}}
}
