package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// cellMark stands on a line between two cells. standins/jupyter.py splits them there.
const cellMark = "# lifecheck: next cell"

// cellSource is saved as one text, or as a list of lines.
type cellSource string

func (s *cellSource) UnmarshalJSON(data []byte) error {
	lines := make([]string, 1)
	err := json.Unmarshal(data, &lines[0])
	if err != nil {
		err = json.Unmarshal(data, &lines)
	}
	*s = cellSource(strings.Join(lines, ""))
	return err
}

func readNotebook(text string) (source.Notebook, error) {
	var saved struct {
		Metadata struct{ Kernelspec struct{ Language string } }
		Cells    []struct {
			Type   string `json:"cell_type"`
			Count  int    `json:"execution_count"`
			Source cellSource
		}
	}
	if json.Unmarshal([]byte(text), &saved) != nil {
		return source.Notebook{}, errors.New("it is damaged; save it again from Jupyter")
	}
	language := saved.Metadata.Kernelspec.Language
	if language != "" && !strings.HasPrefix(strings.ToLower(language), "python") {
		return source.Notebook{}, fmt.Errorf("it is a notebook in %.40s, not Python", language)
	}
	var cells []string
	var counts []int
	for _, cell := range saved.Cells {
		if cell.Type != "code" {
			continue
		}
		cells = append(cells, string(cell.Source)+"\n")
		if cell.Count > 0 {
			counts = append(counts, cell.Count)
		}
	}
	if len(cells) == 0 {
		return source.Notebook{}, errors.New("it has no code cells")
	}
	// A cell that was never run, among others that were, is one that its author left out.
	skipped := len(counts) > 0 && len(counts) < len(slices.DeleteFunc(slices.Clone(cells), isBlank))
	shuffled := skipped || !slices.IsSorted(counts)
	notebook := source.Notebook{Code: strings.Join(cells, cellMark+"\n"), Shuffled: shuffled}
	line := 1
	for _, code := range cells {
		notebook.Cells = append(notebook.Cells, source.Cell{Code: strings.TrimSuffix(code, "\n"), FirstLine: line})
		line += strings.Count(code+cellMark+"\n", "\n")
	}
	return notebook, nil
}

func writeNotebook(code string) ([]byte, error) {
	var cells []map[string]string
	for cell := range strings.SplitSeq(code, cellMark+"\n") {
		cells = append(cells, map[string]string{"cell_type": "code", "source": strings.TrimSuffix(cell, "\n")})
	}
	return json.Marshal(map[string][]map[string]string{"cells": cells})
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// doubtNotebook records why running a notebook from the top may not do what its author saw.
func doubtNotebook(b *build.Builder, u *source.Unit) {
	if u.Notebook.Shuffled {
		b.Obstacles.Add(execution.NoMain, "the cells of %s were not last run from top to bottom",
			source.Stem(u.Origin))
	}
	if python2Syntax().MatchString(u.Text) {
		b.Obstacles.Add(execution.OtherLanguage, "Python 2 (%s)", source.Stem(u.Origin))
	}
}

// supplyJupyter adds the stand-in that runs a notebook's cells, and returns its path.
func supplyJupyter(b *build.Builder) string {
	return b.Supply("python/jupyter.py", standIns, "jupyter.py")
}
