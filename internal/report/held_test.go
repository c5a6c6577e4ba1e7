package report

import (
	"strings"
	"testing"

	terminal "github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
)

func TestHeldMarksInCSV(t *testing.T) {
	text, notes := written(t, "csv", withHolds(graded()))
	has(t, text, "late,mistakes,held,provisional\n101,right,,10,pass,,,asks-question,10\n",
		"generations/too-few,,\n", "105,crashes,,10,crashed,,,asks-question missing-library,6\n")
	has(t, notes, "held for you to look at, so no mark is written for right (101), crashes (105)")
	has(t, textOf(t, "csv", withHolds(twoParts())),
		"score: Blinker,score: Second,held,provisional\n101,right,,20,pass,,,,10,asks-question,20\n")
}

func TestPlatformsGetOnlyFinalMarks(t *testing.T) {
	equal(t, textOf(t, "canvas", withHolds(graded())),
		byteOrderMark+"Student,ID,Section,Blinker\nPoints Possible,,,10\ninplace,102,,7\n山田太郎,103,,0\n")
	lacks(t, textOf(t, "canvas", withHolds(twoParts())), "right", "crashes", "unlucky")

	const sheet = "Identifier,Full name,Grade,Maximum Grade\n" +
		"Participant 101,right,4.00,10\nParticipant 102,inplace,1.00,10\nParticipant 104,unlucky,9.00,10\n"
	got, notes := fill(t, sheet, fromMoodle(withHolds(graded())))
	equal(t, got, strings.Replace(sheet, "1.00", "7.00", 1))
	has(t, notes, "crashes (105) -/10")
	got, _ = fill(t, sheet, fromMoodle(withHolds(only(right))))
	equal(t, got, sheet)
}

func TestTerminalEndsWithWhoIsHeld(t *testing.T) {
	endsWith := func(text, want string) {
		t.Helper()
		equal(t, text[max(len(text)-len(want), 0):], want)
	}
	endsWith(shown(t, withHolds(graded()), terminal.Style{}), `
5 students: 0 passed, 2 did not, 2 held, 1 not graded; mean 35%, median 35% of the final marks

Held for you to look at: 2 students. Their marks are provisional.
  asks-question  (2)
    right (101)  10/10  `+sawQuestion+`
    crashes (105)  6/10  `+sawQuestion+`
  missing-library  (1)
    crashes (105)  6/10  `+sawLibrary+"\n")

	one := shown(t, withHolds(only(right)), terminal.Style{Detail: true})
	has(t, one, "right (101)  10/10  pass  held: asks-question\n")
	endsWith(one, "  asks-question  (1)\n    right (101)  10/10  "+sawQuestion+"\n")
	has(t, shown(t, withHolds(twoParts()), terminal.Style{}), "pass (held)",
		"20/20  On scenarios/blinker.yaml: "+sawQuestion)

	large := shown(t, withHolds(classOf(500)), terminal.Style{})
	has(t, large, "  asks-question  (200)\n    student0000 (10000), student0004 (10004), ", "student0499 (10499)\n")
	endsWith(large, "student0004 (10004)  6/10  "+sawLibrary+"\n")
	if lines := strings.Count(large, "\n"); lines > 40 {
		t.Errorf("%d lines", lines)
	}
	lacks(t, shown(t, graded(), terminal.Style{}), "held", "Held")
}

// studentViews returns every report that the one student of a result may see.
func studentViews(t *testing.T, r *result.Result) map[Kind]string {
	views := map[Kind]string{}
	for _, kind := range []Kind{"gradescope", "junit", "github"} {
		views[kind] = textOf(t, kind, r)
	}
	for _, page := range feedback(t, r) {
		views["feedback"] = page
	}
	return views
}

func TestStudentsAreToldWhatTheyCanDo(t *testing.T) {
	for mark, who := range map[string]int{"10": right, "6": crashes} {
		r := withHolds(only(who))
		for kind, text := range studentViews(t, r) {
			t.Run(string(kind), func(t *testing.T) {
				want := mark + "/10"
				if kind == "feedback" {
					want = `<p class="mark">` + mark + "<"
				}
				has(t, text, want, "is provisional", "A person will look", "Make it run without asking.")
				lacks(t, text, "SECRET", "overrides", "apt install", "numpy")
			})
		}
		has(t, textOf(t, "html", r), "is provisional", "SECRET", "program.overrides")
	}
	if g := autograde(t, withHolds(only(crashes))); g.Score == nil || *g.Score != 6 {
		t.Errorf("Gradescope lacks the provisional mark: %+v", g)
	}
}

func TestTheGradersErrorIsForTheInstructor(t *testing.T) {
	r := only(unlucky)
	r.Submissions[0].Message = "javac is not installed (on Debian and Ubuntu: apt install default-jdk)"
	for _, text := range studentViews(t, r) {
		has(t, text, "The grader failed", "tell your instructor")
		lacks(t, text, "apt install", "javac")
	}
	has(t, textOf(t, "html", r), "apt install")
	has(t, shown(t, r, terminal.Style{Detail: true}), "apt install")
}

func TestAHeldPassIsNoPassInCI(t *testing.T) {
	r := withHolds(only(right))
	has(t, textOf(t, "junit", r), `skipped="1"`, `<skipped message="10/10, held: asks-question">`)
	has(t, textOf(t, "github", r), "::warning ", "0 passed, 1 held")
}

func TestHoldsSurviveSavingAndMerging(t *testing.T) {
	whole := withHolds(graded())
	var shards []*result.Result
	for i, part := range [][]result.Submission{whole.Submissions[:2], whole.Submissions[2:]} {
		shard := *whole
		shard.Shard, shard.Submissions = &result.Shard{Index: i + 1, Count: 2}, part
		shards = append(shards, must(result.Read(saved(t, "shard.json", textOf(t, "json", &shard)))))
	}
	text := textOf(t, "json", must(result.Merge(shards)))
	equal(t, text, textOf(t, "json", whole))
	has(t, text, `"reason": "missing-library"`, sawLibrary)
	lacks(t, textOf(t, "json", graded()), `"held"`)

	newer := must(result.Parse([]byte(strings.ReplaceAll(text, "asks-question", "newer-reason"))))
	has(t, textOf(t, "csv", newer), "101,right,,10,pass,,,newer-reason,10\n")
	_, err := result.Parse([]byte(strings.ReplaceAll(text, "asks-question", "")))
	refuses(t, err, `"101" is held, but no reason`)
}
