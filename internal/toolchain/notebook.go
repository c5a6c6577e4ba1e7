package toolchain

import (
	"encoding/json"
	"strings"
)

// notebookCode joins a Jupyter notebook's code cells, without the lines that are not Python.
func notebookCode(data []byte) []byte {
	var notebook struct {
		Cells []struct {
			Type   string          `json:"cell_type"`
			Source json.RawMessage `json:"source"`
		}
	}
	if json.Unmarshal(data, &notebook) != nil {
		return nil
	}
	var code []byte
	for _, cell := range notebook.Cells {
		lines := make([]string, 1)
		if cell.Type != "code" || json.Unmarshal(cell.Source, &lines[0]) != nil && json.Unmarshal(cell.Source, &lines) != nil {
			continue
		}
		for line := range strings.Lines(strings.Join(lines, "") + "\n") {
			if !strings.HasPrefix(line, "%") && !strings.HasPrefix(line, "!") {
				code = append(code, line...)
			}
		}
	}
	return code
}
