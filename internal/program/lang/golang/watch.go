package golang

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

var (
	// standInImports are the packages that standins/files.go.txt uses.
	standInImports = []string{"os", "strings"}
	fileCalls      = []string{"Open", "OpenFile", "ReadFile", "Stat", "Create", "WriteFile"}
)

// watch sends a Go program's paths and pauses through a stand-in. Go calls the
// kernel directly, so the run-time library would see nothing.
func watch(b *build.Builder, u *source.Unit, hasGoroutines bool) {
	ts, habits := u.Tokens, &b.Recipe.Watch.Habits
	name := fmt.Sprintf("lifecheck%d", crc32.ChecksumIEEE([]byte(u.Path)))
	edited := false
	for i := range ts {
		if ts.At(i+1) != "." {
			continue
		}
		switch pkg, member := ts.At(i), ts.At(i+2); {
		case pkg == "os" && member == "Stdin", pkg == "fmt" && strings.HasPrefix(member, "Scan"):
			habits.Keyboard = true
		case (pkg == "os" || pkg == "ioutil") && slices.Contains(fileCalls, member):
			edited = wrapPath(u, i+3, name+"Path") || edited
		// Among goroutines, a pause can be what waits for the result.
		case pkg == "time" && member == "Sleep" && !hasGoroutines:
			u.Replace(i, i+2, "func(d time.Duration) { "+name+"Pause(); time.Sleep(d / 1000) }")
			edited = true
		case pkg == "time" && slices.Contains([]string{"Sleep", "After", "Tick", "NewTicker", "NewTimer"}, member):
			habits.Waits = true
		}
	}
	if !edited || !ts.Is(1, source.Word) {
		return
	}
	for _, imported := range standInImports {
		u.Insert(ts[1].End(), fmt.Sprintf("; import %s%s %[2]q", name, imported))
	}
	last, declarations := ts[len(ts)-1], standInLine(b, name)
	if ts.At(len(ts)-1) != ";" {
		declarations = "; " + declarations
	}
	u.Insert(min(last.End()+source.OneIf(last.Kind == source.Quoted), len(u.Text)), declarations)
}

// standInLine returns standins/files.go.txt as one line, with name at the start of all that it declares.
func standInLine(b *build.Builder, name string) string {
	text := b.StandIn(standIns, "files.go.txt")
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

// wrapPath passes the first argument of the call that opens at the token open through a function.
// It reports whether there was such a call.
func wrapPath(u *source.Unit, open int, function string) bool {
	ts := u.Tokens
	last := ts.Closing(open)
	if last < 0 {
		return false
	}
	end := open + 1
	for ; end < last && ts.At(end) != ","; end++ {
		end = max(end, ts.Closing(end))
	}
	creating := ts.At(open-1) == "Create" || ts.At(open-1) == "WriteFile" ||
		slices.ContainsFunc(ts[open:last], func(t source.Token) bool { return t.Text == "O_CREATE" })
	u.Insert(ts[open].End(), fmt.Sprintf("%s(%t, ", function, creating))
	u.Insert(ts[end].Start, ")")
	return true
}
