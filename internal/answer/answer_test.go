package answer_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func compute(t *testing.T, yaml string) *answer.Key {
	t.Helper()
	s, err := scenario.Parse("test.yaml", []byte(yaml))
	if err != nil {
		t.Fatal(err)
	}
	key, err := answer.Compute(t.Context(), s.Cases[0], true)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// These texts are what golden files hold, so none may ever change.
func TestText(t *testing.T) {
	const blinker = "grid: 3\nseed: {cells: [[2, 1], [2, 2], [2, 3]]}\n"
	for _, tc := range []struct{ why, yaml, want string }{
		{"header, titles and statistics",
			blinker + `generations: 1
output: {show: all, header: Top, title: "G{{.Generation}} P{{.Population}}",
 stats: [{of: births, label: "b ", each: true}, {of: row 1, label: "r "}]}`,
			"Top\n\nG0 P3\n...\n***\n...\n\nb 0\n\nG1 P3\n.*.\n.*.\n.*.\n\nb 2\nr 1\n"},
		{"a ruler over wide cells in a window",
			blinker + `generations: 0
output: {ruler: true, alive: "[]", dead: "  ", window: {top: 2, left: 2, rows: 2, columns: 2}}`,
			"       2 3\n\n 2     [][]\n 3         \n"},
		{"ages count from 1", blinker + "generations: 2\noutput: {age: true}", "...\n131\n...\n"},
		{"ages stop at 9, after a jump", blinker + "generations: 1000001\noutput: {age: true}", ".1.\n.9.\n.1.\n"},
		{"dying cells", "grid: 1x3\nrule: /2/3\ngenerations: 1\nseed: {cells: [[1, 1], [1, 3]]}\noutput: {dying: [o]}",
			"o*o\n"},
		{"layers", "grid: {rows: 1, columns: 2, layers: 2}\ngenerations: 0\nseed: {cells: [[1, 2, 2]]}",
			"Layer 1\n..\n\nLayer 2\n.*\n"},
		{"the plane with no window", "grid: infinite\ngenerations: 400\nseed: {pattern: glider}", "Population: 5\n"},
		{"a list that until cuts short",
			"grid: 1x2\ngenerations: 9\nuntil: extinct\nseed: {shape: full}\noutput: {show: [0, 5]}", "**\n"},
		{"a stable run knows what it found",
			"grid: 2\ngenerations: 9\nuntil: stable\nseed: {cells: [[1, 1], [1, 2], [2, 1]]}\noutput: {stats: [{of: " +
				"generation, label: \"g \"}, {of: kind, label: \"k \"}]}",
			"**\n**\n\ng 1\nk still life\n"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			page, err := compute(t, tc.yaml).Page()
			if diff := cmp.Diff(tc.want, page.Text); diff != "" || err != nil {
				t.Fatalf("%v (-want +got):\n%s", err, diff)
			}
			for _, placed := range page.Pictures {
				if back, ok := page.ReadBack(strings.Split(tc.want, "\n"), placed); !ok || !back.Equal(placed.Picture) {
					t.Errorf("%s does not read back", placed)
				}
			}
		})
	}
}

func TestRecordsKeepTheLastBoardOfALongRun(t *testing.T) {
	key := compute(t, "grid: 8\nedges: wrap\ngenerations: 320\nseed: {pattern: glider}")
	records := key.Records()
	first, last := records[0], records[len(records)-1]
	// A glider circles an 8x8 torus in 32 generations.
	spansTheRun := first.Generation == 0 && last.Generation == 320
	if len(key.History) != 321 || len(records) != 64 || !spansTheRun || first.RLE != last.RLE {
		t.Errorf("%d generations and %d records, from %v to %v", len(key.History), len(records), first, last)
	}
}
