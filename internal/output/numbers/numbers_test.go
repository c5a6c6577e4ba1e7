package numbers_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func asked(t *testing.T, names ...string) []scenario.Stat {
	t.Helper()
	var stats []scenario.Stat
	for _, text := range names {
		text, label, _ := strings.Cut(text, "=")
		name, err := stat.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		stats = append(stats, scenario.Stat{Of: name, Label: label})
	}
	return stats
}

// outcome gives a letter for each statistic: right, wrong, missing, or ? for a doubt.
// Each run is a text and its right values, set apart by slashes.
func outcome(stats []scenario.Stat, texts, rights []string) string {
	var runs []numbers.Run
	for i, text := range texts {
		var lines []numbers.Line
		for l := range strings.SplitSeq(text, "\n") {
			lines = append(lines, numbers.Line{Text: l})
		}
		run := numbers.Run{Page: numbers.NewPage(lines, stats), Right: stat.Values{}}
		run.Given = []stat.Value{"5", "10", "20", "400", "100"}
		for k, value := range strings.Split(rights[i], "/") {
			run.Right[stats[k].Of] = stat.Value(value)
		}
		runs = append(runs, run)
	}
	reader := numbers.Learn(runs)
	letters := []byte(strings.Repeat("r", len(stats)))
	for k, s := range stats {
		for _, run := range runs {
			mentions := reader.Mentions(run.Page, s)
			if len(mentions) == 0 {
				letters[k] = 'm'
			} else if !s.Of.Agrees(mentions[len(mentions)-1].Value, run.Right[s.Of]) {
				letters[k] = 'w'
			}
		}
		for _, d := range reader.Doubts {
			if d.Of == s.Of {
				letters[k] = '?'
			}
		}
	}
	return string(letters)
}

// onLab fills a wording in for four runs: {R}, {C} and {P} are right, {r}, {c} and {p} one too many.
func onLab(t *testing.T, wording string) string {
	t.Helper()
	var texts, rights []string
	for _, v := range [][3]int{{8, 5, 88}, {1, 7, 104}, {3, 0, 41}, {6, 9, 120}} {
		n := strconv.Itoa
		fill := strings.NewReplacer(`\n`, "\n", `\t`, "\t", "{R}", n(v[0]), "{C}", n(v[1]), "{P}", n(v[2]),
			"{D}", n(400-v[2]), "{r}", n(v[0]+1), "{c}", n(v[1]+1), "{p}", n(v[2]+1))
		texts, rights = append(texts, fill.Replace(wording)), append(rights, fill.Replace("{R}/{C}/{P}"))
	}
	stats := asked(t, "row 10=Number in Row 10 ---> ", "column 10=Number in Column 10 ---> ",
		"population=Number of living organisms ---> ")
	return outcome(stats, texts, rights)
}

func TestEveryWordingIsReadAndNoneHidesASlip(t *testing.T) {
	data, err := os.ReadFile("testdata/wordings.txt")
	if err != nil {
		t.Fatal(err)
	}
	slips := []*strings.Replacer{
		strings.NewReplacer("{R}", "{r}"), strings.NewReplacer("{C}", "{c}"), strings.NewReplacer("{P}", "{p}"),
		strings.NewReplacer("{R}", "{C}", "{C}", "{R}"),
	}
	for wording := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n") {
		if got := onLab(t, wording); got != "rrr" {
			t.Errorf("%s: got %s", wording, got)
		}
		for _, slip := range slips {
			if wrong := slip.Replace(wording); onLab(t, wrong) == "rrr" {
				t.Errorf("%s passes", wrong)
			}
		}
	}
}

func TestWhatIsNotRight(t *testing.T) {
	for wording, want := range map[string]string{
		`Row 10: {C}\nColumn 10: {R}\nTotal: {P}`:                        "wwr",
		`Row 10: {C}/20\nColumn 10: {R}/20\nTotal: {P}`:                  "wwr",
		`Row 10: {C}, column 10: {R}, total: {P}`:                        "wwr",
		`Row 10 | Column 10 | Total\n{C} | {R} | {P}`:                    "wwr",
		`Row 10: {P}\nColumn 10: {C}\nTotal: {R}`:                        "wrw",
		`debug {R} {C} {P}\nRow 10: {r}\nColumn 10: {c}\nTotal: {p}`:     "www",
		`Row 10: {r}\nColumn 10: {c}\nTotal: {p}\ndebug {R} {C} {P}`:     "www",
		`debug row 10 = {R}\nRow 10: {r}\nColumn 10: {C}\nTotal: {P}`:    "wrr",
		`Row 10: {R}\nColumn 10: {C}\ndebug alive={P}\nTotal: {D}`:       "rr?",
		`Row 10: {R}\nColumn 10: {C}\nTotal: {p} (debug {P})`:            "rr?",
		`Fila: {R}\nVertical: {C}\nBichos: {P}\nBichos: {D}`:             "rr?",
		`Row 10: {R}\nRow 10: {r}`:                                       "wmm",
		`debug {R} {C} {P}\nFila: {r}\nVertical: {c}\nBichos: {p}`:       "???",
		`debug {R} {C} {P}\nTotal: 0`:                                    "rr?",
		`Row 10: {R}\nColumn 10: {C}\nTotal -{P}`:                        "rrw",
		`Row 10: {R}\nColumn 10: {C}\nDead: {P}`:                         "rr?",
		`Row 11: {R}\nColumn 11: {C}\nTotal: {P}`:                        "??r",
		`Fila: {R}\nVertical: {C}\nBichos: {p}`:                          "rr?",
		`{C} {R} {P}`:                                                    "?rr",
		`{R} {D} {p} {c} {D}`:                                            "???",
		`0 1 2 3 4 5 6 7 8 9 10 41 88 104 120`:                           "mmm",
		`Generation 5 on 20 x 20\nNumber in Row 10\nNumber in Column 10`: "mmm",
	} {
		if got := onLab(t, wording); got != want {
			t.Errorf("%s: got %s, want %s", wording, got, want)
		}
	}
}

