package python

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trace reads `File "life.py", line 37, in step`.
var trace = build.Trace{
	Start:         lazy.Regexp(`(?m)Traceback \(most recent call last\):$`),
	Frame:         lazy.Regexp(`(?m)^  File "(.+)", line (\d+)`),
	InnermostLast: true,
	Causes: []build.Cause{
		{Says: lazy.Regexp(`(?m)^IndexError`), Text: build.OutOfRange},
		{Says: lazy.Regexp(`(?m)^KeyError`), Text: "It looked for a key that is not in a dictionary or a set."},
		{Says: lazy.Regexp(`(?m)^\w+Error: .*'NoneType'`), Text: "It used None. Look for a missing return."},
		{Says: lazy.Regexp(`(?m)^ZeroDivisionError`), Text: build.DividedByZero},
		{Says: lazy.Regexp(`(?m)^RecursionError`), Text: build.EndlessRecursion},
		{Says: lazy.Regexp(`(?m)^ValueError: (?:invalid literal|could not convert)`), Text: build.NotANumber},
		{Says: lazy.Regexp(`(?m)^ValueError: .* to unpack`), Text: "It unpacked too many values, or too few."},
		{Says: lazy.Regexp(`(?m)^EOFError`), Text: build.InputEnded},
		{Says: lazy.Regexp(`(?m)^FileNotFoundError`), Text: build.NoFile},
		{Says: lazy.Regexp(`(?m)^(?:Name|UnboundLocal|Attribute)Error`), Text: build.UnknownName},
		{Says: lazy.Regexp(`(?m)^TypeError`), Text: build.WrongType},
	},
}
