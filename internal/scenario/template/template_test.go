package template

import (
	"errors"
	"testing"
	"time"
)

func TestEndlessLoopStopsAtTheDeadline(t *testing.T) {
	endless, err := Parse("{{range 1000000000}}{{range 1000000000}}{{end}}{{end}}")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := endless.execute(Data{}, time.Now().Add(time.Millisecond)); !errors.Is(err, errSlow) {
		t.Errorf("got %v, want %v", err, errSlow)
	}
}
