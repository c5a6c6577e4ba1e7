package scenario

import (
	"strings"
	"testing"
)

func TestShowOnlyGoesForward(t *testing.T) {
	for list, want := range map[string]string{
		"[0, 1, 0]":  "4:23: generation 0 cannot be shown after generation 1",
		"[2, 2]":     "4:20: generation 2 cannot be shown after generation 2",
		"[0-3, 3-5]": "4:22: generation 3 cannot be shown after generation 3",
		"[5, 1-2]":   "4:20: generation 1 cannot be shown after generation 5",
	} {
		_, err := Parse("s.yaml", []byte("grid: 5\ngenerations: 5\nseed: {pattern: glider}\noutput: {show: "+list+"}"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", list, err, want)
		}
	}
}

func TestNoWindowIsExplainedWhereItCouldMeanNoBoard(t *testing.T) {
	const rest = "generations: 1\nseed: {pattern: glider}\n"
	tree{"part.yaml": rest + "grid: 5\noutput: {window: {rows: 2, columns: 2}}"}.enter(t)
	heads := map[string]bool{"grid: 5\n": true, "grid: infinite\n": false, "extends: part.yaml\n": false}
	for head, noted := range heads {
		s := mustParse(t, head+rest+"output: {window: none}")
		equal(t, head+"has no window", s.Cases[0].Output.Window == nil, true)
		equal(t, head+"is noted", strings.Contains(strings.Join(s.Notes, ""), "shows the whole grid"), noted)
	}
}
