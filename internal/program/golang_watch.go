package program

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/preload"
)

// goHabits is what a Go program's source says of things that cannot be seen as it runs.
type goHabits struct {
	// Keyboard says that it reads standard input, and Waits that it has pauses that are not shortened.
	Keyboard, Waits bool
}

// complete fills in a Go program's report. Where the scenario gives answers, only a failure suggests too few.
func (h goHabits) complete(r preload.Report, run execution.Run, in Input) preload.Report {
	r.Pausing = h.Waits
	r.Asked = h.Keyboard && (in.Stdin == "" || run.Ending != execution.Finished)
	r.ReadToEnd = true
	return r
}

var (
	// goStandInImports are the packages that standins/go/files.go.txt uses.
	goStandInImports = []string{"os", "strings"}
	goFileCalls      = []string{"Open", "OpenFile", "ReadFile", "Stat", "Create", "WriteFile"}
)

// watchGo sends a Go program's paths and pauses through a stand-in. Go calls the
// kernel directly, so the run-time library would see nothing.
func (b *builder) watchGo(u *unit, hasGoroutines bool) {
	ts, habits := u.tokens, &b.recipe.Watch.Go
	name := fmt.Sprintf("lifecheck%d", crc32.ChecksumIEEE([]byte(u.path)))
	editsBefore := len(u.edits)
	for i := range ts {
		if ts.at(i+1) != "." {
			continue
		}
		switch pkg, member := ts.at(i), ts.at(i+2); {
		case pkg == "os" && member == "Stdin", pkg == "fmt" && strings.HasPrefix(member, "Scan"):
			habits.Keyboard = true
		case (pkg == "os" || pkg == "ioutil") && slices.Contains(goFileCalls, member):
			wrapGoPath(u, i+3, name+"Path")
		// Among goroutines, a pause can be what waits for the result.
		case pkg == "time" && member == "Sleep" && !hasGoroutines:
			u.replace(i, i+2, "func(d time.Duration) { "+name+"Pause(); time.Sleep(d / 1000) }")
		case pkg == "time" && slices.Contains([]string{"Sleep", "After", "Tick", "NewTicker", "NewTimer"}, member):
			habits.Waits = true
		}
	}
	if len(u.edits) == editsBefore || !ts.is(1, word) {
		return
	}
	for _, imported := range goStandInImports {
		u.insert(ts[1].end(), fmt.Sprintf("; import %s%s %[2]q", name, imported))
	}
	last, declarations := ts[len(ts)-1], goStandIn(name)
	if ts.at(len(ts)-1) != ";" {
		declarations = "; " + declarations
	}
	u.insert(min(last.end()+one(last.kind == quoted), len(u.text)), declarations)
}

// goStandIn returns standins/go/files.go.txt as one line, with name at the start of all that it declares.
func goStandIn(name string) string {
	text, _ := standIn("go/files.go.txt")
	var joined strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(string(text), "OWN", name)) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || strings.HasPrefix(line, "//"):
		case strings.HasSuffix(line, "{") || strings.HasSuffix(line, ":"):
			joined.WriteString(line + " ")
		default:
			joined.WriteString(line + "; ")
		}
	}
	return joined.String()
}

// wrapGoPath passes the first argument of the call that opens at the token open through a function.
func wrapGoPath(u *unit, open int, function string) {
	ts := u.tokens
	last := ts.closing(open)
	if last < 0 {
		return
	}
	end := open + 1
	for ; end < last && ts.at(end) != ","; end++ {
		end = max(end, ts.closing(end))
	}
	creating := ts.at(open-1) == "Create" || ts.at(open-1) == "WriteFile" ||
		slices.ContainsFunc(ts[open:last], func(t token) bool { return t.text == "O_CREATE" })
	u.insert(ts[open].end(), fmt.Sprintf("%s(%t, ", function, creating))
	u.insert(ts[end].start, ")")
}
