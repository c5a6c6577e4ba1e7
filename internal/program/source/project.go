package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Submission is what a program is made from.
type Submission struct {
	// Files are the student's, and Support the course's.
	Files, Support fileset.Set
	// Build and Run are shell lines. Where one is empty, lifecheck does that step itself.
	Build, Run string
	// InputFile is the name of the file that each run is given, if any.
	InputFile string
	// WritesFile says that the output is a file, and OutputFile its name if that is fixed.
	WritesFile bool
	OutputFile string
	// Calls, unless it has none, are made by a driver in the place of the student's main.
	Calls call.Plan
	Check Check
}

// HasShellLine reports whether the scenario says how to build or how to run.
func (s Submission) HasShellLine() bool { return s.Build != "" || s.Run != "" }

// OwnFolder holds what lifecheck adds to a student's files.
const OwnFolder = ".lifecheck"

// Limits on what is read as source, far beyond anything written by hand.
const (
	maxSourceBytes   = 2 << 20
	maxProjectSource = 16 << 20
)

// Project is the student's files and the course's together.
type Project struct {
	Submission Submission
	Units      []*Unit
	// Data holds every file that is not a unit.
	Data fileset.Set
	// InputCopies are the paths of handed-in files that have the input's name.
	InputCopies []string
	// Unreadable says why files with a source's name are not units.
	Unreadable []string
	Notes      []string
	// Providers lists the units that define each name.
	Providers map[string][]*Unit

	languages Languages
	// handedInData holds the student's files that were not read as source.
	handedInData fileset.Set
	// replaced names the handed-in files that gave way to other contents of the course's.
	replaced []string
	// copied says that the student handed in a copy of this support file.
	copied map[string]bool
	// room is how many more bytes of source may be read.
	room int
}

// NewProject reads a submission.
func NewProject(s Submission, languages Languages) *Project {
	p := &Project{
		Submission: s, Providers: map[string][]*Unit{},
		languages: languages, copied: map[string]bool{}, room: maxProjectSource,
	}
	placed := map[string]bool{}
	s.Files, p.Notes = languages.WithExtensions(s)
	for _, f := range s.Files {
		at := slices.IndexFunc(s.Support, func(course fileset.File) bool { return p.isCopy(f.Path, course.Path) })
		switch {
		case f.Path == OwnFolder || strings.HasPrefix(f.Path, OwnFolder+"/"):
		case s.InputFile != "" && strings.EqualFold(path.Base(f.Path), path.Base(s.InputFile)):
			p.InputCopies = append(p.InputCopies, f.Path)
			p.addNote("used each case's %s in place of the %s that was handed in", s.InputFile, f.Path)
		case at >= 0:
			course := s.Support[at]
			if string(course.Data) != string(f.Data) {
				p.addNote("used the course's %s in place of the %s that was handed in", course.Path, f.Path)
				p.replaced = append(p.replaced, f.Path)
			}
			// It goes where the student's other files expect it.
			placed[course.Path] = placed[course.Path] || languages.IsSource(course.Path) || course.Path == f.Path
			course.Path = path.Join(path.Dir(f.Path), path.Base(course.Path))
			p.copied[course.Path] = true
			p.addFile(course, true)
		case collides(f.Path, append(fileset.Paths(s.Support), s.InputFile)):
			p.addNote("left out %s, whose name the course's files need", f.Path)
		default:
			p.addFile(f, false)
		}
	}
	for _, f := range s.Support {
		if !placed[f.Path] {
			p.addFile(f, true)
		}
	}
	for _, l := range languages {
		if l.Arrange != nil {
			l.Arrange(p)
		}
	}
	for _, u := range p.Units {
		for _, name := range u.Defines {
			p.Providers[name] = append(p.Providers[name], u)
		}
	}
	return p
}

// isCopy reports whether a student's file is their copy of one of the course's.
func (p *Project) isCopy(student, course string) bool {
	// These names say nothing without their folder.
	if p.languages.IsFolderFile(course) {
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

func (p *Project) addNote(format string, args ...any) { p.Notes = AddNote(p.Notes, format, args...) }

func (p *Project) addFile(f fileset.File, support bool) {
	l := p.languages.Of(f.Path)
	if l == nil {
		p.keepAsData(f, support)
		return
	}
	u, err := p.read(f, l, support)
	if err != nil {
		p.Unreadable = AddNote(p.Unreadable, "%s cannot be read: %v", f.Path, err)
		p.keepAsData(f, support)
		return
	}
	if !p.languages.IsSource(f.Path) {
		// It may be data after all, as in "life.c.txt" for what life.c printed.
		p.Data = append(p.Data, f)
	}
	if at := slices.IndexFunc(p.Units, func(other *Unit) bool { return other.Path == u.Path }); at < 0 {
		p.Units = append(p.Units, u)
	} else if u.Path == u.Origin {
		p.Units[at] = u
	}
}

func (p *Project) keepAsData(f fileset.File, support bool) {
	p.Data = append(p.Data, f)
	if !support {
		p.handedInData = append(p.handedInData, f)
	}
}

// read makes a unit of a source file or a notebook.
func (p *Project) read(f fileset.File, l *Language, support bool) (*Unit, error) {
	if l.isNotebook(f.Path) {
		return p.readNotebook(f, l, support)
	}
	if len(f.Data) > min(maxSourceBytes, p.room) {
		return nil, fmt.Errorf("it is beyond the limit of %d MiB of source in a file, or %d MiB in all",
			maxSourceBytes>>20, maxProjectSource>>20)
	}
	p.room -= len(f.Data)
	return newUnit(f, l, support)
}

func (p *Project) readNotebook(f fileset.File, l *Language, support bool) (*Unit, error) {
	text, err := textfile.Decode(f.Data)
	if err != nil {
		return nil, err
	}
	notebook, err := l.Notebook.Read(text)
	if err != nil {
		return nil, err
	}
	u, err := p.read(fileset.File{Path: f.Path + l.Extensions[0], Data: []byte(notebook.Code)}, l, support)
	if err != nil {
		return nil, err
	}
	u.Notebook = &notebook
	u.Note("ran the code cells of %s in order", f.Path)
	return u, nil
}
