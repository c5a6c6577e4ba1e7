package program

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Limits on what is read as source, far beyond anything written by hand.
const (
	maxSourceBytes   = 2 << 20
	maxProjectSource = 16 << 20
)

// project is the student's files and the course's together.
type project struct {
	units []*unit
	// data holds every file that is not a unit.
	data fileset.Set
	// handedInData holds the student's files that were not read as source.
	handedInData fileset.Set
	// replaced names the handed-in files that gave way to other contents of the course's.
	replaced []string
	// inputCopies are the paths of handed-in files that have the input's name.
	inputCopies []string
	// unreadable says why files with a source's name are not units.
	unreadable []string
	// copied says that the student handed in a copy of this support file.
	copied    map[string]bool
	notes     []string
	providers map[string][]*unit
	room      int
}

func newProject(s Source) *project {
	p := &project{room: maxProjectSource, copied: map[string]bool{}, providers: map[string][]*unit{}}
	placed := map[string]bool{}
	s.Files, p.notes = withExtensions(s)
	for _, f := range s.Files {
		at := slices.IndexFunc(s.Support, func(course fileset.File) bool { return isCopy(f.Path, course.Path) })
		switch {
		case f.Path == ownFolder || strings.HasPrefix(f.Path, ownFolder+"/"):
		case s.InputFile != "" && strings.EqualFold(path.Base(f.Path), path.Base(s.InputFile)):
			p.inputCopies = append(p.inputCopies, f.Path)
			p.notes = addNote(p.notes, "used each case's %s in place of the %s that was handed in", s.InputFile, f.Path)
		case at >= 0:
			course := s.Support[at]
			if string(course.Data) != string(f.Data) {
				p.notes = addNote(p.notes, "used the course's %s in place of the %s that was handed in", course.Path, f.Path)
				p.replaced = append(p.replaced, f.Path)
			}
			// It goes where the student's other files expect it.
			placed[course.Path] = placed[course.Path] || IsSource(course.Path) || course.Path == f.Path
			course.Path = path.Join(path.Dir(f.Path), path.Base(course.Path))
			p.copied[course.Path] = true
			p.add(course, true)
		case collides(f.Path, append(paths(s.Support), s.InputFile)):
			p.notes = addNote(p.notes, "left out %s, whose name the course's files need", f.Path)
		default:
			p.add(f, false)
		}
	}
	for _, f := range s.Support {
		if !placed[f.Path] {
			p.add(f, true)
		}
	}
	joinPackage(p)
	for _, u := range p.units {
		for _, name := range u.defines {
			p.providers[name] = append(p.providers[name], u)
		}
	}
	return p
}

// isCopy reports whether a student's file is their copy of one of the course's.
func isCopy(student, course string) bool {
	// These names say nothing without their folder.
	if slices.Contains([]string{"__init__.py", "index.js", "package.json"}, path.Base(course)) {
		return student == course
	}
	return strings.EqualFold(path.Base(student), path.Base(course))
}

// collides reports whether name is a folder of one of others, or lies under one.
func collides(name string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		return strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/")
	})
}

func (p *project) add(f fileset.File, support bool) {
	l := languageOfFile(f)
	if l == nil {
		p.addData(f, support)
		return
	}
	u, err := p.read(f, l, support)
	if err != nil {
		p.unreadable = addNote(p.unreadable, "%s cannot be read: %v", f.Path, err)
		p.addData(f, support)
		return
	}
	if !IsSource(f.Path) {
		// It may be data after all, as in "life.c.txt" for what life.c printed.
		p.data = append(p.data, f)
	}
	if at := slices.IndexFunc(p.units, func(other *unit) bool { return other.path == u.path }); at < 0 {
		p.units = append(p.units, u)
	} else if u.path == u.origin {
		p.units[at] = u
	}
}

// read makes a unit of a source file or a notebook.
func (p *project) read(f fileset.File, l *language, support bool) (*unit, error) {
	var cells *notebook
	source := f
	if isNotebook(f.Path) {
		read, err := readNotebook(f.Data)
		if err != nil {
			return nil, err
		}
		cells, source = &read, fileset.File{Path: f.Path + ".py", Data: read.code}
	}
	if len(source.Data) > min(maxSourceBytes, p.room) {
		return nil, fmt.Errorf("it is beyond the limit of %d MiB of source in a file, or %d MiB in all",
			maxSourceBytes>>20, maxProjectSource>>20)
	}
	p.room -= len(source.Data)
	u, err := newUnit(source, l, support)
	if err == nil && cells != nil {
		u.notebook = cells
		u.note("ran the code cells of %s in order", f.Path)
	}
	return u, err
}

func (p *project) addData(f fileset.File, support bool) {
	p.data = append(p.data, f)
	if !support {
		p.handedInData = append(p.handedInData, f)
	}
}

// closure returns entry and the units that it needs, entry first.
func (p *project) closure(entry *unit) []*unit {
	units := []*unit{entry}
	defined := map[string]bool{}
	take := func(u *unit) {
		for _, name := range u.defines {
			defined[u.pkg+" "+name] = true
		}
	}
	take(entry)
	for i := 0; i < len(units); i++ {
		user := units[i]
		for _, name := range user.uses {
			if defined[user.pkg+" "+name] {
				continue
			}
			if u := p.providerAmong(user, name, entry.support); u != nil && !defined[u.pkg+" "+name] {
				take(u)
				if !slices.Contains(units, u) {
					units = append(units, u)
				}
			}
		}
	}
	return units
}

// provider picks, among the units that define a name, the one that user means.
func (p *project) provider(user *unit, name string) *unit { return p.providerAmong(user, name, false) }

// providerAmong is provider. Under a course's driver, a student's file with a main provides functions too.
func (p *project) providerAmong(user *unit, name string, driven bool) *unit {
	var best *unit
	var bestRank []int
	for _, u := range p.providers[name] {
		if !u.language.akin(user.language) || u.pkg != user.pkg && !user.words[u.pkg[strings.LastIndex(u.pkg, ".")+1:]] {
			continue
		}
		// Two programs in C do not share a function, however they name theirs.
		otherProgram := len(u.starts) > 0 && (u.support || !driven)
		if u.language.syntax.preprocessor && otherProgram && !strings.HasPrefix(name, "#") {
			continue
		}
		rank := []int{
			one(u.pkg == user.pkg), one(u.support), nearness(user.path, u.path),
			one(u.stem() == name), one(!looksStray(u.path)), one(len(u.starts) == 0 || !u.language.syntax.preprocessor),
			version(u.path),
		}
		if best == nil || slices.Compare(rank, bestRank) > 0 {
			best, bestRank = u, rank
		}
	}
	return best
}

// nearness is 0 for files in one folder, and falls with each step between their folders.
func nearness(a, b string) int {
	from, to := strings.Split(a, "/"), strings.Split(b, "/")
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	return 2 - len(from) - len(to)
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
