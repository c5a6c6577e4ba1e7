package toolchain

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/lazy"
)

var (
	// foreignRoot starts a path on the student's own computer.
	foreignRoot = lazy.Regexp(`(?i)^(?:/?[a-z]:/|~/|//\w|/(?:users|home|volumes|mnt|media|content|workspaces?|storage|uploads)(?:/|$))`)
	// fileEnding tells the path of a file from that of a folder.
	fileEnding = lazy.Regexp(`[^/]\.[A-Za-z][A-Za-z0-9]{0,4}$`)
	// bareDrive is a file in a drive's current folder, as in A:life.txt.
	bareDrive = lazy.Regexp(`^([A-Za-z]:)(\w[\w/-]*\.[A-Za-z]\w{0,4})$`)
	// placeholder is where a format or a template puts in another value.
	placeholder = lazy.Regexp(`\$?\{[^{}]*\}|%[sv]`)
	plainFolder = lazy.Regexp(`^(?:\.\.?/)*(?:\w[\w .-]*/)*$`)
	fileWord    = lazy.Regexp(`(?i)file|name|path|arg|input`)
	joinsPaths  = lazy.Regexp(`(?:[jJ]oin|Path|Paths\.get|Path\.of|File)\(.*$|/ *.$`)
	escape      = lazy.Regexp(`\\[\\/]|\\.`)
)

// asPath reads a string constant as a path with forward slashes. It returns
// false for what reads more like a sentence.
func asPath(t token) (string, bool) {
	if len(t.text) > 500 || strings.ContainsAny(t.text, "\n\"<>|*?") || strings.Contains(t.text, ": ") || strings.Contains(t.text, "://") && !strings.Contains(t.text[:min(4, len(t.text))], "://") {
		return "", false
	}
	ok, drive := true, len(t.text) > 1 && t.text[1] == ':'
	value := escape().ReplaceAllStringFunc(t.text, func(e string) string {
		if e[1] == '\\' || e[1] == '/' {
			return "/"
		}
		ok = ok && (t.raw || drive || !strings.ContainsAny(e, "ntr0"))
		return "/" + e[1:]
	})
	value = bareDrive().ReplaceAllString(value, "$1/$2")
	first, _, _ := strings.Cut(value, "/")
	return value, ok && strings.Count(first, " ") <= 2 && !strings.Contains(strings.TrimSuffix(first, ":"), ":")
}

// mendPaths makes the paths that a student wrote for their own computer lead to
// the run's input and output. No path is made to lead to a file of another name.
func (b *builder) mendPaths(u *unit) {
	input := path.Base(b.source.InputFile)
	for i, t := range u.tokens {
		if t.kind != quoted || t.text == "" {
			continue
		}
		value, ok := asPath(t)
		if !ok {
			continue
		}
		base := value[strings.LastIndex(value, "/")+1:]
		switch {
		case b.source.InputFile != "" && strings.EqualFold(base, input):
			b.mendInput(u, i, value)
		case b.source.InputFile != "" && value != base && u.tokens.at(i+1) == "+" && u.tokens.is(i+2, quoted) && strings.EqualFold(base+u.tokens[i+2].text, input):
			b.mendInput(u, i, value)
			u.replace(i+2, i+2, "")
		case fileEnding().MatchString(value), b.source.WritesFile && base != "" && foreignRoot().MatchString(value) && isOpened(u, i):
			b.mendOtherFile(u, i, value, base)
		case b.source.InputFile != "" || b.source.WritesFile:
			b.mendFolder(u, i, value)
		}
	}
}

// shorten returns what a constant becomes when its folders are dropped. What
// the program puts in front of it, such as its working folder, is kept.
func shorten(u *unit, i int, value, name string) string {
	if at := placeholder().FindStringIndex(value); at != nil && at[0] == 0 && at[1] < len(value) && value[at[1]] == '/' {
		return value[:at[1]] + "/" + name
	}
	before := i - 1
	if u.tokens.is(before, word) {
		before-- // A prefix, as in r"...".
	}
	appended := u.tokens.at(before) == "+" || u.tokens.at(before) == "<" || u.tokens.are(before-1, "+", "=") ||
		u.tokens.at(before) == "," && u.tokens.at(before-3) == "strcat" || u.tokens.at(before) == "(" && slices.Contains([]string{"concat", "append"}, u.tokens.at(before-1))
	if appended && strings.HasPrefix(value, "/") {
		return "/" + name
	}
	return name
}

func (b *builder) mendInput(u *unit, i int, value string) {
	name := b.source.InputFile
	to := shorten(u, i, value, name)
	if strings.HasPrefix(u.tokens.at(i-2), "getResource") && u.tokens.at(i-6) != "getClassLoader" && u.tokens.at(i-6) != "getContextClassLoader" {
		// A class's resources are sought in its package, unless the name starts at the root.
		u.replace(i, i, "/"+name)
		to = name
	} else if to != u.tokens[i].text {
		u.replace(i, i, to)
	}
	if strings.TrimPrefix(value, "./") != to {
		u.note("%s opens %s; gave it the case's %s", u.origin, shown(u.tokens[i]), name)
	}

	b.mendJoin(u, i)
	if ts := u.tokens; ts.at(i-1) == "=" && ts.is(i-2, word) && ts.at(i+1) != "+" {
		for at := i + 1; at < len(ts); at++ {
			if ts.at(at) == ts.at(i-2) {
				b.mendJoin(u, at)
			}
		}
	}
	// What lay above the script's own folder was not handed in.
	for at := range u.tokens {
		if u.dir() == "." && u.words["__file__"] && u.tokens.are(at, "parent", ".", "parent") {
			u.replace(at+1, at+2, "")
			u.note("%s looks above its own folder; used the run's own folder", u.origin)
		}
	}
}

