package export

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// SlurmJob is a class to grade as a job array. Every node must see the same
// files under the same paths.
type SlurmJob struct {
	// Lifecheck is the binary, and Arguments grade the whole class from the current folder.
	Lifecheck string
	Arguments []string
	Shards    int
	// Dir takes the scripts, and later the logs and results.
	Dir string
}

// Write writes the array job, the merge, and the script that submits both.
func (j SlurmJob) Write() error {
	workDir, err := os.Getwd()
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(j.Dir)
	if err != nil {
		return err
	}
	doctor := []string{j.Lifecheck, "doctor"}
	for _, argument := range j.Arguments {
		if strings.HasPrefix(argument, "--sandbox=") {
			doctor = append(doctor, argument)
		}
	}
	command := append([]string{j.Lifecheck}, j.Arguments...)
	files, err := fillScripts("slurm", struct {
		Lifecheck, Command, Doctor, WorkDir, Dir string
		Shards                                   int
	}{
		shellLine(j.Lifecheck), shellLine(command...), shellLine(doctor...), shellLine(workDir), shellLine(dir),
		j.Shards,
	})
	if err != nil {
		return err
	}
	return saveScripts(dir, files)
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
