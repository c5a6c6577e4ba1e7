package c

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trace reads a sanitizer's "#0 0x55d0 in main life.c:37". A program that has none says nothing of a crash.
var trace = build.Trace{
	// The first error ends the run, so there is one report.
	Start: lazy.Regexp(`\A`),
	Frame: lazy.Regexp(`(?m)^ +#\d+ 0x\w+ in (?:\S+|.*\)(?: const)?) (.+?):(\d+)(?::\d+)?$`),
	Causes: []build.Cause{
		{Says: lazy.Regexp(`out of bounds|buffer-(?:over|under)flow|out_of_range|__n < `), Text: build.OutOfRange},
		{Says: lazy.Regexp(`insufficient space`), Text: build.OutOfRange},
		{Says: lazy.Regexp(`use-after-(?:free|return|scope)`), Text: "It used memory that was no longer there."},
		{Says: lazy.Regexp(`double-free|bad-free|not malloc`), Text: "It freed memory that was not there to free."},
		{Says: lazy.Regexp(`stack-overflow`), Text: "The stack is full. Look for a huge array, or endless recursion."},
		{Says: lazy.Regexp(`division by zero|Sanitizer: FPE`), Text: build.DividedByZero},
		{Says: lazy.Regexp(`invalid_argument`), Text: build.NotANumber},
		{
			Says: lazy.Regexp(`null pointer|zero page`),
			Text: "It used a pointer that is null or was never set. " +
				"Check that every row was allocated, and that every file was opened.",
		},
		{Says: lazy.Regexp(`Sanitizer: SEGV`), Text: "It used memory that is not its own. Check each index."},
	},
}
