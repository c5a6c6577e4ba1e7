package stat_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

func name(t *testing.T, text string) stat.Name {
	t.Helper()
	n, err := stat.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		" Row 010": "row 10", "column7": "column 7", "row -3": "row -3", "POPULATION": "population",
		"populaton": `did you mean "population"`, "row": "needs a whole number", "row 1.5": "needs a whole number",
		"width 3": "takes no number",
	} {
		n, err := stat.Parse(text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && n.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, n, err, want)
		}
	}
}

func TestParseValue(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{"population", "088", "88"}, {"population", "2.5", ""}, {"population", "-1", ""}, {"population", "none", ""},
		{"percent", "22.50 %", "22.5"}, {"percent", "101", ""},
		{"kind", "Still-Life", "still life"}, {"kind", "glider", ""},
		{"period", "none", "none"}, {"shift", "(+1,-02)", "1, -2"}, {"shift", "1", ""},
	} {
		if got, err := name(t, tc.name).ParseValue(tc.text); string(got) != tc.want || (err == nil) != (tc.want != "") {
			t.Errorf("%s: ParseValue(%q) = %q, %v; want %q", tc.name, tc.text, got, err, tc.want)
		}
	}
}

func TestMeasure(t *testing.T) {
	// .**..   was   .*...
	// ....*         *...*
	// .*...         .....
	board, _ := pattern.Decode("x = 5, y = 3\nb2o$4bo$bo!")
	previous, _ := pattern.Decode("x = 5, y = 3\nbo$o3bo!")
	life := engine.Automaton{Grid: board.Grid()}
	subject := stat.Subject{Automaton: life, Generation: 7, Board: board, Previous: previous}
	for text, want := range map[string]stat.Value{
		"population": "4", "row 1": "2", "column 2": "2", "column 1": "0", "percent": "26.67", "births": "2",
		"deaths": "1",
		"groups": "3", "width": "4", "height": "3", "generation": "7", "kind": "none", "period": "none",
	} {
		if got, err := name(t, text).Measure(subject); got != want || err != nil {
			t.Errorf("%s = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	flat, plane := engine.Grid{Rows: 3, Columns: 5}, engine.Grid{Infinite: true}
	for _, tc := range []struct {
		name string
		grid engine.Grid
		ok   bool
	}{
		{"row 3", flat, true}, {"row 4", flat, false}, {"column 0", flat, false}, {"layer 1", flat, false},
		{"row -4", plane, true}, {"percent", plane, false},
	} {
		if err := name(t, tc.name).Check(tc.grid); (err == nil) != tc.ok {
			t.Errorf("%s on %s: %v", tc.name, tc.grid, err)
		}
	}
}

func TestJSON(t *testing.T) {
	const text = `{"kind":"still life","percent":22.5,"population":9007199254740993,"row 10":8,"shift":"-1, 2"}`
	var values stat.Values
	if err := json.Unmarshal([]byte(text), &values); err != nil {
		t.Fatal(err)
	}
	again, err := json.Marshal(values)
	if diff := cmp.Diff(text, string(again)); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}
