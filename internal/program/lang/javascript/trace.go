package javascript

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trace reads "at step (life.js:37:5)" and "at file://life.mjs:37:5".
var trace = build.Trace{
	Start: lazy.Regexp(`(?m)^\[?\w*Error\b`),
	Frame: lazy.Regexp(`(?m)^\s+at (?:[^(\n]* \()?(?:file://)?(.+?):(\d+):\d+`),
	Causes: []build.Cause{
		{
			Says: lazy.Regexp(`propert.* of (?:undefined|null)`),
			Text: "It used a value that is undefined or null. Most often an index is outside its array.",
		},
		{Says: lazy.Regexp(`Maximum call stack`), Text: build.EndlessRecursion},
		{Says: lazy.Regexp(`ENOENT`), Text: build.NoFile},
		{Says: lazy.Regexp(`^ReferenceError`), Text: build.UnknownName},
		{Says: lazy.Regexp(`^TypeError`), Text: build.WrongType},
	},
}
