package program

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/lang/c"
	"github.com/lifecheck/lifecheck/internal/program/lang/golang"
	"github.com/lifecheck/lifecheck/internal/program/lang/java"
	"github.com/lifecheck/lifecheck/internal/program/lang/javascript"
	"github.com/lifecheck/lifecheck/internal/program/lang/python"
	"github.com/lifecheck/lifecheck/internal/program/lang/rust"
)

// languages are all that lifecheck builds. To add one, write its package under lang and list it here.
var languages = []*build.Language{
	java.Language,
	c.C,
	c.CPlusPlus,
	python.Language,
	javascript.Language,
	golang.Language,
	rust.Language,
}

var readers = build.Readers(languages)

// IsSource reports whether a file's name is that of source code in a language that lifecheck builds.
func IsSource(path string) bool { return readers.IsSource(path) }
