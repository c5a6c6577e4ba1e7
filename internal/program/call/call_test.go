package call

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestParseKeepsTheCall(t *testing.T) {
	for _, text := range []string{
		"count(board, row0, column0)", "Solution().gameOfLife(board); board", `f(f(board), -1, true, "a\"b")`,
		"g = Life(size, false); g.cells = board; g.step(); g.cells",
	} {
		if c, err := Parse(text); err != nil || c.String() != text {
			t.Errorf("%s gave %s, %v", text, c, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "calls no function",
		"tick(bord)":             "bord has no value",
		"tick(board":             "cannot be read",
		"new Life(board).tick()": "leave out `new`",
		"Life.tick(board)":       "Life is no object yet",
		"board.tick()":           "not an object",
		"tick(board)[0]":         "no call, field, name or literal",
		"f(row0 + 1)":            "no call, field, name or literal",
		"f(1.5)":                 "not a whole number",
		`f("\n")`:                "printable",
		"g = f()":                "ends with an assignment",
		"board = f(); board":     "assigns to board",
		"g = f(); g = f(); g":    "twice",
		"f() }; func g() { f()":  "cannot be read",
		"zähle(board)":           "letters A to Z",
		"for { f() }":            "another kind",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}

func TestRequestText(t *testing.T) {
	got := Request{Input: "life.txt", Generations: 5, Start: [][]int{{0, 1, 0}, {1, 1, 0}}, Calls: []int{0, 4}}.Text()
	if got != "life.txt\n2 3 5 0\n0 1 0\n1 1 0\n2 0 4\n" {
		t.Error(got)
	}
}

func TestReadReply(t *testing.T) {
	got, err := ReadReply([]byte("ready\ncall 1\nvalue 3\nchanged\nraised a\tb\nend\ncall 0\nvalue [[1,"))
	want := []Outcome{{Index: 1, Values: []string{"3"}, Changed: true, Raised: "a\nb", Ended: true}, {}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, reply := range []string{"", "ready\nbroken oops\n", "ready\ncall 0\nbroken oops\n", "call 0\nend\n"} {
		if _, err := ReadReply([]byte(reply)); !errors.Is(err, ErrDriver) {
			t.Errorf("%q gave %v", reply, err)
		}
	}
}

func TestOutline(t *testing.T) {
	var p Plan
	for _, row := range []struct {
		text  string
		gives Type
	}{
		{"count(board, row0, column0)", NumberType},
		{"g = Life(size, false); g.cells = board; g.step(generations); g.cells", BoardType},
	} {
		c, _ := Parse(row.text)
		c.Gives = row.gives
		p.Calls = append(p.Calls, c)
	}
	want := Outline{
		Functions: []Signature{
			{"count", []Parameter{{"board", BoardType}, {"row", NumberType}, {"column", NumberType}}, NumberType, 0},
		},
		Classes: []Class{{
			Name: "Life",
			Constructors: []Signature{
				{"Life", []Parameter{{"size", PairType}, {"argument2", BooleanType}}, Nothing, 0},
			},
			Methods: []Signature{{"step", []Parameter{{"generations", NumberType}}, Nothing, 0}},
			Fields:  []Parameter{{"cells", BoardType}},
		}},
	}
	if got := p.Outline(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
