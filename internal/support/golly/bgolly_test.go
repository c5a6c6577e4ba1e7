package golly

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

const (
	quickLife      = "QuickLife"
	hashLife       = "HashLife"
	generations    = "Generations"
	largerThanLife = "Larger than Life"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func automaton(rule string) engine.Automaton {
	n := must(engine.ParseRule(rule))
	a := engine.Automaton{Grid: engine.Grid{Infinite: true}, Edges: n.Edges, Rule: n.Rule}
	if n.Grid != nil {
		a.Grid = *n.Grid
	}
	if n.Neighbourhood != nil {
		a.Neighbourhood = *n.Neighbourhood
	}
	return a
}

// A comparison is a soup that both engines run, each from its own reading of the rule.
type comparison struct {
	algorithm, rule string
	generations     int
}

// soup fills a bounded grid, or a square at the origin of the plane. It returns
// the board and the same cells as a file for bgolly.
func (c comparison) soup(r *rand.Rand, a engine.Automaton) (*engine.Board, string) {
	rows, columns := a.Grid.Rows, a.Grid.Columns
	if a.Grid.Infinite {
		rows, columns = 24, 24
	}
	seed := must(engine.NewBoard(a.Grid))
	var rle strings.Builder
	fmt.Fprintf(&rle, "#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = %s\n",
		-(a.Grid.Columns / 2), -(a.Grid.Rows / 2), columns, rows, c.rule)
	for row := range rows {
		for column := range columns {
			state := r.IntN(2)
			if r.IntN(8) == 0 {
				state = r.IntN(min(max(a.Rule.States, 2), 25))
			}
			must(0, seed.Set(engine.Point{Row: row, Column: column}, engine.State(state)))
			rle.WriteByte(".ABCDEFGHIJKLMNOPQRSTUVWX"[state])
		}
		rle.WriteString("$\n")
	}
	return seed, rle.String() + "!\n"
}

// bgolly returns what it prints when it runs a pattern and obeys some commands.
func bgolly(t *testing.T, rle, commands string, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "in.rle"), []byte(rle), 0o600))
	must(0, os.WriteFile(filepath.Join(dir, "commands"), []byte(commands), 0o600))
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "bgolly"), append(args, "--exec", "commands", "in.rle")...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly: %v\n%.1000s", err, out)
	}
	return string(out)
}

