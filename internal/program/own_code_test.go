package program

import (
	"strings"
	"testing"
)

func TestOwnCode(t *testing.T) {
	const life = "def step(board):\n    return [cell * 2 for cell in board]\nprint('done', step([1]))\n"
	const library = "def draw(board):\n    print(board)\n"
	course := NewCourseCode(set("kit.py", library), set("life.py", "def step(board):\n    pass\n"))
	digest := func(files ...string) string { return course.OwnCode(set(files...)).Digest }
	original := digest("life.py", life)
	disguised := strings.NewReplacer("step", "go", "board", "b", " * ", "*", ":\n", ":  # mine\n    '''Steps.'''\n")
	for _, c := range []struct {
		name  string
		files []string
		want  string
	}{
		{"other names, comments and spaces", []string{"main.py", disguised.Replace(life)}, original},
		{"line ends", []string{"life.py", strings.ReplaceAll(life, "\n", "\r\n")}, original},
		{"with the course's library under any name", []string{"life.py", life, "mine.py", library}, original},
		{"the starter alone", []string{"a.py", "def step(grid):\n    pass  # to do\n"}, ""},
		{"no source", []string{"about.pdf", "%PDF-"}, ""},
	} {
		if got := digest(c.files...); got != c.want || original == "" {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	for from, to := range map[string]string{"2": "3", "*": "+", "done": "over", "in board": "in cell"} {
		if digest("life.py", strings.Replace(life, from, to, 1)) == original {
			t.Errorf("%q in place of %q makes no difference", to, from)
		}
	}
}
