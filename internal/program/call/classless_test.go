package call

import "testing"

func TestWithoutWrappers(t *testing.T) {
	for text, want := range map[string]string{
		"Solution().gameOfLife(board); board":    "gameOfLife(board); board",
		"s = Solution(); s.count(s.step(board))": "count(step(board))",
		"Life().step(board)":                     "Life().step(board)",
		"Game(board).step()":                     "Game(board).step()",
		"g = Game(); g.step(); g.cells":          "g = Game(); g.step(); g.cells",
	} {
		c, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		plain := Plan{Calls: []Call{c}}.WithoutWrappers([]string{"life"})
		if got := plain.Calls[0].String(); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
