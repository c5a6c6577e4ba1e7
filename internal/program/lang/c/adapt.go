package c

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// headerStandIns maps the headers of other systems to the file in standins that serves for each.
var headerStandIns = map[string]string{
	"windows.h": "windows.h", "synchapi.h": "windows.h", "winbase.h": "windows.h", "wincon.h": "windows.h",
	"iostream.h": "streams.h", "fstream.h": "streams.h", "iomanip.h": "streams.h",
	"istream.h": "streams.h", "ostream.h": "streams.h", "stream.h": "streams.h",
	"vector.h": "containers.h", "list.h": "containers.h",
	"map.h": "containers.h", "set.h": "containers.h", "algo.h": "containers.h",
	"stdafx.h": "stdafx.h", "pch.h": "stdafx.h", "tchar.h": "stdafx.h",
	"conio.h": "plain.h", "dos.h": "plain.h", "process.h": "plain.h",
	"io.h": "plain.h", "direct.h": "plain.h", "alloc.h": "plain.h",
	"targetver.h": "plain.h", "sdkddkver.h": "plain.h",
}

var systemHeaders = strings.Fields(`assert.h ctype.h errno.h float.h limits.h locale.h malloc.h math.h memory.h
	signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h time.h unistd.h wchar.h
	algorithm array cmath cstdio cstdlib cstring ctime fstream iomanip iostream map set sstream string vector`)

func isSystemHeader(name string) bool { return slices.Contains(systemHeaders, name) }

func adapt(b *build.Builder, units []*source.Unit) {
	for _, u := range units {
		fixIncludes(b, u)
		fixMain(u, b.Driven && !u.Support)
	}
	addExtras(b, units)
	b.AllowBuffering(units, "system", "popen", "fork", "write", "_exit", "_Exit", "quick_exit")
}

// fixIncludes finds each included file as Windows or an IDE would have.
func fixIncludes(b *build.Builder, u *source.Unit) {
	for i, t := range u.Tokens {
		if t.Kind != source.Included {
			continue
		}
		key := includeKey(t.Text)
		name, bracketed := key[1:], u.Text[t.Start-1] == '<'
		var own *source.Unit
		if !bracketed || !isSystemHeader(name) {
			own = b.Project.Provider(u, key)
		}
		meant := path.Join(u.Dir(), t.Text)
		isMeant := func(other *source.Unit) bool { return other.Path == meant }
		// <sys/time.h> is not the student's time.h.
		mayBeOwn := !bracketed || !strings.Contains(t.Text, "/")
		differsInCase := isSystemHeader(name) && name != t.Text && strings.EqualFold(name, t.Text)
		switch {
		case !bracketed && slices.ContainsFunc(b.Project.Providers[key], isMeant):
		case own != nil && (mayBeOwn || strings.HasSuffix(own.Path, t.Text)):
			// Both paths are within the project, so one can always be reached from the other.
			to, _ := filepath.Rel(u.Dir(), own.Path)
			u.Splice(t.Start-1, t.End()+1, `"`+filepath.ToSlash(to)+`"`)
			if !own.Support {
				u.Note("%s includes %s; used %s", u.Origin, t.Text, own.Origin)
			}
		case headerStandIns[name] != "" && strings.EqualFold(name, t.Text):
			b.Supply("include/"+name, standIns, headerStandIns[name])
			u.Replace(i, i, name)
			u.Note("supplied a stand-in for %s", name)
		case differsInCase, bracketed && strings.Contains(t.Text, `\`):
			to := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(t.Text, `\\`, "/"), `\`, "/"))
			u.Replace(i, i, to)
			u.Note("%s includes %s; used %s", u.Origin, t.Text, to)
		}
	}
}

// fixMain gives main the type that it must have or, where it gives way to the course's, another name.
func fixMain(u *source.Unit, givesWay bool) {
	ts := u.Tokens
	for i, t := range ts {
		if t.Depth > 0 || !ts.IsOneOf(i, "main", "_tmain") || ts.At(i+1) != "(" {
			continue
		}
		if givesWay {
			u.Replace(i, i, "lifecheck_unused_main")
			continue
		}
		if t.Text == "_tmain" {
			u.Replace(i, i, "main")
			u.Note("read _tmain as main in %s", u.Origin)
		}
		if ts.At(i-1) != "void" {
			continue
		}
		u.Replace(i-1, i-1, "int")
		u.Note("read void main as int main in %s", u.Origin)
		open := ts.Closing(i+1) + 1
		for at := open + 1; ts.At(open) == "{" && at < len(ts) && ts[at].Depth > 0; at++ {
			if ts.Are(at, "]", "(") || ts.Are(at, "[", "]", "{") || ts.Are(at, "&", "]", "{") {
				break // A lambda, whose returns are its own.
			}
			if ts.Are(at, "return", ";") {
				u.Replace(at, at, "return 0")
			}
		}
	}
}
