package report

import (
	"encoding/xml"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestJUnit(t *testing.T) {
	r := sample()
	// These two are alike once their dots are gone.
	r.Submissions[right].ID, r.Submissions[right].Name = "a.b", "a.b"
	r.Submissions[crashes].ID, r.Submissions[crashes].Name = "a_b", "a_b"
	text := textOf(t, "junit", r)
	has(t, text, `<testsuites name="lifecheck" tests="19" failures="9" errors="3">`,
		`<testcase classname="scenarios/glider" name="default" file="scenarios/glider.yaml" line="3">`,
		`<failure message="wrong-board, 7/10" type="wrong-board">Your program behaves`,
		`<error message="grader-error, -/10"`, "&lt;iostrem&gt;", "golden/old/gone.txt")
	seen := map[string]bool{}
	for _, name := range regexp.MustCompile(`classname="[^".]*" name="[^"]*"`).FindAllString(text, -1) {
		seen[name] = true
	}
	if len(seen) != 19 {
		t.Errorf("%d distinct tests of 19", len(seen))
	}
}

func TestJUnitIsValidWhateverTheBytes(t *testing.T) {
	r := poisoned()
	for b := range 256 {
		r.Submissions[inPlace].Cases[0].Stderr += string([]byte{byte(b)})
	}
	text := textOf(t, "junit", r)
	if err := xml.Unmarshal([]byte(text), new(struct{})); err != nil {
		t.Error(err)
	}
	lacks(t, text, "[[ATTACHMENT|")
	lint := exec.Command(testenv.Tool(t, "xmllint"), "--noout", "--nonet", saved(t, "junit.xml", text))
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("xmllint: %v\n%s", err, out)
	}
}

func TestGitHub(t *testing.T) {
	has(t, textOf(t, "github", sample()),
		"::error file=scenarios/glider.yaml,line=9,title=Glider%3A case default::population is 5, expected 6\n",
		"::error file=scenarios/glider.yaml,line=3,title=Glider%3A case default::golden/glider/default.txt:2: "+
			"generation 1 differs from the golden file%0A-    2",
		"::warning file=golden/glider/default.txt,line=2,", "::error file=golden/old/gone.txt,title=",
		"::warning file=scenarios/blinker.yaml,line=12,title=inplace (102) 7/10 wrong-board::", "(20%25 of full marks)",
		"::notice file=scenarios/blinker.yaml,title=right (101) 10/10 pass::",
		"::error file=scenarios/blinker.yaml,line=12,title=unlucky")
	has(t, textOf(t, "github", only(crashes)), "::error file=scenarios/blinker.yaml,line=20,")
}

func TestGitHubCannotBeForged(t *testing.T) {
	text := textOf(t, "github", poisoned())
	if got, want := strings.Count(text, "\n"), strings.Count(textOf(t, "github", sample()), "\n"); got != want {
		t.Errorf("%d commands, want %d", got, want)
	}
	command := regexp.MustCompile(`^::(error|warning|notice) (file=[^,:]+,)?(line=\d+,)?title=[^,:]+::[^\x00-\x1f]+\n$`)
	for line := range strings.Lines(text) {
		if !command.MatchString(line) {
			t.Errorf("not one annotation: %q", line)
		}
	}
	lacks(t, text, "##[")
}
