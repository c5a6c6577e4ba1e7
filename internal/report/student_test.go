package report

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	terminal "github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
)

// planted fails the second case, and marks all that is known of it.
func planted(secret string, hidden bool) *result.Result {
	r := only(inPlace)
	boards := map[string][2]string{"SECRET-A": {"5o$o!", "$5o!"}, "SECRET-B": {"o$o$o!", "3$2o!"}}[secret]
	stats := stat.Values{{Kind: stat.Pattern}: stat.Value(secret)}
	c := &r.Scenarios[0].Cases[1]
	c.Hidden, c.Stats, c.Golden = hidden, stats, secret
	c.Boards = []result.Board{{Generation: 2, RLE: "x = 5, y = 5\n" + boards[0]}}
	r.Scenarios[0].Notes, r.Scenarios[0].Digest = []string{secret}, secret
	r.Submissions[0].Cases[1] = result.CaseGrade{
		Name: "corner", Verdict: result.WrongBoard, Score: new(0.0), MaxScore: 4, Hidden: hidden,
		Messages: []string{secret}, Output: secret, Stderr: secret, Stats: stats,
		Boards: []result.Board{{Generation: 2, RLE: "x = 5, y = 5\n" + boards[1]}},
	}
	return r
}

// Whatever a hidden case holds, a student sees the same bytes, so nothing of it
// can be there in any encoding.
func TestHiddenCasesStayHidden(t *testing.T) {
	for name, see := range map[string]func(*result.Result) string{
		"feedback":   func(r *result.Result) string { return feedback(t, r)["inplace_102.html"] },
		"gradescope": func(r *result.Result) string { return textOf(t, "gradescope", r) },
		"junit":      func(r *result.Result) string { return textOf(t, "junit", r) },
	} {
		seen := see(planted("SECRET-A", true))
		has(t, seen, "corner")
		if lacks(t, seen, "SECRET"); seen != see(planted("SECRET-B", true)) {
			t.Errorf("%s depends on a hidden case", name)
		}
		has(t, see(planted("SECRET-A", false)), "SECRET-A")
	}
	lacks(t, textOf(t, "github", only(crashes)), "status 1")
	has(t, textOf(t, "html", planted("SECRET-A", true)), "SECRET-A")
}

func TestFactsAreShownBesideProvedMistakes(t *testing.T) {
	const fact = "It prints 7 as the population of a board with 3."
	one, all := only(inPlace), classOf(50)
	one.Submissions[0].Diagnosis.Facts, all.Submissions[inPlace].Diagnosis.Facts = []string{fact}, []string{fact}
	for name, text := range map[string]string{
		"one program": shown(t, one, terminal.Style{Detail: true}), "a small class": shown(t, one, terminal.Style{}),
		"a larger class": shown(t, all, terminal.Style{}),
		"html":           textOf(t, "html", one), "html of a class": textOf(t, "html", all),
		"feedback": feedback(t, one)["inplace_102.html"],
		"json":     textOf(t, "json", one), "junit": textOf(t, "junit", one), "github": textOf(t, "github", one),
		"gradescope": textOf(t, "gradescope", one),
	} {
		t.Run(name, func(t *testing.T) { has(t, text, "second array", fact) })
	}
}

func TestFeedbackHoldsNothingOfAClassmate(t *testing.T) {
	pages := feedback(t, sample())
	if len(pages) != 5 {
		t.Fatalf("%d pages", len(pages))
	}
	for i := range 5 {
		r := only(i)
		r.Skipped = nil
		for name, alone := range feedback(t, r) {
			if pages[name] != alone {
				t.Errorf("%s depends on the rest of the class", name)
			}
		}
	}
	has(t, pages["inplace_102.html"], "second array", "row 2, column 4 is alive, expected dead")
	has(t, pages["unlucky_104.html"], "No grade")
}

func TestFeedbackFileNames(t *testing.T) {
	ids := []string{"alice", "Bob", "bob", "../bob", "a/b", "a\\b", "a-b", "..", "", "CON", "nul.txt", "é",
		"e\u0301", strings.Repeat("長", 200), strings.Repeat("長", 201), hostile}
	r := classOf(len(ids))
	for i, id := range ids {
		r.Submissions[i].ID, r.Submissions[i].Name = id, id
	}
	files := slices.Collect(maps.Keys(feedback(t, r)))
	distinct := map[string]bool{}
	unsafe := regexp.MustCompile(`(?i)^[.-]|^(con|nul)\.|[\\/:*?"<>|\s\x00-\x1f]`)
	for _, name := range files {
		if distinct[strings.ToLower(name)] = true; unsafe.MatchString(name) || len(name) > 255 {
			t.Errorf("unsafe name %q", name)
		}
	}
	if len(distinct) != len(ids) || !distinct["alice.html"] {
		t.Errorf("files: %q", files)
	}
}

// autograded is results.json as Gradescope's documentation has it.
type autograded struct {
	Score  *float64
	Output string
	Tests  []struct {
		Name, Status, Output string
		Score                float64
		Max                  float64 `json:"max_score"`
	}
}

func autograde(t *testing.T, r *result.Result) (g autograded) {
	t.Helper()
	text := textOf(t, "gradescope", r)
	has(t, text, `"output_format": "text"`, `"test_output_format": "text"`, `"test_name_format": "text"`,
		`"stdout_visibility": "hidden"`, `"tests": [`)
	must(0, json.Unmarshal([]byte(text), &g))
	return g
}

func TestGradescope(t *testing.T) {
	both := twoParts()
	both.Submissions = both.Submissions[2:4]
	for want, r := range map[float64]*result.Result{10: only(right), 7: only(inPlace), 0: only(unbuilt),
		6: only(crashes), 17: both} {
		g := autograde(t, r)
		earned, possible := 0.0, 0.0
		for _, test := range g.Tests {
			earned, possible = earned+test.Score, possible+test.Max
			if (test.Status == "passed") != (test.Score >= test.Max) {
				t.Errorf("%+v", test)
			}
		}
		addsUp := result.Round(earned) == want && possible == float64(10*len(r.Submissions))
		if g.Score == nil || *g.Score != want || !addsUp {
			t.Errorf("want %v, got %+v", want, g)
		}
	}
	has(t, autograde(t, only(unbuilt)).Output, "<iostrem>")
	_, err := Write(Request{"gradescope", "-"}, graded(), nil)
	refuses(t, err, "5 students", "--program")
}

func TestGradescopeGivesNoMarkWithoutAGrade(t *testing.T) {
	broken, empty, half := sample(), graded(), twoParts()
	broken.Submissions, empty.Submissions, half.Submissions = nil, nil, half.Submissions[6:8]
	for why, r := range map[string]*result.Result{
		"The grader failed": only(unlucky), "fails its own checks": broken,
		"No submission": empty, "Second  10/10": half,
	} {
		g := autograde(t, r)
		if has(t, g.Output, "NOT GRADED", why); g.Score != nil || len(g.Tests) > 0 {
			t.Errorf("%s: %+v", why, g)
		}
		lacks(t, g.Output, "golden", "population")
	}
}

func TestPagesShowATotalAndItsParts(t *testing.T) {
	has(t, textOf(t, "html", twoParts()), `>Second</button>`, `>Total</button>`,
		`data-key="7">7/10</td><td class="figure" data-key="10">10/10</td>`+
			`<td class="figure" data-key="0.85">17/20</td>`,
		`data-key="-1">-/20</td>`)
	has(t, feedback(t, twoParts())["inplace_102.html"], `<p class="mark">17<`, `<h3 class="part">Blinker`,
		`<h3 class="part">Second`)
}
