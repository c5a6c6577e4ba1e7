package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const (
	standInHeaders = ownFolder + "/include"
	// extrasHeader holds the functions of Windows and DOS compilers that a program calls.
	extrasHeader = standInHeaders + "/lifecheck-extras.h"
)

// headerStandIns maps the headers of other systems to the file in standins/c that serves for each.
var headerStandIns = map[string]string{
	"windows.h": "windows.h", "synchapi.h": "windows.h", "winbase.h": "windows.h", "wincon.h": "windows.h",
	"iostream.h": "streams.h", "fstream.h": "streams.h", "iomanip.h": "streams.h", "istream.h": "streams.h", "ostream.h": "streams.h", "stream.h": "streams.h",
	"vector.h": "containers.h", "list.h": "containers.h", "map.h": "containers.h", "set.h": "containers.h", "algo.h": "containers.h",
	"stdafx.h": "stdafx.h", "pch.h": "stdafx.h", "tchar.h": "stdafx.h",
	"conio.h": "plain.h", "dos.h": "plain.h", "process.h": "plain.h", "io.h": "plain.h", "direct.h": "plain.h", "alloc.h": "plain.h",
	"targetver.h": "plain.h", "sdkddkver.h": "plain.h",
}

var systemHeaders = strings.Fields(`assert.h ctype.h errno.h float.h limits.h locale.h malloc.h math.h memory.h signal.h stdarg.h stdbool.h stddef.h
	stdint.h stdio.h stdlib.h string.h strings.h time.h unistd.h wchar.h algorithm array cmath cstdio cstdlib cstring ctime fstream iomanip iostream
	map set sstream string vector`)

func isSystemHeader(name string) bool { return slices.Contains(systemHeaders, name) }

func adaptC(b *builder, units []*unit) {
	for _, u := range units {
		mendIncludes(b, u)
		mendMain(u, b.driven && !u.support)
	}
	addExtras(b, units)
	b.allowBuffering(units, "system", "popen", "fork", "write", "_exit", "_Exit", "quick_exit")
}

