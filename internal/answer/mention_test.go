package answer

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

func TestMention(t *testing.T) {
	file := filepath.Join(t.TempDir(), "s.yaml")
	const yaml = "grid: 3\ngenerations: 1\nseed: {cells: [[2, 2]]}\noutput: {header: 'Your Name, Assignment 4'}\n"
	if err := os.WriteFile(file, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	key, err := Compute(t.Context(), s.Cases[0], false)
	if err != nil {
		t.Fatal(err)
	}
	for mention, want := range map[string]string{
		`(?i)assignment\D{0,12}(0?4|four)\b`: "Assignment 4",
		`(?i)lab\s+2`:                        "lab 2",
		`Section [A-D]: \d{3}`:               "Section A: 000",
		`(?m)^(Done|Finished)!?$`:            "Done",
		`lab\b.*\bthree`:                     "",
	} {
		if got := key.Mention(regexp.MustCompile(mention)); got != want {
			t.Errorf("%s: got %q, want %q", mention, got, want)
		}
	}
}
