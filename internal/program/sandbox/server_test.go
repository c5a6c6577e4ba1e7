//go:build unix

package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestAServerAnswersUntilItIsEnded(t *testing.T) {
	testenv.Tool(t, "sh")
	for name, end := range map[string]func(*Sandbox, *Server){
		"by itself":       func(_ *Sandbox, s *Server) { _, _ = s.Ask(t.Context(), "exit") },
		"by the sandbox":  func(sb *Sandbox, _ *Server) { _ = sb.closeServers() },
		"by its question": func(_ *Sandbox, s *Server) { askAndGiveUp(t, s) },
	} {
		t.Run(name, func(t *testing.T) {
			sb, err := Open(t.Context(), None, nil)
			if err != nil {
				t.Fatal(err)
			}
			box, err := sb.NewBox()
			if err != nil {
				t.Fatal(err)
			}
			s := box.Serve(Command{Argv: []string{"sh", "-c", `while read line; do eval "$line"; done`}})
			for _, want := range []string{"1", "2"} {
				if got, err := s.Ask(t.Context(), "n=$((n+1)); echo $n"); got != want || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, want)
				}
			}
			end(sb, s)
			if got, err := s.Ask(t.Context(), "echo alive"); err == nil {
				t.Errorf("it still answers %q", got)
			}
			closeErr := sb.Close()
			if _, err := os.Stat(box.Dir); closeErr != nil || !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("after closing: %v, %v", closeErr, err)
			}
		})
	}
}

func askAndGiveUp(t *testing.T, s *Server) {
	ctx, giveUp := context.WithCancel(t.Context())
	giveUp()
	if _, err := s.Ask(ctx, "read never"); err == nil {
		t.Error("a question that was given up has an answer")
	}
}
