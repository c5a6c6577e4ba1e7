package toolchain

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/fileset"
)

var (
	// foreignRoot starts a path on the student's own computer.
	foreignRoot = pattern(`(?i)^(?:/?[a-z]:/|~/|//\w|/(?:users|home|volumes|mnt|media|content|workspaces?|storage|uploads)(?:/|$))`)
	// fileEnding tells the path of a file from that of a folder.
	fileEnding = pattern(`[^/]\.[A-Za-z][A-Za-z0-9]{0,4}$`)
	// placeholder is where a format or a template puts in another value.
	placeholder = pattern(`\$?\{[^{}]*\}|%[sv]`)
	plainFolder = pattern(`^(?:\.\.?/)*(?:\w[\w .-]*/)*$`)
	fileWord    = pattern(`(?i)file|name|path|arg|input`)
	joinsPaths  = pattern(`(?:[jJ]oin|Path|Paths\.get|Path\.of|File)\(.*$|/ *.$`)
	escape      = pattern(`\\[\\/]|\\.`)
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
		case fileEnding().MatchString(value):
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

	for _, folder := range foldersBefore(u, i) {
		b.copyInputTo(u, folder)
	}
}

// foldersBefore returns the folders that may be joined to the name at i, as in
// join("data", "life.txt"), and keeps them from leading out of the run's folder.
func foldersBefore(u *unit, i int) (folders []string) {
	ts, folder := u.tokens, ""
	for ts.at(i-1) == "," || ts.at(i-1) == "/" {
		if i -= 2; ts.are(i, ")", "/") {
			i--
		}
		if !ts.is(i, quoted) {
			break
		}
		part, ok := asPath(ts[i])
		if part = strings.TrimSuffix(part, "/") + "/"; !ok || !plainFolder().MatchString(part) || fileEnding().MatchString(ts[i].text) {
			break
		}
		if strings.Contains(part, "..") {
			u.replace(i, i, ".")
			continue
		}
		if strings.Contains(ts[i].text, `\`) {
			u.replace(i, i, part)
		}
		folder = part + folder
		folders = append(folders, folder)
	}
	return folders
}

// copyInputTo puts a copy of the input in a folder, both from the run's folder and from u's.
func (b *builder) copyInputTo(u *unit, folder string) {
	if name := b.source.InputFile; name != "" && path.Clean(folder) != "." {
		b.recipe.InputCopies = append(b.recipe.InputCopies, path.Join(folder, name), path.Join(u.dir(), folder, name))
		u.note("%s names the folder %s; put a copy of the case's %s there", u.origin, path.Clean(folder), name)
	}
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
	case joined && value == "/" && t.text != "/":
		u.replace(i, i, "/")
		u.note("%s joins a path with a backslash; used a forward slash", u.origin)
	case (joined || named) && strings.HasSuffix(folder, "/") && folder != "./" && plainFolder().MatchString(folder):
		u.replace(i, i, shorten(u, i, value, "./"))
		u.note("%s names the folder %s; used the run's own folder", u.origin, shown(t))
	case named && plainFolder().MatchString(value+"/") && !strings.Contains(value, "..") && !strings.Contains(value, " ") && value == t.text && b.mentionsInput(u):
		b.copyInputTo(u, value)
	}
}

var folderWord = pattern(`(?i)(?:^|_)dir_|(?:dir|directory|folder|path|prefix)$`)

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
