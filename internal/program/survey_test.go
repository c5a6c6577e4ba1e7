package program

import (
	"strings"
	"testing"
)

func TestARuntimeThatCrashesOnEverythingIsNotProven(t *testing.T) {
	for script, works := range map[string]bool{"echo ready": true, "kill -SEGV $$": false} {
		tools := fakeTools(t, "python3", `case "$1" in -I) ;; *) `+script+` ;; esac`)
		err := tools.Prove(t.Context(), mustBuild(t, tools, Source{Files: set("life.py", "print(1)")}))
		blamed := err != nil && strings.Contains(err.Error(), "Python does not work on this machine")
		if works != (err == nil) || works == blamed {
			t.Errorf("a Python that does %q gave %v", script, err)
		}
	}
}
