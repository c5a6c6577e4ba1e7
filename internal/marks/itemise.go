package marks

import (
	"github.com/lifecheck/lifecheck/internal/result"
)

// Itemise returns what each part that has a weight earns. Each is rounded by itself.
func (c Case) Itemise() []result.Part {
	var parts []result.Part
	add := func(name result.PartName, weight, share float64) {
		if weight > 0 {
			worth := c.Points * weight
			part := result.Part{Name: name, Score: result.Round(worth * share), MaxScore: result.Round(worth)}
			parts = append(parts, part)
		}
	}
	add(result.PartBoard, c.Weights.Board, c.Board)
	add(result.PartStats, c.Weights.Stats, c.Stats)
	add(result.PartLayout, c.Weights.Layout, c.Layout)
	add(result.PartExtras, c.Weights.Extras, c.Extras)
	return parts
}
