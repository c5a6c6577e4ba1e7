// Package fileset holds a small tree of files in memory. Submissions, builds
// and the files that a run wrote pass between the grading steps in this form,
// so that no step can change a student's own files.
package fileset

// File is one regular file.
type File struct {
	// Path is relative, uses forward slashes, and never leads outside the set.
	Path       string
	Data       []byte
	Executable bool
	// Age counts the uploads that a student made after the one with this file.
	Age int
}

// Set is a list of files with distinct paths, sorted by path.
type Set []File
