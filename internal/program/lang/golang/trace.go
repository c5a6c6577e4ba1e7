package golang

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trace reads "	life.go:37 +0x1d".
var trace = build.Trace{
	Start: lazy.Regexp(`(?m)^(?:panic|fatal error): `),
	Frame: lazy.Regexp(`(?m)^\t(.+\.go):(\d+)`),
	Causes: []build.Cause{
		{Says: lazy.Regexp(`(?:index|slice bounds) out of range`), Text: build.OutOfRange},
		{Says: lazy.Regexp(`nil pointer dereference|nil map`), Text: build.NoObject},
		{Says: lazy.Regexp(`divide by zero`), Text: build.DividedByZero},
		{Says: lazy.Regexp(`stack overflow`), Text: build.EndlessRecursion},
		{Says: lazy.Regexp(`invalid syntax|expected integer`), Text: build.NotANumber},
		{Says: lazy.Regexp(`no such file`), Text: build.NoFile},
	},
}
