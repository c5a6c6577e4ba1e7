package audit

import (
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

func TestNumbersThatNoCaseVariesAreGaps(t *testing.T) {
	const (
		cells = "{{range .Cells}}{{.}} {{end}}"
		all   = "program: {stdin: '{{.Rows}} {{.Columns}} {{.Generations}} " + cells + "'}\n"
		pair  = "cases: [{name: a}, {name: b, hidden: true, "
	)
	for text, want := range map[string][]result.MistakeID{
		all:                                 {fixedSizeID, fixedGenerationsID, fixedCountID},
		"program: {stdin: '" + cells + "'}": {fixedCountID},
		"program: {input: {file: in, format: sized-picture}}":              {fixedSizeID},
		"program: {input: {file: in, format: picture}}":                    nil,
		all + pair + "grid: 9x12, seed: {pattern: block}}]":                {fixedSizeID, fixedGenerationsID},
		all + pair + "grid: 7x12, generations: 3, seed: {pattern: toad}}]": nil,
		// The last generation is not printed, so nothing shows how many were run.
		all + "output: {show: [1]}": {fixedSizeID, fixedCountID},
	} {
		f := must(Run(t.Context(), load(t, "grid: 9x10\ngenerations: 2\nseed: {pattern: glider}\n"+text)))
		got := slices.DeleteFunc([]result.MistakeID{fixedSizeID, fixedGenerationsID, fixedCountID},
			func(id result.MistakeID) bool { return gapFor(f.Gaps, id) == "" })
		if !slices.Equal(got, want) {
			t.Errorf("%s\ngot %v, want %v", text, got, want)
		}
	}
}

func TestAnotherSizeKeepsWhatTheCasesPromise(t *testing.T) {
	const head = "generations: 2\nseed: {pattern: glider}\nprogram: {input: {file: in, format: sized-pairs}}\n"
	for text, want := range map[string]string{
		"grid: 10":                            "8x8",
		"grid: 5x9":                           "7x11",
		"grid: 10\noutput: {stats: [row 10]}": "12x12",
	} {
		if got := vary(load(t, head+text).Cases).varied.Automaton.Grid.String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
