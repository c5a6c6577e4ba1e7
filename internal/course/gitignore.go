package course

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ignoredHeading opens the lines that init adds to a .gitignore, and shows that they are there.
const ignoredHeading = "# Students' work, marks and reports stay out of git."

// ignored names files by their type only at the top of the course, since a jar or a table
// in a folder may be a support file.
const ignored = ignoredHeading + `
/submissions*
/feedback*/
marks*.csv
.*.lock
.*.edits
/*.csv
/*.xls
/*.xlsx
/*.html
/*.xml
/*.json
!/` + schemaFile + `
/*.zip
/*.7z
/*.rar
/*.tar*
/*.tgz
`

// keepOutOfGit adds to the course's .gitignore, and leaves what that already says.
func keepOutOfGit(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if strings.Contains(string(old), ignoredHeading) {
		return nil
	}
	text := ignored
	if len(old) > 0 {
		text = "\n" + text
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
