package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// marksFile keeps a ledger and the file on disk in step. The file has the last word.
type marksFile struct {
	path string
	*marks.Ledger
	// saved is the text that the ledger stands for, and seen is the file when it had that text.
	// Without seen, the ledger is to be made afresh.
	saved []byte
	seen  os.FileInfo
	// read is room for the file's text, so that a save makes no garbage of the size of the class.
	read bytes.Buffer
}

func openMarks(path string, graded *result.Result) (*marksFile, error) {
	m := &marksFile{path: path}
	return m, m.load(func() *result.Result { return graded })
}

// refresh takes in what other programs have saved. It goes by the file's time, and so suits only a reader.
func (m *marksFile) refresh() error {
	info, err := os.Stat(m.path)
	isSameFile := err == nil && m.seen != nil && os.SameFile(info, m.seen)
	if isSameFile && info.Size() == m.seen.Size() && info.ModTime().Equal(m.seen.ModTime()) {
		return nil
	}
	return m.reload()
}

func (m *marksFile) reload() error {
	return m.load(func() *result.Result { return m.Graded(m.IDs()...) })
}

// load reads the file, and applies it to the class if its text has changed.
func (m *marksFile) load(graded func() *result.Result) error {
	file, err := os.Open(m.path)
	if err != nil {
		return err
	}
	m.read.Reset()
	info, statErr := file.Stat()
	_, readErr := m.read.ReadFrom(io.LimitReader(file, marks.MaxFileSize+1))
	if err := errors.Join(statErr, readErr, file.Close()); err != nil {
		return err
	}
	if m.read.Len() > marks.MaxFileSize {
		return fmt.Errorf("%s is too large to be a marks file", m.path)
	}
	if m.seen == nil || !bytes.Equal(m.read.Bytes(), m.saved) {
		ledger, err := marks.NewLedger(graded(), m.path, m.read.Bytes())
		if err != nil {
			return err
		}
		m.Ledger, m.saved = ledger, append(m.saved[:0], m.read.Bytes()...)
	}
	m.seen = info
	return nil
}

// update reads the file, has decide say which cells change, and writes it, all under a lock.
// It returns an edit for each of those cells.
func (m *marksFile) update(ctx context.Context, decide func() (map[string]marks.Cells, error)) (marks.Journal, error) {
	var made marks.Journal
	err := locked(ctx, m.path, func() error {
		if err := m.reload(); err != nil {
			return err
		}
		changes, err := decide()
		if err != nil || len(changes) == 0 {
			return err
		}
		before := map[string]marks.Cells{}
		for id := range changes {
			before[id] = m.Cells(id)
		}
		if err := m.Set(changes); err != nil {
			return err
		}
		m.saved, m.seen = m.AppendText(m.saved[:0]), nil
		if err := atomicfile.Write(m.path, m.saved); err != nil {
			return fmt.Errorf("%w; if a spreadsheet has it open, close it there", err)
		}
		// If this fails, seen stays nil, and the next request reads the file and reports why.
		m.seen, _ = os.Stat(m.path)
		for _, id := range slices.Sorted(maps.Keys(changes)) {
			for _, column := range slices.Sorted(maps.Keys(changes[id])) {
				from, to := before[id][column], m.Cells(id)[column]
				made = append(made, marks.Edit{ID: id, Column: column, From: from, To: to})
			}
		}
		return m.record(made)
	})
	return made, err
}

// record adds to the journal, which is as private as the marks file.
func (m *marksFile) record(edits marks.Journal) error {
	info, err := os.Stat(m.path)
	if err != nil {
		return err
	}
	path := grade.JournalPath(m.path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, info.Mode().Perm())
	if errors.Is(err, fs.ErrPermission) {
		// Another assistant's file can still be replaced, as the marks file is.
		earlier, err := grade.ReadJournal(m.path)
		if err != nil {
			return err
		}
		return atomicfile.Write(path, append(earlier, edits...).Text())
	}
	if err != nil {
		return err
	}
	_, err = file.Write(edits.Text())
	return errors.Join(err, file.Close())
}

// lost reads the file, and returns the edits that would restore what it has lost of the page's.
func (m *marksFile) lost(ctx context.Context) (lost []marks.Edit, err error) {
	err = locked(ctx, m.path, func() error {
		if err := m.reload(); err != nil {
			return err
		}
		journal, err := grade.ReadJournal(m.path)
		lost = m.Lost(journal)
		return err
	})
	return lost, err
}

// locked keeps other reviews from a file while change runs. The lock is on a file
// beside it, since the file itself is replaced.
func locked(ctx context.Context, path string, change func() error) error {
	const patience, pause = 10 * time.Second, 5 * time.Millisecond
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// Assistants who share the folder must be able to open it.
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"), flock.SetPermissions(0o666))
	// A save goes on even if its tab has been closed.
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer stop()
	if _, err := lock.TryLockContext(ctx, pause); err != nil {
		return fmt.Errorf("cannot lock %s, so nothing was saved: %w", path, err)
	}
	return errors.Join(change(), lock.Unlock())
}
