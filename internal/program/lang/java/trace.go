package java

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// trace reads "at Life.step(Life.java:37)". The library's frames have a module and a slash before the class.
var trace = build.Trace{
	Start: lazy.Regexp(`(?m)^(?:Exception in thread |Caused by: |[\w.]+(?:Exception|Error)\b)`),
	Frame: lazy.Regexp(`(?m)^\s+at (?:[^/\s(]*//)?[^/\s(]+\((.+):(\d+)\)`),
	Causes: []build.Cause{
		{Says: lazy.Regexp(`IndexOutOfBoundsException`), Text: build.OutOfRange},
		{Says: lazy.Regexp(`NullPointerException`), Text: build.NoObject},
		{Says: lazy.Regexp(`ArithmeticException: / by zero`), Text: build.DividedByZero},
		{Says: lazy.Regexp(`StackOverflowError`), Text: build.EndlessRecursion},
		{Says: lazy.Regexp(`NumberFormatException|InputMismatchException`), Text: build.NotANumber},
		{Says: lazy.Regexp(`(?s)NoSuchElementException.*util\.Scanner|EOFException`), Text: build.InputEnded},
		{Says: lazy.Regexp(`FileNotFoundException|NoSuchFileException`), Text: build.NoFile},
		{Says: lazy.Regexp(`ClassCastException`), Text: build.WrongType},
	},
}
