package handout

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// What a handout says of how a program is run and marked.

func tellRun(c *scenario.Case) []string {
	p := c.Program
	var told, support []string
	if p.Languages != nil {
		var languages []string
		for _, l := range p.Languages {
			languages = append(languages, code(string(l)))
		}
		told = append(told, "Write your program in "+series(languages, "or")+".")
	}
	for _, file := range p.Support {
		support = append(support, code(filepath.Base(file)))
	}
	if support != nil {
		told = append(told, fmt.Sprintf("The course's own files are added to yours, and replace any of the "+
			"same name: %s. Those that you may have are under %s.", series(support, "and"), code(checkDir)))
	}
	if p.Build != "" {
		told = append(told, fmt.Sprintf("Your program is built with %s.", code(p.Build)))
	}
	if p.Run != "" {
		told = append(told, fmt.Sprintf("Your program is started with %s.", code(p.Run)))
	}
	const limits = "Each run may use %v of processor time, %v by the clock and %s of memory, and may print %s."
	return append(told, fmt.Sprintf(limits,
		p.Limits.CPU, p.Limits.Wall, message.Size(p.Limits.Memory), message.Size(p.Limits.Output)))
}

func tellDeliverables(g scenario.Grading) []string {
	var told []string
	for _, glob := range g.Deliverables {
		if glob == scenario.OutputDeliverable {
			told = append(told, "Hand in a file with your program's output, under any name.")
		} else {
			told = append(told, fmt.Sprintf("Hand in a file named like %s.", code(glob)))
		}
	}
	if told != nil {
		told = append(told, "An empty file does not count, and no file counts twice.")
	}
	return told
}

func tellCases(graded []*scenario.Case) []string {
	points := 0.0
	for _, c := range graded {
		points += c.Points
	}
	told := []string{fmt.Sprintf("Your program is run on %s, and marked out of %v.",
		message.Count(len(graded), "case", "cases"), result.Round(points))}
	if _, hidden := byVisibility(graded); len(hidden) > 0 {
		told = append(told, fmt.Sprintf("%s, so it must work for any start.",
			message.Count(len(hidden), "case is hidden", "cases are hidden")))
	}
	return told
}

func tellWeights(w scenario.Weights) []string {
	var shares []string
	for _, part := range []struct {
		what  string
		share float64
	}{
		{"the boards", w.Board},
		{"the statistics", w.Stats},
		{"the exact layout", w.Layout},
		{"the other text and files that are asked for", w.Extras},
	} {
		if part.share > 0 {
			shares = append(shares, fmt.Sprintf("%s for %s", percent(part.share), part.what))
		}
	}
	return []string{fmt.Sprintf("A case's points are %s.", series(shares, "and"))}
}

func tellRules(g scenario.Grading) []string {
	var told, rubric []string
	for _, item := range g.Rubric {
		line := fmt.Sprintf("%s: up to %v", code(item.Name), item.Points)
		if item.Description != "" {
			line += ", for " + code(strings.Join(strings.Fields(item.Description), " "))
		}
		rubric = append(rubric, line)
	}
	if rubric != nil {
		told = append(told, items("A person adds points for these:", rubric))
	}
	if g.Late != nil {
		told = append(told, fmt.Sprintf("Late work loses %s of its mark for each day, up to %s.",
			percent(g.Late.PerDay), percent(g.Late.AtMost)))
	}
	return told
}

func percent(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }

func tellDeductions(g scenario.Grading) []string {
	var prices []string
	for _, id := range slices.Sorted(maps.Keys(g.Deductions)) {
		// A hard-coded answer scores 0 whatever its price.
		if id != result.HardCoded && id != result.MistakeID(result.KindHardCoded) {
			prices = append(prices, fmt.Sprintf("%s: %s", code(string(id)), percent(g.Deductions[id])))
		}
	}
	if prices == nil {
		return nil
	}
	const lead = "If the grader can prove what your mistakes are, and all are of these kinds, " +
		"each costs at most this share of full marks, however many cases it fails:"
	return []string{items(lead, prices)}
}
