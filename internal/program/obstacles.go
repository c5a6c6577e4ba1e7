package program

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// obstacles lists the reasons to think that marks which a submission loses are not lost by its code.
type obstacles []execution.Obstacle

// maxObstacles is as many as a person needs in order to know where to look.
const maxObstacles = 8

func (list *obstacles) add(kind execution.ObstacleKind, format string, args ...any) {
	o := execution.Obstacle{Kind: kind, Detail: addNote(nil, format, args...)[0]}
	if len(*list) < maxObstacles && !slices.Contains(*list, o) {
		*list = append(*list, o)
	}
}

// otherLanguages names, by extension, the languages that students hand in and lifecheck does not build.
var otherLanguages = map[string]string{
	".cs": "C#", ".rs": "Rust", ".rb": "Ruby", ".kt": "Kotlin", ".scala": "Scala", ".swift": "Swift",
	".ts": "TypeScript",
	".hs": "Haskell", ".ml": "OCaml", ".lua": "Lua", ".pl": "Perl", ".php": "PHP", ".r": "R", ".jl": "Julia",
	".m": "MATLAB", ".mlx": "MATLAB", ".pas": "Pascal", ".f90": "Fortran", ".vb": "Visual Basic", ".rkt": "Racket",
	".scm": "Scheme", ".lisp": "Lisp", ".clj": "Clojure", ".dart": "Dart", ".pde": "Processing", ".ino": "Arduino",
	".sb3": "Scratch",
}

var (
	// packedExtensions are those of archives. One that is still among the files could not be unpacked.
	packedExtensions = strings.Fields(".zip .tar .tgz .gz .bz2 .xz .zst .rar .7z")
	imageExtensions  = strings.Fields(".png .jpg .jpeg .gif .bmp .webp .heic .tif .tiff .ico")
)

// ofAssignment holds the traits of which any attempt at the assignment has one.
const ofAssignment = namesFile | speaksOfCells | hasLoops

// unopened lists the handed-in files that may hold a program which was not read.
// Beside source that could be the assignment, a write-up or a data file is what it
// seems. Otherwise every file may be the program unless it is known not to be.
func (p *project) unopened(s Source) (list obstacles) {
	hasSource := slices.ContainsFunc(p.units, func(u *unit) bool {
		return !u.support && traitsOf(u, s)&ofAssignment != 0
	})
	for _, f := range p.handedInData {
		extension := strings.ToLower(path.Ext(sourceName(f.Path)))
		switch {
		case isNoProgram(f):
		case otherLanguages[extension] != "":
			// A scenario's own lines may know the language.
			if s.Build+s.Run == "" {
				list.add(execution.OtherLanguage, "%s (%s)", otherLanguages[extension], f.Path)
			}
		case languageOfFile(f) != nil, slices.Contains(packedExtensions, extension):
			list.add(execution.Unopened, "%s", f.Path)
		case !hasSource && s.Build+s.Run == "":
			list.add(execution.Unopened, "%s", f.Path)
		}
	}
	return list
}

// isNoProgram recognises images, empty files, and data: text with no word, such as "3 4" or "..*o.".
func isNoProgram(f fileset.File) bool {
	if slices.Contains(imageExtensions, strings.ToLower(path.Ext(f.Path))) {
		return true
	}
	return len(bytes.Trim(f.Data, "0123456789 \t\r\n.,;*#-_oOxX")) == 0
}

// nowhereToStart gives the obstacles of a project that has no entry point.
func (p *project) nowhereToStart(s Source) obstacles {
	list := p.unopened(s)
	for _, u := range p.units {
		if !u.support && len(u.tokens) > 0 {
			list.add(execution.NoMain, "no file has %s", u.language.entryPoint)
		}
	}
	// What was replaced by the course's file of its name may have held the student's work.
	for _, name := range p.replaced {
		list.add(execution.Unopened, "%s, which has the name of one of the course's files", name)
	}
	return list
}

