package c

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// extrasHeader holds the functions of Windows and DOS compilers that a program calls.
const extrasHeader = build.StandInHeaders + "/lifecheck-extras.h"

func usesCurses(units []*source.Unit) bool {
	return slices.ContainsFunc(units, func(u *source.Unit) bool {
		return slices.Contains(u.Uses, "#curses.h") || slices.Contains(u.Uses, "#ncurses.h")
	})
}

// extraName finds the name that a line of standins/extras.h defines.
var extraName = lazy.Regexp(`^(?:#define |static [^(]*?)(\w+)\(|^#define (\w+) `)

// addExtras supplies only the functions that a program calls and does not define, so
// that its own gotoxy, or a variable called delay, clashes with nothing.
func addExtras(b *build.Builder, units []*source.Unit) {
	called, own := namesInUse(b, units)
	all := b.StandIn(standIns, "extras.h")
	var header, supplied []string
	for line := range strings.Lines(string(all)) {
		m := extraName().FindStringSubmatch(line)
		if m == nil || strings.HasPrefix(strings.ToLower(m[1]+m[2]), "lifecheck") {
			header = append(header, line)
		} else if name := m[1] + m[2]; called[name] && !own[name] && !usesCurses(units) {
			header, supplied = append(header, line), append(supplied, name)
		}
	}
	if len(supplied) == 0 {
		return
	}
	b.AddData(strings.TrimPrefix(extrasHeader, source.OwnFolder+"/"), []byte(strings.Join(header, "")))
	b.Note("supplied a stand-in for %s", strings.Join(slices.Compact(supplied), ", "))
	for _, u := range units {
		ts := u.Tokens
		for i := range ts {
			// A key that is only waited for must not be taken from the answers to later prompts.
			readsKey := ts.IsOneOf(i, supplied...) && strings.Contains(ts.At(i), "getch")
			if readsKey && ts.Are(i+1, "(", ")", ";") && startsStatement(ts, i) {
				u.Replace(i, i+2, "(void)0")
			}
		}
	}
}

// startsStatement tells "if (x) f();" from "c = (char)f();".
func startsStatement(ts source.Tokens, i int) bool {
	if ts.At(i-1) != ")" {
		return slices.Contains([]string{";", "{", "}", "else"}, ts.At(i-1))
	}
	for open := i - 2; open > max(i-source.MaxBracketed, 0); open-- {
		if ts.Closing(open) == i-1 {
			return slices.Contains([]string{"if", "for", "while"}, ts.At(open-1)) || ts.At(open+1) == "void"
		}
	}
	return false
}

// namesInUse returns the functions and types that a program takes from somewhere, and those that it defines.
func namesInUse(b *build.Builder, units []*source.Unit) (called, own map[string]bool) {
	called, own = map[string]bool{}, map[string]bool{}
	for _, u := range b.Project.Units {
		inProgram := slices.Contains(units, u)
		if u.Language.Family != cName || len(u.Mains) > 0 && !inProgram {
			continue
		}
		ts := u.Tokens
		for i, t := range ts {
			if t.Kind != source.Word {
				continue
			}
			if ts.IsOneOf(i-1, "define", "typedef") || isDefinition(ts, i) {
				own[t.Text] = true
			}
			isMember := ts.At(i-1) == "." || ts.Are(i-2, "-", ">")
			isUse := ts.At(i+1) == "(" || ts.IsOneOf(i, "errno_t", "__int64")
			mayBeLinked := inProgram || len(b.Added) > 0
			if isUse && !isMember && mayBeLinked {
				called[t.Text] = true
			}
		}
	}
	return called, own
}
