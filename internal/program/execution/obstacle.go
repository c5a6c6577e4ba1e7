package execution

import "errors"

// Obstacle is something outside a program's own code that it ran into. A mark that
// is lost behind one is held for a person.
type Obstacle struct {
	Kind ObstacleKind
	// Detail names the library, file, language or question, in a few words.
	Detail string
}

// ObstacleKind says what a program ran into.
type ObstacleKind uint8

// The kinds of obstacle.
const (
	// Unopened is a handed-in archive, link or file that could not be opened or recognised.
	Unopened ObstacleKind = iota
	// OtherLanguage is source in a language, or a version of one, that cannot be built here.
	OtherLanguage
	// NoMain is code with nowhere to start, or that a course's driver does not find.
	NoMain
	// MissingLibrary is an import, header or package that is neither installed nor handed in.
	MissingLibrary
	// Window is a library that the program may draw its boards with, unseen.
	Window
	// Question means that the program read more of standard input than the scenario gives.
	Question
	// MissingFile is a data file that the program sought in vain.
	MissingFile
	// Environment is something that the sandbox or the machine withheld.
	Environment
	// OtherType is a function that may want its board in a type, or with values, that a driver does not give.
	OtherType
)

// ErrDisturbed is the error for a build or a run that something outside it cut short.
// It says nothing about the program, and another try may go well.
var ErrDisturbed = errors.New("the machine cut the program short")
