package review

import (
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

const crowdedSurvive = `live = {tuple(map(int, line.split())) for line in open("in.txt") if line.strip()}
for r in range(1, 9):
    row = ""
    for c in range(1, 9):
        n = sum((r + i, c + j) in live for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
        if (r, c) in live:
            alive = n >= 2 and n <= 4
        else:
            alive = n == 3
        row += "*" if alive else "."
    print(row)
`

func TestTheLineAtFaultIsFoundOnRequest(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "python3")
	c := newCourse(t, "id\n")
	c.write("lab.yaml", "grid: 8\ngenerations: 1\nseed: {cells: [[3, 4], [4, 3], [4, 4], [4, 5], [5, 4]]}\n"+
		"program: {input: {file: in.txt, format: pairs}}\n")
	c.write("class/ann/life.py", crowdedSurvive)
	c = c.serve()
	if v := answerTo[studentView](c, "student?id=ann", ""); !v.CanLocate || len(v.Faults) > 0 {
		t.Fatalf("before the search, it is offered: %t, and the faults are %v", v.CanLocate, v.Faults)
	}
	answerTo[[]fault](c, "locate", asJSON(locateRequest{"ann"}))
	v := answerTo[studentView](c, "student?id=ann", "")
	if v.CanLocate || len(v.Faults) != 1 || v.Faults[0].Place != "life.py:7" {
		t.Errorf("after the search, it is offered: %t, and the faults are %v", v.CanLocate, v.Faults)
	}
}
