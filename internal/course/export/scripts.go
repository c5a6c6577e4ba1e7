package export

import (
	"embed"
	"strings"
	"text/template"

	"al.essio.dev/pkg/shellescape"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

//go:embed scripts
var scripts embed.FS

// shellLine quotes words so that a POSIX shell reads each as it is.
func shellLine(words ...string) string { return shellescape.QuoteCommand(words) }

// fillScripts fills the templates in one folder of scripts. Every text in data
// must already be quoted for the shell.
func fillScripts[T any](folder string, data T) (fileset.Set, error) {
	entries, err := scripts.ReadDir("scripts/" + folder)
	if err != nil {
		return nil, err
	}
	var files fileset.Set
	for _, entry := range entries {
		t, err := template.ParseFS(scripts, "scripts/"+folder+"/"+entry.Name())
		if err != nil {
			return nil, err
		}
		var text strings.Builder
		if err := t.Execute(&text, data); err != nil {
			return nil, err
		}
		files = append(files, fileset.File{Path: entry.Name(), Data: []byte(text.String()), Executable: true})
	}
	return files, nil
}
