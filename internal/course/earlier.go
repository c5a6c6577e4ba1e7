package course

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path/filepath"

	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Autograder is the zip that Gradescope returns.
var Autograder = atomicfile.Kind{Name: "autograder zip", Proof: atomicfile.NoProof, Resembles: isAutograder}

// isAutograder wants one date on every entry, as archive gives them: a file that somebody put in has its own.
func isAutograder(data []byte) bool {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	for _, name := range []string{"lifecheck", "run_autograder"} {
		if _, err := fs.Stat(packed, name); err != nil {
			return false
		}
	}
	for _, entry := range packed.File {
		if !entry.Modified.Equal(packed.File[0].Modified) {
			return false
		}
	}
	return true
}

// saveScripts writes all the scripts, or none if one that somebody has edited is in the way.
func saveScripts(dir string, scripts fileset.Set) error {
	script := atomicfile.Kind{Name: "script with lifecheck's checksum", Proof: atomicfile.ShellComment}
	var sealed fileset.Set
	for _, f := range scripts {
		if _, err := script.Earlier(filepath.Join(dir, f.Path)); err != nil {
			return err
		}
		f.Data = script.Seal(f.Data)
		sealed = append(sealed, f)
	}
	return sealed.Save(dir)
}
