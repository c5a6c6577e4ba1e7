package toolchain

import (
	"path"
	"slices"
	"strings"
)

// mendJoin deals with the folders that are joined to the input's name at i, which
// is a constant or a variable that holds it.
func (b *builder) mendJoin(u *unit, i int) {
	ts := u.tokens
	switch open := joinEndingAt(ts, i); {
	// Go would refuse a variable that this left unused.
	case open >= 0 && u.language.name != goName:
		u.replace(open, i-1, "(")
	case u.language.name == pythonName && ts.at(i-1) == "/" && ts.is(i-2, word) && ts.at(i-3) != "." && ts.at(i-3) != "/":
		u.replace(i-2, i-2, `__import__("pathlib").Path()`)
	default:
		for _, folder := range foldersBefore(u, i) {
			b.copyInputTo(u, folder)
		}
		return
	}
	u.note("%s seeks %s in another folder; gave it the case's", u.origin, b.source.InputFile)
}

// joinEndingAt returns the opening bracket of a call that joins folders to the
// name at i, as in join(base, "data", "life.txt"), or -1.
func joinEndingAt(ts tokens, i int) int {
	if ts.at(i-1) != "," || ts.at(i+1) != ")" {
		return -1
	}
	for open := i - 2; open > max(i-maxBracketed, 0); open-- {
		if slices.Contains([]string{"input", "nextLine", "next", "readLine", "question", "prompt"}, ts.at(open)) {
			break // It must still ask.
		}
		if ts.closing(open) != i+1 {
			continue
		}
		for _, call := range [][]string{{"path", ".", "join"}, {"path", ".", "resolve"}, {"Paths", ".", "get"}, {"Path", ".", "of"}, {"new", "File"}, {"Path"}} {
			if ts.are(open-len(call), call...) {
				return open
			}
		}
		break
	}
	return -1
}

// partBefore returns where the part of a path before the one at i ends, or -1.
func partBefore(ts tokens, i int) int {
	switch {
	case ts.are(i-2, ")", "/"):
		return i - 3
	case ts.at(i-1) == "," || ts.at(i-1) == "/":
		return i - 2
	case ts.at(i-1) != "+":
		return -1
	}
	i -= 2
	slash := ts.is(i, quoted) && slices.Contains([]string{"/", `\\`}, ts[i].text)
	if !slash && !slices.Contains([]string{"separator", "separatorChar", "sep"}, ts.at(i)) {
		return -1
	}
	for ts.at(i-1) == "." {
		i -= 2
	}
	if ts.at(i-1) != "+" {
		return -1
	}
	return i - 2
}

// foldersBefore returns the folders that may be joined to the name at i, as in
// join("data", "life.txt"), and keeps them from leading out of the run's folder.
func foldersBefore(u *unit, i int) (folders []string) {
	ts, folder := u.tokens, ""
	for i = partBefore(ts, i); ts.is(i, quoted); i = partBefore(ts, i) {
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