func TestRunsThatAreFew(t *testing.T) {
	for _, c := range []struct{ stats, texts, rights, want string }{
		{"population,percent", "Alive: 1,234 (22,5 %)", "1234/22.5", "rr"},
		{"percent", "Percent alive: 22.50", "22.5", "r"},
		{"births,deaths,groups", "12 born, 7 died, 3 groups", "12/7/3", "rrr"},
		{"births,deaths", "7 born, 12 died", "12/7", "ww"},
		{"width,height,generation", "Width 4 height 3 after 30 generations", "4/3/30", "rrr"},
		{"kind,period,shift", "It is a spaceship of period 4\nshift: (1, -1)", "spaceship/4/1, -1", "rrr"},
		{"kind,period", "Not a still life. Oscillator, period 2", "oscillator/2", "rr"},
		{"kind", "A spaceship", "oscillator", "w"},
		{"kind", "Es un oscilador", "oscillator", "?"},
		{"shift", "Shift:-1, -2", "-1, -2", "r"},
		{"shift", "Shift: 1, 2", "-1, -2", "w"},
		{"kind,period", "Kind: none\nPeriod: none", "none/none", "rr"},
		{"layer 1,layer 2", "Layer 1: 4\nLayer 2: 6", "4/6", "rr"},
		{"layer 1,layer 2", "Layer 1: 6\nLayer 2: 4", "4/6", "ww"},
		{"row 10=Fila 10: ,population=Vivas: ", "Fila 10: 8\nvivas : 88", "8/88", "rr"},
		{"population=Alive: ,row 10", "Alive: 88\nRow 10 alive: 8", "88/8", "rr"},
		{"population", "No living cells", "0", "r"},
		{"population", "Total: ٨٨", "88", "r"},
		{"population", "Bichos: 88", "88", "?"},
		{"population", "Bichos: 88;Bichos: 88;Bichos: 7", "88;88;7", "?"},
		{"population", "Alive: 88\nTotal: 70", "88", "?"},
		{"population", "Step 5: 4 alive", "5", "?"},
		{"population", "Hay 1 bicho;Hay 2 bichos;Hay 7 bichos", "1;2;7", "r"},
		{"row 3", "Row 3: 2", "3", "w"},
		{"row 3,column 7", "a 3: 1\nb 7: 4;a 3: 2\nb 7: 5;a 3: 6\nb 7: 0", "1/4;2/5;6/0", "rr"},
		{"row 3,column 7", "b 7: 1\na 3: 4;b 7: 2\na 3: 5;b 7: 6\na 3: 0", "1/4;2/5;6/0", "?r"},
		{"row 3,column 7", "b 7: 1, a 3: 4;b 7: 2, a 3: 5;b 7: 6, a 3: 0", "1/4;2/5;6/0", "?r"},
		{"row 3,column 7", "1 a 3, 4 b 7;2 a 3, 5 b 7;6 a 3, 0 b 7", "1/4;2/5;6/0", "rr"},
		{"row 4,column 3", "a 3: 1\nb 2: 4;a 3: 2\nb 2: 5;a 3: 6\nb 2: 0", "1/4;2/5;6/0", "rr"},
		{"row 3,column 3", "a 1;a 2;a 4", "1/1;2/2;4/4", "rm"},
	} {
		stats := asked(t, strings.Split(c.stats, ",")...)
		got := outcome(stats, strings.Split(c.texts, ";"), strings.Split(c.rights, ";"))
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.texts, got, c.want)
		}
	}
}

func TestAPatternComesFirst(t *testing.T) {
	stats := asked(t, "population")
	stats[0].Pattern = regexp.MustCompile(`(\d+)\s+lebende`)
	for text, want := range map[string]string{
		"70 lebende\n88 lebende\nTotal: 3": "r", "88\nlebende": "r", "Total: 88": "r", "3 lebende\nTotal: 88": "w",
	} {
		if got := outcome(stats, []string{text}, []string{"88"}); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzLearn(f *testing.F) {
	f.Add("Row 2: 8, total 5%\n1) How many?\n٨,5,188 none\nShift:-1", "10th row 3\n\xff 4?\nstill life")
	f.Fuzz(func(t *testing.T, first, second string) {
		stats := asked(t, "row 2=Row: ", "population=", "percent", "shift", "kind")
		stats[1].Each = true
		// No text can spell these values.
		got := outcome(stats, []string{first, second}, []string{"x/x/x/x/x", "y/y/y/y/y"})
		if strings.Contains(got, "r") {
			t.Errorf("got %s", got)
		}
	})
}
