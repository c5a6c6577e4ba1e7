// Package python is the language Python, in scripts and in Jupyter notebooks. It checks the syntax
// and the imports, and stands in for small modules that beginners install.
package python

import (
	"bytes"
	"embed"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

//go:embed standins
var standIns embed.FS

// Language is Python.
var Language = &build.Language{
	Language: &source.Language{
		Name:        "Python",
		Extensions:  []string{".py", ".pyw", ".py3"},
		Syntax:      source.Syntax{HashComments: true, TripleQuotes: true, RawPrefix: true},
		EntryPoint:  "a statement outside its functions and classes that calls them",
		Script:      true,
		ImportGuard: "__name__",
		FolderFiles: []string{"__init__.py"},
		Signs:       lazy.Regexp(`(?m)^(?:def \w+\(.*|for .+ in .+):[ \t\r]*$`),
		Scan:        scan,
		KeepsBytes:  declaresEncoding,
		Notebook:    &source.NotebookFormat{Extension: ".ipynb", Read: readNotebook, Write: writeNotebook},
	},
	Tools: []build.Tool{{
		Name: "python3", Aliases: []string{"python"},
		LibraryFolders: []string{
			"lib/python3*/*-packages", "local/lib/python3*/*-packages", "lib/python3*/lib-dynload",
		},
	}},
	Debian:      "python3",
	Recent:      build.Release{3, 10},
	Sample:      `print("ready")`,
	Adapt:       adapt,
	Build:       buildProgram,
	Driver:      driver,
	Doubts:      doubts,
	CannotParse: cannotParse,
	Trace:       trace,
	Runtime: build.Runtime{
		Overhead:   16 << 20,
		Fault:      missingLibrary,
		CommandEnv: append([]string{"PYTHONUNBUFFERED=1"}, steadyEnv...),
		MissingCode: []string{
			`No module named NAME`, `cannot import name NAME`, `module '[\w.]+' has no attribute NAME`,
		},
		OutOfMemory: []string{`(?m:^[\w.]*MemoryError\b)`},
		NoDisplay: []string{
			`TclError: (?:no display|couldn't connect to display)`, `NoSuchDisplayException`,
			`could not connect to display`,
		},
		Withheld: withheld,
	},
}

// steadyEnv makes Python behave alike on every machine and every run.
var steadyEnv = []string{"PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"}

// # -*- coding: cp1251 -*-
var codingLine = lazy.Regexp(`\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([\w.-]*)`)

// declaresEncoding reports whether a file names an encoding other than UTF-8, by which Python will read it.
func declaresEncoding(data []byte) bool {
	m := codingLine().FindSubmatch(data)
	return m != nil && !bytes.Contains(bytes.ToLower(m[1]), []byte("utf"))
}
