package roster

import (
	"path"
	"slices"
	"strings"
)

// programExtensions go beyond the languages that lifecheck builds: whoever
// handed in C# is still a student, and a scenario may say how to run it.
var programExtensions = strings.Fields(`.java .jar .c .cc .cpp .cxx .c++ .cp .py .pyw .py3 .ipynb .js .mjs .cjs .go
	.cs .rs .rb .kt .scala .swift .ts .hs .ml .lua .pl .php .r .jl .m .pas .f90 .vb .rkt .scm .lisp .clj .dart .pde`)

// isProgram looks past the ".txt" that editors and mail programs add to a source file's name.
func isProgram(name string) bool {
	if extension(name) == ".txt" {
		name = stem(name)
	}
	return slices.Contains(programExtensions, extension(name))
}

// environmentMark lies at the top of a Python virtual environment, whatever its name.
const environmentMark = "pyvenv.cfg"

var (
	junkFiles   = []string{".ds_store", "thumbs.db", "desktop.ini", ".gitkeep", "icon\r"}
	junkFolders = strings.Fields(`__macosx __pycache__ node_modules site-packages cmakefiles ipch $recycle.bin`)
	// Names that begin "._" are the Finder's, ".#" Emacs's locks, and "~$" Word's.
	junkPrefixes = []string{"._", ".#", "~$"}
	// environmentFolders are the parts of a Python virtual environment.
	environmentFolders = []string{"bin", "lib", "lib64", "include", "scripts"}
	// What compilers and IDEs leave behind is large, and stale objects mislead make.
	junkExtensions = strings.Fields(`.o .obj .gch .pch .ipch .pdb .idb .ilk .sdf .ncb .suo .tlog .pyc .swp`)
)

// isHidden reports whether a name at the top of a class is passed over in silence.
func isHidden(name string) bool {
	lower := strings.ToLower(name)
	isToolFolder := lower == "__macosx" || lower == "__pycache__"
	return strings.HasPrefix(name, ".") || isToolFolder || slices.Contains(junkFiles, lower)
}

// isJunk reports whether a clean path was put there by a tool, not by the student.
func isJunk(name string, folder bool) bool {
	parts := strings.Split(strings.ToLower(name), "/")
	if folder {
		return slices.ContainsFunc(parts, isJunkFolder)
	}
	last := len(parts) - 1
	return slices.ContainsFunc(parts[:last], isJunkFolder) || isJunkFile(parts[last])
}

// isJunkFolder takes one name in lower case, such as "cmake-build-debug".
func isJunkFolder(name string) bool {
	isBuildOutput := strings.HasPrefix(name, "cmake-build-") || strings.HasSuffix(name, ".dsym")
	return isBuildOutput || strings.HasPrefix(name, ".") || slices.Contains(junkFolders, name)
}

// isJunkFile takes one name in lower case, such as "._life.py". A link may have a junk folder's name.
func isJunkFile(name string) bool {
	isListed := slices.Contains(junkFiles, name) || slices.Contains(junkFolders, name)
	hasPrefix := slices.ContainsFunc(junkPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	return isListed || hasPrefix || slices.Contains(junkExtensions, path.Ext(name))
}

// isToolOutput reports whether an entry is junk that may yet hold a program:
// compiled code, or a hidden folder such as .ipynb_checkpoints.
func (e entry) isToolOutput() bool {
	name := strings.ToLower(path.Clean(e.path))
	fromDesktop := slices.Contains(junkFiles, path.Base(name)) || strings.Contains(name, "__macosx")
	return name != "." && isJunk(name, e.mode.IsDir()) && !fromDesktop
}

// withToolOutput keeps the first such entry in a list, unread, as a sign that there was any.
func withToolOutput(entries []entry, e entry) []entry {
	if !e.isToolOutput() || slices.ContainsFunc(entries, entry.isToolOutput) {
		return entries
	}
	return append(entries, e)
}

// withoutJunk drops junk from entries with clean paths, virtual environments included.
func withoutJunk(entries []entry) []entry {
	environments := map[string]bool{}
	for _, e := range entries {
		if path.Base(e.path) == environmentMark {
			environments[path.Dir(e.path)] = true
		}
	}
	// One that was made in the project's own folder is junk only in its parts.
	shared := map[string]bool{".": true}
	for _, e := range entries {
		if isProgram(e.path) {
			shared[path.Dir(e.path)] = true
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool {
		for at := e.path; at != "."; at = path.Dir(at) {
			top := path.Dir(at)
			isPart := slices.Contains(environmentFolders, strings.ToLower(path.Base(at)))
			if environments[top] && (isPart || !shared[top]) {
				return true
			}
		}
		return e.mode.IsDir() || isJunk(e.path, false)
	})
}
