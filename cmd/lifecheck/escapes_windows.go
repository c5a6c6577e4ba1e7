package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks a console to take ANSI escapes, and reports whether it does.
func enableEscapes(f *os.File) bool {
	var mode uint32
	handle := windows.Handle(f.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
