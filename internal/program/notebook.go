package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

func isNotebook(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }

// cellMark stands on a line between two cells. standins/python/jupyter.py splits them there.
const cellMark = "# lifecheck: next cell"

// notebook is the code of a Jupyter notebook.
type notebook struct {
	code []byte
	// shuffled says that its author last ran the cells in another order than from top to bottom.
	shuffled bool
}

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

func readNotebook(data []byte) (notebook, error) {
	var saved struct {
		Metadata struct{ Kernelspec struct{ Language string } }
		Cells    []struct {
			Type   string `json:"cell_type"`
			Count  int    `json:"execution_count"`
			Source cellSource
		}
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &saved) != nil {
		return notebook{}, errors.New("it is damaged; save it again from Jupyter")
	}
	language := saved.Metadata.Kernelspec.Language
	if language != "" && !strings.HasPrefix(strings.ToLower(language), "python") {
		return notebook{}, fmt.Errorf("it is a notebook in %.40s, not Python", language)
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
		return notebook{}, errors.New("it has no code cells")
	}
	// A cell that was never run, among others that were, is one that its author left out.
	skipped := len(counts) > 0 && len(counts) < len(slices.DeleteFunc(slices.Clone(cells), isBlank))
	return notebook{code: []byte(strings.Join(cells, cellMark+"\n")), shuffled: skipped || !slices.IsSorted(counts)}, nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// jupyterScript is the stand-in that runs a notebook's cells.
const jupyterScript = "python/jupyter.py"

// doubtNotebook records why running a notebook from the top may not do what its author saw.
func doubtNotebook(b *builder, u *unit) {
	if u.notebook.shuffled {
		b.obstacles.add(execution.NoMain, "the cells of %s were not last run from top to bottom", stemOf(u.origin))
	}
	if python2Syntax().MatchString(u.text) {
		b.obstacles.add(execution.OtherLanguage, "Python 2 (%s)", stemOf(u.origin))
	}
}
