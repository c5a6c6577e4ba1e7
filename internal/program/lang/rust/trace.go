package rust

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trace reads "panicked at life.rs:37:5:" and, from older releases, "panicked at 'why', life.rs:37:5".
var trace = build.Trace{
	Start: lazy.Regexp(`thread '.*panicked at `),
	Frame: lazy.Regexp(`panicked at (?:'.*', )?(.+?):(\d+):\d+`),
	Causes: []build.Cause{
		{Says: lazy.Regexp(`index out of bounds|out of range for`), Text: build.OutOfRange},
		{Says: lazy.Regexp(`divide by zero|divisor of zero`), Text: build.DividedByZero},
		{Says: lazy.Regexp(`with overflow`), Text: "A number left its type's range, as a usize does below 0."},
		{Says: lazy.Regexp(`ParseIntError`), Text: build.NotANumber},
		{Says: lazy.Regexp(`NotFound`), Text: build.NoFile},
		{Says: lazy.Regexp(`Option::unwrap`), Text: "It unwrapped a value that is None."},
	},
}
