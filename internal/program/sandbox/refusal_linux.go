package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// refusalTexts are how runtimes word the errors that the layers give, in lower case,
// as in "PermissionError: [Errno 13] Permission denied".
var refusalTexts = []string{
	"permission denied", "accessdeniedexception", "operation not permitted", "read-only file system",
	"function not implemented", "operation not supported", "network is unreachable", "failure in name resolution",
	// The machine's bound on processes is shared with whatever else runs there.
	"resource temporarily unavailable", "can't start new thread", "unable to create native thread",
}

// absolutePath matches a path in a message, as in "No such file or directory: '/etc/liferc'".
var absolutePath = lazy.Regexp(`(?:^|[\s'"(=])((?:/[\w.+@-]+)+)`)

// refusals returns an obstacle if the end of what a run printed shows that the sandbox kept
// something from it: a call was refused, or a file that anyone may read was hidden.
// Being kept from a secret is no obstacle.
func (b *Box) refusals(readOnly []string, o Outcome) []execution.Obstacle {
	s := b.sandbox
	// A program that passed the limit on processes is rightly refused more.
	stoppedAsCrash := o.Ending == execution.Failed && o.Exit == (execution.Exit{})
	if s.layer == None || stoppedAsCrash {
		return nil
	}
	for line := range strings.Lines(o.LastWords()) {
		var paths []string
		for _, m := range absolutePath().FindAllStringSubmatch(line, -1) {
			paths = append(paths, filepath.Clean(m[1]))
		}
		if slices.ContainsFunc(paths, func(path string) bool { return withinAny(path, s.secrets) }) {
			continue
		}
		for _, path := range paths {
			if b.hides(path, readOnly) {
				return environment("the " + string(s.layer) + " sandbox hides " + path)
			}
		}
		for _, text := range refusalTexts {
			if strings.Contains(strings.ToLower(line), text) {
				return environment("the " + string(s.layer) + " sandbox may have refused a call: " + text)
			}
		}
	}
	return nil
}

// hides reports whether path is a file that any user may read, but no program in the box.
func (b *Box) hides(path string, readOnly []string) bool {
	s := b.sandbox
	target, err := resolve(path)
	if err != nil || s.layer == User {
		return false
	}
	// The program has its own of these, or must not learn what they hold.
	apart := append([]string{"/proc", "/dev", s.home.dir}, s.secrets...)
	if withinAny(path, apart) || withinAny(target, apart) {
		return false
	}
	for _, visible := range slices.Concat(s.view, s.newView(readOnly)) {
		if within(target, visible.Target) {
			return false
		}
	}
	info, err := os.Stat(target)
	return err == nil && info.Mode().IsRegular() && othersMay(othersRead, target)
}
