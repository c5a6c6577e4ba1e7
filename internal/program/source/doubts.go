package source

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// otherLanguages names, by extension, the languages that students hand in and lifecheck does not build.
var otherLanguages = map[string]string{
	".cs": "C#", ".rb": "Ruby", ".kt": "Kotlin", ".scala": "Scala", ".swift": "Swift",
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

// Unopened lists the handed-in files that may hold a program which was not read.
// Beside source that could be the assignment, a write-up or a data file is what it
// seems. Otherwise every file may be the program unless it is known not to be.
func (p *Project) Unopened() (list Obstacles) {
	s := p.Submission
	hasSource := slices.ContainsFunc(p.Units, func(u *Unit) bool {
		return !u.Support && traitsOf(u, s)&ofAssignment != 0
	})
	for _, f := range p.handedInData {
		extension := strings.ToLower(path.Ext(withoutTxt(f.Path)))
		switch {
		case isNoProgram(f):
		case otherLanguages[extension] != "":
			// A scenario's own lines may know the language.
			if !s.HasShellLine() {
				list.Add(execution.OtherLanguage, "%s (%s)", otherLanguages[extension], f.Path)
			}
		case p.languages.Of(f.Path) != nil, slices.Contains(packedExtensions, extension):
			list.Add(execution.Unopened, "%s", f.Path)
		case !hasSource && !s.HasShellLine():
			list.Add(execution.Unopened, "%s", f.Path)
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

// NowhereToStart gives the obstacles of a project that has no entry point.
func (p *Project) NowhereToStart() Obstacles {
	list := p.Unopened()
	for _, u := range p.Units {
		if !u.Support && len(u.Tokens) > 0 {
			list.Add(execution.NoMain, "no file has %s", u.Language.EntryPoint)
		}
	}
	// What was replaced by the course's file of its name may have held the student's work.
	for _, name := range p.replaced {
		list.Add(execution.Unopened, "%s, which has the name of one of the course's files", name)
	}
	return list
}

// DoubtChoice records that the entry point was a guess, where it was one.
func (p *Project) DoubtChoice(list *Obstacles, chosen *Program, all []*Program) {
	entry := chosen.Entry
	if entry.Support {
		doubtImports(list, chosen)
		return
	}
	if p.RunLineNames(entry) {
		return
	}
	if len(entry.Mains) == 0 {
		list.Add(execution.NoMain, "%s does not seem to have %s", entry.Origin, entry.Language.EntryPoint)
	}
	var rivals []string
	for _, other := range all {
		if other.rivals(chosen) {
			rivals = append(rivals, other.Entry.Origin)
		}
	}
	if len(rivals) > 0 {
		list.Add(execution.NoMain, "started at %s, but the program may be %s",
			entry.Origin, strings.Join(rivals, " or "))
	}
	for _, u := range p.Units {
		leftOut := !u.Support && len(u.Mains) == 0 && !slices.Contains(chosen.Units, u)
		if leftOut && chosen.traits&speaksOfCells == 0 && traitsOf(u, p.Submission)&speaksOfCells != 0 {
			list.Add(execution.NoMain, "started at %s, which does not use %s", entry.Origin, u.Origin)
		}
	}
}

// doubtImports records a student's script that starts its own program when the course's driver imports it.
func doubtImports(list *Obstacles, driver *Program) {
	for _, u := range driver.Units {
		guarded := strings.Contains(u.Text, u.Language.ImportGuard)
		startsItself := u.Language.Script && len(u.Mains) > 0 && !guarded
		if startsItself && !u.Support {
			list.Add(execution.NoMain, "%s starts a program of its own before the course's driver can", u.Origin)
		}
	}
}

// rivals reports whether prog could be the assignment in the place of chosen.
func (prog *Program) rivals(chosen *Program) bool {
	entry := prog.Entry
	sameText := func(a, b *Unit) bool { return a.Text == b.Text }
	switch {
	case entry.Support, slices.EqualFunc(prog.Units, chosen.Units, sameText), prog.traits&isUnitTest != 0:
		return false
	case entry.Origin == chosen.Entry.Origin:
		return false
	}
	return prog.traits&ofAssignment != 0
}
