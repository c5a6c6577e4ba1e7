package grade

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lifecheck/lifecheck/internal/marks"
)

// JournalPath is the hidden file beside a marks file in which the review page records its edits.
func JournalPath(marksFile string) string {
	if target, err := filepath.EvalSymlinks(marksFile); err == nil {
		marksFile = target
	}
	return filepath.Join(filepath.Dir(marksFile), "."+filepath.Base(marksFile)+".edits")
}

// ReadJournal reads the journal of a marks file, which is empty until the page has saved something.
func ReadJournal(marksFile string) (marks.Journal, error) {
	data, err := os.ReadFile(JournalPath(marksFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return marks.ParseJournal(data), err
}
