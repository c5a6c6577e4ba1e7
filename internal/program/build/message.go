package build

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// The most of a compiler's message that is kept. Its first errors are the ones that matter.
const (
	maxMessageLines = 60
	maxMessageBytes = 6000
)

// Capped cuts a message short, and escapes what is not UTF-8.
func Capped(message string) string {
	lines := strings.SplitAfter(message, "\n")
	kept := strings.Join(lines[:min(len(lines), maxMessageLines)], "")
	kept = kept[:min(len(kept), maxMessageBytes)]
	if len(kept) < len(message) {
		kept = fmt.Sprintf("%s\n[lifecheck left out the rest of this message]", strings.TrimRight(kept, "\n"))
	}
	return strings.ToValidUTF8(kept, "\uFFFD")
}

// SteadyBox is what a program seems to have called its folder, under every layer.
const SteadyBox = "/box"

// WithSteadyPaths gives the box and its temporary folder the same names on every run.
func WithSteadyPaths(box *sandbox.Box, text []byte) []byte {
	if box.Path() != box.Dir {
		return text
	}
	for _, dir := range []string{Resolved(box.Dir), box.Dir} {
		if outer := []byte(filepath.Dir(dir)); bytes.Contains(text, outer) {
			text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(dir), []byte(SteadyBox)), outer, nil)
		}
	}
	return text
}

var (
	boxPrefix = lazy.Regexp(`(^|[^\w./-]|file://)` + SteadyBox + `/(?:\./)?(?:\.lifecheck/command/\d+/)?`)
	// scratchFile is what GCC and Clang call an object file between compiling and linking.
	scratchFile = lazy.Regexp(`/tmp/(?:cc\w{6}|[\w.-]+-[0-9a-f]{6})\.(o|s)\b`)
	// processNumber starts each line of a sanitiser's report.
	processNumber = lazy.Regexp(`==\d+==`)
)

// WithoutTemporaryPaths makes a message name the student's files as they know them.
func WithoutTemporaryPaths(box *sandbox.Box, text []byte) []byte {
	text = boxPrefix().ReplaceAll(WithSteadyPaths(box, text), []byte("$1"))
	return processNumber().ReplaceAll(scratchFile().ReplaceAll(text, []byte("program.$1")), []byte("=="))
}
