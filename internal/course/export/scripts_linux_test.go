package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// runStubbed runs a script in dir with only the stubs and a few plain tools on its PATH.
// It returns what was printed, and a line for each call of a stub.
func runStubbed(t *testing.T, dir string, stubs map[string]string, argv ...string) (said, calls string, err error) {
	t.Helper()
	bin := t.TempDir()
	log := filepath.Join(bin, "calls")
	var files fileset.Set
	for name, body := range stubs {
		text := "#!/bin/sh\necho \"${0##*/} $*\" >>\"$CALLS\"\n" + body + "\n"
		files = append(files, fileset.File{Path: name, Data: []byte(text), Executable: true})
	}
	if err := files.Save(bin); err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Fields("cat chmod cp dirname mkdir mktemp rm sed") {
		if err := os.Symlink(testenv.Tool(t, name), filepath.Join(bin, name)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command(testenv.Tool(t, "bash"), argv...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + bin, "CALLS=" + log, "LIFECHECK_TOOLS=" + dir + "/tools"}
	out, err := cmd.CombinedOutput()
	logged, _ := os.ReadFile(log)
	return string(out), string(logged), err
}

func TestSubmit(t *testing.T) {
	const all = "1 2 3 4"
	for _, c := range []struct {
		name, args string
		// limit is MaxArraySize, and doctor is srun's exit status.
		limit, doctor string
		// array is what must be submitted, or "" for a refusal.
		array, kept, says string
	}{
		{"all", "", "1001", "0", "1-4", "", "job 7"},
		{"one again", "--array=3", "1001", "0", "3", "1 2 4", ""},
		{"steps", "-a 1-3:2,4%2", "5", "0", "1-3:2,4%2", "2", ""},
		{"short", "-a2", "1001", "0", "2", "1 3 4", ""},
		{"busy cluster", "", "1001", "1", "1-4", "", "no node could be tried"},
		{"no sandbox", "", "1001", "3", "", all, "want of a sandbox"},
		{"too large", "", "4", "0", "", all, "--shards below 4"},
		{"no such part", "--array 5", "1001", "0", "", all, "1 to 4"},
		{"no list", "--array", "1001", "0", "", all, "not a list"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "it's here")
			job := SlurmJob{Lifecheck: "/bin/lifecheck", Arguments: []string{"--sandbox=user"}, Shards: 4, Dir: dir}
			if err := job.Write(); err != nil {
				t.Fatal(err)
			}
			for _, part := range strings.Fields(all) {
				if err := (fileset.Set{{Path: "shards/" + part + ".json"}}).Save(dir); err != nil {
					t.Fatal(err)
				}
			}
			stubs := map[string]string{
				"sbatch": "echo 7", "srun": "exit " + c.doctor, "scontrol": "echo 'MaxArraySize    = " + c.limit + "'",
			}
			said, calls, err := runStubbed(t, dir, stubs, strings.Fields("submit.sh -p short "+c.args)...)
			want := "/bin/lifecheck doctor --sandbox=user\n" +
				"sbatch --parsable -p short --array=" + c.array + " grade.sbatch\n" +
				"sbatch --parsable -p short --dependency afterany:7 merge.sbatch\n"
			right := err == nil && strings.HasSuffix(calls, want)
			if c.array == "" {
				right = err != nil && !strings.Contains(calls, "--parsable")
			}
			if !right || !strings.Contains(said, c.says) {
				t.Errorf("ended with %v, said:\n%s\ncalled:\n%s", err, said, calls)
			}
			var kept []string
			entries, _ := os.ReadDir(filepath.Join(dir, "shards"))
			for _, entry := range entries {
				kept = append(kept, strings.TrimSuffix(entry.Name(), ".json"))
			}
			if strings.Join(kept, " ") != c.kept {
				t.Errorf("kept the parts %v, want %q", kept, c.kept)
			}
		})
	}
}

func TestSetupEndsWithDoctor(t *testing.T) {
	script, err := scripts.ReadFile("scripts/gradescope/setup.sh")
	if err != nil {
		t.Fatal(err)
	}
	// This curl delivers a micromamba that does nothing but log its call.
	const curl = `while [ "$1" != --output ]; do shift; done; cp "${0%/*}/idle" "$2"`
	for _, manager := range []string{"apt-get", "dnf"} {
		for _, doctor := range []string{"0", "3"} {
			dir := t.TempDir()
			lifecheck := "#!/bin/sh\necho \"$* with ${PATH%%:*}\"; exit " + doctor
			files := fileset.Set{{Path: "setup.sh", Data: script}, {Path: "lifecheck", Data: []byte(lifecheck)}}
			if err := files.Save(dir); err != nil {
				t.Fatal(err)
			}
			said, calls, err := runStubbed(t, dir, map[string]string{manager: "", "curl": curl, "idle": ""}, "setup.sh")
			installed := strings.Contains(calls, " gcc ") && strings.Contains(calls, "--prefix "+dir+"/tools ")
			checked := said == "doctor --strict with "+dir+"/tools/bin\n" && (err == nil) == (doctor == "0")
			if !installed || !checked {
				t.Errorf("%s, doctor %s: ended with %v, said:\n%s\ncalled:\n%s", manager, doctor, err, said, calls)
			}
		}
	}
}

func TestABinaryThatIsNotStaticIsRefused(t *testing.T) {
	// The system's bash is linked with its C library.
	_, err := linuxBinary(testenv.Tool(t, "bash"))
	if err == nil || !strings.Contains(err.Error(), "CGO_ENABLED=0") {
		t.Errorf("got %v, want a refusal with its hint", err)
	}
}