// mendIncludes finds each included file as Windows or an IDE would have.
func mendIncludes(b *builder, u *unit) {
	for i, t := range u.tokens {
		if t.kind != included {
			continue
		}
		key := includeKey(t.text)
		name, bracketed := key[1:], u.text[t.start-1] == '<'
		var own *unit
		if !bracketed || !isSystemHeader(name) {
			own = b.project.provider(u, key)
		}
		meant := path.Join(u.dir(), t.text)
		switch {
		case !bracketed && slices.ContainsFunc(b.project.providers[key], func(other *unit) bool { return other.path == meant }):
		case own != nil && (!bracketed || !strings.Contains(t.text, "/") || strings.HasSuffix(own.path, t.text)):
			to, _ := filepath.Rel(u.dir(), own.path)
			u.edits = append(u.edits, edit{t.start - 1, t.end() + 1, `"` + filepath.ToSlash(to) + `"`})
			if !own.support {
				u.note("%s includes %s; used %s", u.origin, t.text, own.origin)
			}
		case headerStandIns[name] != "" && strings.EqualFold(name, t.text):
			b.add("include/"+name, "c/"+headerStandIns[name])
			u.replace(i, i, name)
			u.note("supplied a stand-in for %s", name)
		case isSystemHeader(name) && name != t.text && strings.EqualFold(name, t.text), bracketed && strings.Contains(t.text, `\`):
			to := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(t.text, `\\`, "/"), `\`, "/"))
			u.replace(i, i, to)
			u.note("%s includes %s; used %s", u.origin, t.text, to)
		}
	}
}

// mendMain gives main the type that it must have or, where it gives way to the course's, another name.
func mendMain(u *unit, givesWay bool) {
	ts := u.tokens
	for i, t := range ts {
		if t.depth > 0 || ts.at(i) != "main" && ts.at(i) != "_tmain" || ts.at(i+1) != "(" {
			continue
		}
		if givesWay {
			u.replace(i, i, "lifecheck_unused_main")
			continue
		}
		if t.text == "_tmain" {
			u.replace(i, i, "main")
			u.note("read _tmain as main in %s", u.origin)
		}
		if ts.at(i-1) != "void" {
			continue
		}
		u.replace(i-1, i-1, "int")
		u.note("read void main as int main in %s", u.origin)
		open := ts.closing(i+1) + 1
		for at := open + 1; ts.at(open) == "{" && at < len(ts) && ts[at].depth > 0; at++ {
			if ts.are(at, "]", "(") || ts.are(at, "[", "]", "{") || ts.are(at, "&", "]", "{") {
				break // A lambda, whose returns are its own.
			}
			if ts.are(at, "return", ";") {
				u.replace(at, at, "return 0")
			}
		}
	}
}

// unixClash finds a student's own name that only the C library of Unix has too.
var unixClash = lazy.Regexp(`(?m)error: (?:conflicting types for|ambiguating new declaration of|redefinition of)? ?[‘'](?:[\w *&]+[ *&])?` +
	`(index|rindex|random|getline|y0|y1|yn|j0|j1|jn|gamma|select|link|pause|read|write|kill|sleep)\b`)

// renameClashes renames what the compiler found to clash, and reports whether there was any.
func renameClashes(units []*unit, said string) (renamed bool) {
	var names []string
	for line := range strings.Lines(said) {
		if m := unixClash().FindStringSubmatch(line); m != nil && redeclaration().MatchString(line) {
			names = append(names, m[1])
		}
	}
	// A clash between two of the student's own declarations is their mistake.
	if !strings.Contains(said, "/include/") {
		return false
	}
	for _, u := range units {
		for i, t := range u.tokens {
			if t.kind == word && slices.Contains(names, t.text) && u.tokens.at(i-1) != "." && !u.tokens.are(i-3, "std", ":", ":") {
				u.replace(i, i, t.text+"_")
				u.note("renamed %s to %[1]s_ in the program, since this system's library has that name", t.text)
				renamed = true
			}
		}
	}
	return renamed
}

var redeclaration = lazy.Regexp(`conflicting types|ambiguating|as different kind`)

func usesCurses(units []*unit) bool {
	return slices.ContainsFunc(units, func(u *unit) bool {
		return slices.Contains(u.uses, "#curses.h") || slices.Contains(u.uses, "#ncurses.h")
	})
}

// extraName finds the name that a line of standins/c/extras.h defines.
var extraName = lazy.Regexp(`^(?:#define |static [^(]*?)(\w+)\(|^#define (\w+) `)

// addExtras supplies only the functions that a program calls and does not define, so
// that its own gotoxy, or a variable called delay, clashes with nothing.
func addExtras(b *builder, units []*unit) {
	called, own := map[string]bool{}, map[string]bool{}
	for _, u := range b.project.units {
		if !u.language.syntax.preprocessor || len(u.starts) > 0 && !slices.Contains(units, u) {
			continue
		}
		for i, t := range u.tokens {
			if ts := u.tokens; ts.is(i, word) {
				member := ts.at(i-1) == "." || ts.are(i-2, "-", ">")
				own[t.text] = own[t.text] || ts.at(i-1) == "define" || ts.at(i+1) == "(" && isDefinition(ts, i) || ts.at(i-1) == "typedef"
				called[t.text] = called[t.text] || !member && (ts.at(i+1) == "(" || t.text == "errno_t" || t.text == "__int64") && (slices.Contains(units, u) || len(b.added) > 0)
			}
		}
	}
	all, _ := standIn("c/extras.h")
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
	b.addData(strings.TrimPrefix(extrasHeader, ownFolder+"/"), []byte(strings.Join(header, "")))
	b.note("supplied a stand-in for %s", strings.Join(slices.Compact(supplied), ", "))
	for _, u := range units {
		for i := range u.tokens {
			// A key that is only waited for must not be taken from the answers to later prompts.
			if ts := u.tokens; slices.Contains(supplied, ts.at(i)) && strings.Contains(ts.at(i), "getch") && ts.are(i+1, "(", ")", ";") &&
				startsStatement(ts, i) {
				u.replace(i, i+2, "(void)0")
			}
		}
	}
}

// startsStatement tells "if (x) f();" from "c = (char)f();".
func startsStatement(ts tokens, i int) bool {
	if ts.at(i-1) != ")" {
		return slices.Contains([]string{";", "{", "}", "else"}, ts.at(i-1))
	}
	for open := i - 2; open > max(i-maxBracketed, 0); open-- {
		if ts.closing(open) == i-1 {
			return slices.Contains([]string{"if", "for", "while"}, ts.at(open-1)) || ts.at(open+1) == "void"
		}
	}
	return false
}