var populationLine = regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)$`)

// compare asks bgolly for every cell of a bounded grid. On the plane it asks for
// those that the engine says are not dead, and their number. It returns that number.
func (c comparison) compare(t *testing.T, r *rand.Rand) int {
	t.Helper()
	a := automaton(c.rule)
	seed, rle := c.soup(r, a)
	s := must(engine.Start(a, seed))
	must(0, s.Advance(t.Context(), int64(c.generations)))
	board := s.Board()

	var asked []engine.Point
	occupied := 0
	for p := range board.Cells() {
		if occupied++; a.Grid.Infinite {
			asked = append(asked, p)
		}
	}
	for i := range a.Grid.Rows * a.Grid.Columns {
		asked = append(asked, engine.Point{Row: i / a.Grid.Columns, Column: i % a.Grid.Columns})
	}
	var commands strings.Builder
	if c.algorithm == hashLife && a.Grid.Infinite {
		fmt.Fprintf(&commands, "step %d\n", c.generations)
	} else {
		commands.WriteString(strings.Repeat("step 1\n", c.generations))
	}
	for _, p := range asked {
		fmt.Fprintf(&commands, "get %d %d\n", p.Column-a.Grid.Columns/2, p.Row-a.Grid.Rows/2)
	}

	out := bgolly(t, rle, commands.String(), "-a", c.algorithm)
	answers, populations := strings.Split(out, " -> ")[1:], populationLine.FindAllStringSubmatch(out, -1)
	if len(answers) != len(asked) || len(populations) == 0 {
		t.Fatalf("%+v: bgolly says\n%.1000s", c, out)
	}
	for i, p := range asked {
		if want, _, _ := strings.Cut(answers[i], "\n"); strconv.Itoa(int(board.Get(p))) != strings.TrimSpace(want) {
			t.Fatalf("%+v: the cell %+v is %d, but bgolly has %s, from\n%s", c, p, board.Get(p), want, rle)
		}
	}
	if want := strings.ReplaceAll(populations[len(populations)-1][1], ",", ""); strconv.Itoa(occupied) != want {
		t.Fatalf("%+v: %d cells, but bgolly has %s, from\n%s", c, occupied, want, rle)
	}
	return occupied
}

// digits returns some of the counts from first to last.
func digits(r *rand.Rand, first, last int) string {
	var text string
	for n := first; n <= last; n++ {
		if r.IntN(5) < 2 {
			text += strconv.Itoa(n)
		}
	}
	return text
}

func lifeLike(suffix string, neighbours int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		return "B" + digits(r, 1, neighbours) + "/S" + digits(r, 0, neighbours) + suffix
	}
}

func withStates(suffix string, neighbours int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		return fmt.Sprintf("%s/%s/%d%s", digits(r, 0, neighbours), digits(r, 1, neighbours), 3+r.IntN(6), suffix)
	}
}

// withRange keeps the counts near those of a soup, so that it lives a while.
func withRange(shape string, share float64) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		reach := 2 + r.IntN(4)
		span := func() string {
			size := share * float64((2*reach+1)*(2*reach+1))
			return fmt.Sprintf("%d..%d", 1+int(size*0.25*r.Float64()), int(size*(0.3+0.3*r.Float64())))
		}
		return fmt.Sprintf("R%d,C%d,M%d,S%s,B%s,N%s", reach, r.IntN(5), r.IntN(2), span(), span(), shape)
	}
}

func fixed(rule string) func(*rand.Rand) string { return func(*rand.Rand) string { return rule } }

func TestSoupsAgreeWithBgolly(t *testing.T) {
	// bgolly enlarges a grid that is narrower than twice the range.
	narrow, wide := []string{"1,9", "9,1", "2,2", "20,13", "65,6", "257,4"}, []string{"11,12", "33,20", "70,11"}
	for name, family := range map[string]struct {
		algorithm string
		rule      func(*rand.Rand) string
		sizes     []string
	}{
		"Life":                     {quickLife, fixed("B3/S23"), narrow},
		"Moore":                    {quickLife, lifeLike("", 8), narrow},
		"von Neumann":              {quickLife, lifeLike("V", 4), narrow},
		"hex":                      {quickLife, lifeLike("H", 6), narrow},
		"Generations":              {generations, withStates("", 8), narrow},
		"Generations, von Neumann": {generations, withStates("V", 4), narrow},
		"Generations, hex":         {generations, withStates("H", 6), narrow},
		"Bosco's rule":             {largerThanLife, fixed("R5,C0,M1,S34..58,B34..45,NM"), wide},
		"range, square":            {largerThanLife, withRange("M", 1), wide},
		"range, diamond":           {largerThanLife, withRange("N", 0.5), wide},
		"range, circle":            {largerThanLife, withRange("C", 0.78), wide},
	} {
		for surface, suffix := range map[string]string{"dead edges": ":P", "torus": ":T", "plane": ""} {
			t.Run(name+", "+surface, func(t *testing.T) {
				r, cells := rand.New(rand.NewPCG(1, uint64(len(name+surface)))), 0
				for _, size := range family.sizes {
					rule := family.rule(r)
					if suffix != "" {
						rule += suffix + size
					}
					cells += comparison{family.algorithm, rule, 1 + r.IntN(12)}.compare(t, r)
				}
				if cells == 0 {
					t.Error("every soup died, so nothing was compared")
				}
			})
		}
	}
}

func TestLongRunsAgreeWithBgolly(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	for _, c := range []comparison{
		{hashLife, "B3/S23", 1 << 12}, {hashLife, "B3/S23", 1 << 28}, {quickLife, "B3/S23", 1234},
		{quickLife, "B36/S23", 777}, {quickLife, "B2/S34H", 300}, {quickLife, "B13/S012V", 99},
		{quickLife, "B3/S23:T40,30", 9001}, {quickLife, "B36/S23:P40,30", 9001},
		{generations, "/2/3", 150}, {generations, "345/2/4:T16,16", 1000},
	} {
		if c.compare(t, r) == 0 {
			t.Errorf("%+v: the soup died, so nothing was compared", c)
		}
	}
}

// bgolly shows B0 against a flashing background. It has the true cells on even
// generations of a torus if S8 is absent, and with dead edges by Larger than Life.
func TestBirthOnZeroAgreesWithBgolly(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 1))
	for range 8 {
		rule := fmt.Sprintf("B0%s/S%s:T21,14", digits(r, 1, 8), digits(r, 0, 7))
		comparison{quickLife, rule, 2 + 2*r.IntN(5)}.compare(t, r)
	}
	if version := bgolly(t, "x = 1, y = 1\no!\n", ""); !strings.Contains(version, "bgolly 3.") {
		t.Skip("from version 4, bgolly flashes the background under Larger than Life too")
	}
	for range 8 {
		rule := fmt.Sprintf("R1,C0,M0,S2..%d,B0..%d,NM:P21,14", 2+r.IntN(7), r.IntN(5))
		comparison{largerThanLife, rule, 1 + r.IntN(9)}.compare(t, r)
	}
}

func TestALargeTorusAgreesWithBgolly(t *testing.T) {
	const rule, n = "B3/S23:T4100,700", 37
	a := automaton(rule)
	seed := must(engine.NewBoard(a.Grid))
	whole := engine.Box{Max: engine.Point{Row: a.Grid.Rows - 1, Column: a.Grid.Columns - 1}}
	must(0, pattern.Soup(seed, whole, 0.5, "torus"))
	s := must(engine.Start(a, seed))
	must(0, s.Advance(t.Context(), n))

	dir := t.TempDir()
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	must(0, os.WriteFile(in, must(pattern.Write(pattern.RLE, seed, pattern.WriteOptions{Rule: rule})), 0o600))
	args := []string{"-q", "-q", "-m", strconv.Itoa(n), "-o", out, in}
	if text, err := exec.CommandContext(t.Context(), testenv.Tool(t, "bgolly"), args...).CombinedOutput(); err != nil {
		t.Fatalf("bgolly: %v\n%s", err, text)
	}
	// bgolly crops what it writes, but a soup this large reaches every side.
	if !must(pattern.Decode(string(must(os.ReadFile(out))))).Equal(s.Board()) {
		t.Error("the boards differ")
	}
}
