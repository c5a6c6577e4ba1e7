package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	// A block that starts with a comment naming a file is that file.
	fileComment = regexp.MustCompile(`^# (\S+\.\w+)\n`)
	exitComment = regexp.MustCompile(`# exit (\d)$`)
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([\w-]+))?\)`)
)

// TestPagesRun follows the README and the tutorial as a reader would: it saves
// their files, runs their commands, and looks for each line of output shown.
func TestPagesRun(t *testing.T) {
	if testing.Short() {
		t.Skip("builds lifecheck and the examples")
	}
	t.Parallel()
	need(t, "sandbox", "sh", "javac", "g++", "python3")
	root, binary := testenv.Root(t), buildBinary(t)
	for _, page := range []string{"README.md", "docs/tutorial.md", "docs/functions.md"} {
		t.Run(page, func(t *testing.T) {
			r := reader{t: t, dir: t.TempDir()}
			path := filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH")
			r.env = append(os.Environ(), "PATH="+path, "XDG_CACHE_HOME="+t.TempDir())
			for _, folder := range []string{"scenarios", "golden", "examples"} {
				copyTree(t, filepath.Join(r.dir, folder), filepath.Join(root, folder))
			}
			for _, block := range codeBlock.FindAllStringSubmatch(read(t, root, page), -1) {
				r.follow(block[1], block[2])
			}
			if r.commands == 0 {
				t.Error("the page shows no command")
			}
		})
	}
}

type reader struct {
	t        *testing.T
	dir      string
	env      []string
	commands int
}

func (r *reader) follow(language, text string) {
	if name := fileComment.FindStringSubmatch(text); name != nil {
		write(r.t, filepath.Join(r.dir, name[1]), text)
		return
	}
	var output string
	for _, line := range strings.Split(strings.TrimSpace(text), "\n") {
		switch command, prompted := strings.CutPrefix(line, "$ "); {
		case language == "sh" || language == "console" && prompted:
			output = r.run(command)
		case language != "console":
			r.t.Fatalf("a %s block that names no file is not tested:\n%s", language, text)
		case !strings.Contains(output, line):
			r.t.Errorf("the page shows %q, but the output is:\n%s", line, output)
		}
	}
}

func (r *reader) run(command string) string {
	command = strings.Replace(command, "go run ./cmd/lifecheck", "lifecheck", 1)
	if dir, ok := strings.CutPrefix(command, "cd "); ok {
		r.dir = filepath.Join(r.dir, dir)
		return ""
	}
	// This test is part of `go test`, and .ci/install-test runs `go install`.
	if strings.HasPrefix(command, "go ") {
		return ""
	}
	r.commands++
	if strings.HasPrefix(command, "lifecheck review ") {
		server := exec.Command("sh", "-c", "exec "+command)
		server.Dir, server.Env = r.dir, r.env
		url, kill := startReview(r.t, server)
		kill()
		return url
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Env = r.dir, r.env
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		r.t.Fatal(err)
	}
	want := "0"
	if m := exitComment.FindStringSubmatch(command); m != nil {
		want = m[1]
	}
	if got := strconv.Itoa(cmd.ProcessState.ExitCode()); got != want {
		r.t.Fatalf("%s: exit status %s, want %s\n%s", command, got, want, out)
	}
	return string(out)
}

func TestLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	root := testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs/*.md"))
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		for _, m := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ \W*` + strings.ReplaceAll(m[2], "-", `\W+`) + `\W*$`)
			if isMissing(target) || m[2] != "" && !heading.MatchString(strings.ReplaceAll(read(t, target), "'", "")) {
				t.Errorf("%s: the link %s leads nowhere", page, m[0])
			}
		}
	}
}
