// Package preload holds the C source of the library that is loaded into a student's
// program, and both ends of the conversation with it: the settings that a run gives
// it, and the report that it leaves. It starts no process.
//
// The library serves the input and output files at paths from the student's own
// computer, skips the time in which every thread pauses, and notices missing files
// and reads past the given standard input. A program can change the report, so the
// report may hold a mark but never earn one.
package preload

import (
	"embed"
	"io/fs"
	"strconv"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

//go:embed c
var sources embed.FS

// The paths of the library's files, from the folder of a build or a run.
const (
	// Library is what CompilerArgs makes.
	Library   = ".lifecheck/preload.so"
	statePath = ".lifecheck/preload.state"
	logPath   = ".lifecheck/preload.log"
)

// stateSize is one page, which holds the struct run in c/preload.c.
const stateSize = 4096

// Sources returns the files to compile.
func Sources() (fileset.Set, error) {
	files := fileset.Set{{Path: Library}} // The compiler does not make the folder.
	err := fs.WalkDir(sources, "c", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := sources.ReadFile(name)
		files = append(files, fileset.File{Path: name, Data: data})
		return err
	})
	return files, err
}

// CompilerArgs returns the arguments with which GCC or Clang makes Library from Sources.
func CompilerArgs() []string {
	return []string{
		// Optimising would double the time of this build, which every grading waits for.
		"-std=gnu11", "-O0", "-U_FORTIFY_SOURCE", "-w", "-pipe",
		"-shared", "-fPIC", "-s", "-Wl,-Bsymbolic", "-pthread", "c/preload.c", "-o", Library, "-ldl",
	}
}

// Settings describe one run to the library.
type Settings struct {
	// Folder is the run's folder, as the program sees it.
	Folder string
	// Input is the path of the input file within Folder, or "" for none.
	Input string
	// WritesFile says that the output is a file, and Output its path if that is fixed.
	WritesFile bool
	Output     string
	// SpareNewlines is how many bytes follow the scenario's own standard input.
	SpareNewlines int
}

// Env returns the settings as a program's environment, without LD_PRELOAD.
func (s Settings) Env() []string {
	env := []string{
		"LIFECHECK_FOLDER=" + s.Folder,
		"LIFECHECK_STATE=" + s.Folder + "/" + statePath,
		"LIFECHECK_LOG=" + s.Folder + "/" + logPath,
		"LIFECHECK_SPARE_NEWLINES=" + strconv.Itoa(s.SpareNewlines),
		// Node would otherwise open files without the C library.
		"UV_USE_IO_URING=0",
	}
	if s.Input != "" {
		env = append(env, "LIFECHECK_INPUT="+s.Input)
	}
	if s.WritesFile {
		env = append(env, "LIFECHECK_OUTPUT="+s.Output)
	}
	return env
}

// BlankReport returns the files in which the library reports. A run's folder must start with them.
func BlankReport() fileset.Set {
	return fileset.Set{{Path: logPath}, {Path: statePath, Data: make([]byte, stateSize)}}
}
