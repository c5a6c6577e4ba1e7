// Package marks is the arithmetic of a grade: the weighted parts of a case, the total of the
// cases, deductions for mistakes, and the marks file that adds a person's decisions. It is pure.
// What is right, and whether a program's own mark is held, is for judge to decide.
package marks

import (
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Parts says how much of each part of a case is right, from 0 to 1.
type Parts struct{ Board, Stats, Layout, Extras float64 }

// Case is what one case is worth, and how much of it is right.
type Case struct {
	Points float64
	// Weights add up to 1.
	Weights scenario.Weights
	Parts
}

// Score is what the case earns. It is not rounded, so that a total is rounded only once.
func (c Case) Score() float64 {
	w := c.Weights
	return c.Points * (w.Board*c.Board + w.Stats*c.Stats + w.Layout*c.Layout + w.Extras*c.Extras)
}

// IsFull reports whether the case earns all its points, which it may with a wrong part of no weight.
func (c Case) IsFull() bool { return result.Round(c.Score()) == result.Round(c.Points) }

// Total returns what the cases earn and what they are worth, both rounded.
func Total(cases []Case) (score, maxScore float64) {
	for _, c := range cases {
		score += c.Score()
		maxScore += c.Points
	}
	return result.Round(score), result.Round(maxScore)
}