var openers = strings.Fields("open fopen Create FileWriter PrintWriter PrintStream FileOutputStream writeFileSync appendFileSync createWriteStream")

// isOpened reports whether the constant at i is opened as it stands, itself or by its variable, and so is no folder.
func isOpened(u *unit, i int) bool {
	ts := u.tokens
	opened := func(first, last int) bool {
		return ts.at(first-1) == "(" && (slices.Contains(openers, ts.at(first-2)) || ts.at(first-3) == "ofstream") && (ts.at(last+1) == "," || ts.at(last+1) == ")")
	}
	first := i - one(ts.is(i-1, word)) // A prefix, as in r"...".
	if ts.at(first-1) != "=" || ts.at(i+1) == "+" {
		return opened(first, i)
	}
	for at := i + 1; at < len(ts); at++ {
		if ts.is(at, word) && ts.at(at) == ts.at(first-2) && opened(at, at) {
			return true
		}
	}
	return false
}

func (b *builder) mendOtherFile(u *unit, i int, value, base string) {
	t := u.tokens[i]
	if languageOf(value) != nil && sourceName(value) == value || slices.Contains([]string{"require", "from", "import"}, u.tokens.at(i-2)) || u.tokens.at(i-1) == "from" {
		return
	}
	if clean := path.Clean(value); slices.Contains(paths(b.project.data), clean) {
		if strings.Contains(t.text, `\`) {
			u.replace(i, i, clean)
			u.note("%s opens %s; read that as %s", u.origin, shown(t), clean)
		}
		return
	}
	if !b.source.WritesFile || strings.HasPrefix(value, "/dev/") {
		return
	}
	// The student has this folder, but an empty one is not handed in.
	if folders := foldersBefore(u, i); len(folders) > 0 && !u.hasAny("mkdir", "mkdirs", "makedirs", "mkdirSync", "Mkdir", "createDirectory") && joinsPaths().MatchString(u.text[max(t.start-100, 0):t.start]) {
		folder := folders[len(folders)-1]
		b.folders = append(b.folders, fileset.File{Path: path.Join(folder, ".keep")}, fileset.File{Path: path.Join(u.dir(), folder, ".keep")})
		u.note("%s writes into the folder %s; made it", u.origin, path.Clean(folder))
	}
	if fixed := b.source.OutputFile; fixed != "" && strings.EqualFold(base, path.Base(fixed)) {
		base = fixed
	}
	if to := shorten(u, i, value, base); to != t.text && "./"+to != t.text {
		u.replace(i, i, to)
		u.note("%s names the file %s; used %s in the run's own folder", u.origin, shown(t), strings.TrimPrefix(base, "/"))
	}
}

// mendFolder handles a folder that the program joins to a file's name as it runs.
func (b *builder) mendFolder(u *unit, i int, value string) {
	t, next := u.tokens[i], i+2
	if foreignRoot().MatchString(value) && !placeholder().MatchString(value) {
		u.replace(i, i, "./")
		u.note("%s names the folder %s; used the run's own folder", u.origin, shown(t))
		return
	}
	if at := placeholder().FindStringIndex(value); foreignRoot().MatchString(value) && at[0] > 0 && value[at[0]-1] == '/' && !strings.Contains(value[at[0]:], "/") {
		u.replace(i, i, value[at[0]:])
		u.note("%s names the folder %s; used the run's own folder", u.origin, shown(t))
		return
	}
	joined := u.tokens.at(i+1) == "+" && (u.tokens.is(next, quoted) && fileEnding().MatchString(u.tokens[next].text) || fileWord().MatchString(u.tokens.at(next)))
	named := u.tokens.at(i-1) == "=" && folderWord().MatchString(u.tokens.at(i-2))
	folder := strings.TrimPrefix(value, "/")
	switch {
	case joined && value == "/" && t.text != "/", value != t.text && twoPlaceholders().MatchString(value):
		u.replace(i, i, value)
		u.note("%s joins a path with a backslash; used a forward slash", u.origin)
	case (joined || named) && strings.HasSuffix(folder, "/") && folder != "./" && plainFolder().MatchString(folder):
		u.replace(i, i, shorten(u, i, value, "./"))
		u.note("%s names the folder %s; used the run's own folder", u.origin, shown(t))
	case named && plainFolder().MatchString(value+"/") && !strings.Contains(value, "..") && !strings.Contains(value, " ") && value == t.text && b.mentionsInput(u):
		b.copyInputTo(u, value)
	}
}

var twoPlaceholders = lazy.Regexp(`^(?:%s/%s|\$?\{\w*\}/\$?\{\w*\})$`)

var folderWord = lazy.Regexp(`(?i)(?:^|_)dir_|(?:dir|directory|folder|path|prefix)$`)

func (b *builder) mentionsInput(u *unit) bool {
	return b.source.InputFile != "" && strings.Contains(u.text, path.Base(b.source.InputFile))
}

// shown is a constant as the student's computer would have understood it.
func shown(t token) string {
	if t.raw {
		return t.text
	}
	return strings.ReplaceAll(t.text, `\\`, `\`)
}