// doubtChoice records that the entry point was a guess, where it was one.
func (b *builder) doubtChoice(chosen *program, all []*program) {
	entry := chosen.entry
	if entry.support {
		b.doubtImports(chosen)
		return
	}
	if isNamedIn(b.source.Run, entry) {
		return
	}
	if len(entry.starts) == 0 {
		b.obstacles.add(execution.NoMain, "%s does not seem to have %s", entry.origin, entry.language.entryPoint)
	}
	var rivals []string
	for _, other := range all {
		if other.rivals(chosen) {
			rivals = append(rivals, other.entry.origin)
		}
	}
	if len(rivals) > 0 {
		b.obstacles.add(execution.NoMain, "started at %s, but the program may be %s",
			entry.origin, strings.Join(rivals, " or "))
	}
	for _, u := range b.project.units {
		leftOut := !u.support && len(u.starts) == 0 && !slices.Contains(chosen.units, u)
		if leftOut && chosen.traits&speaksOfCells == 0 && traitsOf(u, b.source)&speaksOfCells != 0 {
			b.obstacles.add(execution.NoMain, "started at %s, which does not use %s", entry.origin, u.origin)
		}
	}
}

// doubtImports records a student's script that starts its own program when the course's driver imports it.
func (b *builder) doubtImports(driver *program) {
	for _, u := range driver.units {
		guarded := strings.Contains(u.text, "__name__") || strings.Contains(u.text, "require.main")
		startsItself := u.language.script && len(u.starts) > 0 && !guarded
		if startsItself && !u.support {
			b.obstacles.add(execution.NoMain, "%s starts a program of its own before the course's driver can", u.origin)
		}
	}
}

// rivals reports whether prog could be the assignment in the place of chosen.
func (prog *program) rivals(chosen *program) bool {
	entry := prog.entry
	sameText := func(a, b *unit) bool { return a.text == b.text }
	switch {
	case entry.support, slices.EqualFunc(prog.units, chosen.units, sameText), prog.traits&isUnitTest != 0:
		return false
	case entry.origin == chosen.entry.origin:
		return false
	}
	return prog.traits&ofAssignment != 0
}

// blame records why a failed build may not be the student's fault. It is theirs only
// where the compiler points at a line of their source, and wants nothing from outside it.
func (b *builder) blame(r *rejection, language *language) {
	if r.stopped {
		b.obstacles.add(execution.Environment, "%s", strings.TrimSuffix(r.message, "."))
		return
	}
	before := len(b.obstacles)
	if language != nil && language.excuse != nil {
		language.excuse(b, r.message)
	}
	if len(b.obstacles) > before {
		return
	}
	var ownLine bool
	var course *unit
	for _, u := range b.project.units {
		switch {
		case !pointsAt(r.message, u):
		case u.support:
			course = u
		default:
			ownLine = true
		}
	}
	switch {
	case course != nil && !ownLine:
		b.obstacles.add(execution.NoMain, "the course's %s does not find what it needs in the student's code",
			course.origin)
	case !ownLine:
		first, _, _ := strings.Cut(r.message, "\n")
		b.obstacles.add(execution.Environment, "the build failed outside the student's source: %s", first)
	}
}

// pointsAt reports whether a message has a line of u, as `life.c:12:` or `File "life.py", line 12`.
func pointsAt(message string, u *unit) bool {
	name := path.Base(u.path)
	for line := range strings.Lines(message) {
		before, after, found := strings.Cut(line, name)
		wholeName := before == "" || strings.ContainsAny(before[len(before)-1:], `/"`)
		if !found || !wholeName || strings.Contains(line, ": note: ") {
			continue
		}
		var number int
		if _, err := fmt.Sscanf(strings.Replace(after, `", line `, ":", 1), ":%d", &number); err == nil {
			return true
		}
	}
	return false
}
