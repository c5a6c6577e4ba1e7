package scenario

import (
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// want matches "# want [FILE:]LINE `text at the caret` part of the message".
var want = regexp.MustCompile("(?m)^# want (?:(\\S+):)?(\\d+) `(.*?)` (.+)\n")

// TestBadFixtures loads each .yaml file of the archives, which must have exactly
// the errors that it lists.
func TestBadFixtures(t *testing.T) {
	for _, archive := range archives(t, "bad") {
		for _, f := range archive.Files {
			if filepath.Ext(f.Name) != ".yaml" {
				continue
			}
			t.Run(f.Name, func(t *testing.T) {
				files := tree{}
				for _, other := range archive.Files {
					files[other.Name] = want.ReplaceAllString(string(other.Data), "")
				}
				files.enter(t)
				_, err := Load(f.Name)
				got, _ := errors.AsType[Errors](err)
				wanted := want.FindAllStringSubmatch(string(f.Data), -1)
				if len(wanted) == 0 {
					t.Fatal("the fixture wants nothing")
				}
				for _, m := range wanted {
					file := m[1]
					if file == "" {
						file = f.Name
					}
					line, _ := strconv.Atoi(m[2])
					source := []rune(strings.Split(files[file], "\n")[line-1])
					i := slices.IndexFunc(got, func(e Error) bool {
						p := e.Position
						return p.File == file && p.Line == line && p.Column >= 1 && strings.Contains(e.Message, m[4]) &&
							e.LineText == string(source) && strings.HasPrefix(string(source[min(p.Column-1,
							len(source)):]), m[3])
					})
					if i < 0 {
						t.Errorf("missing: %s", m[0])
						continue
					}
					got = slices.Delete(got, i, i+1)
				}
				if len(got) > 0 {
					t.Errorf("not wanted:\n%v", got)
				}
			})
		}
	}
}

func archives(t testing.TB, dir string) []*txtar.Archive {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", dir, "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives in %s: %v", dir, err)
	}
	var all []*txtar.Archive
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, archive)
	}
	return all
}

// tree maps paths to the contents of files.
type tree map[string]string

// enter writes the files to a fresh folder, and works there.
func (files tree) enter(t testing.TB) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		if err != nil {
			t.Fatal(err)
		}
	}
}

func refused(t *testing.T, err error, part string) {
	t.Helper()
	if _, ok := errors.AsType[Errors](err); !ok || !strings.Contains(err.Error(), part) {
		t.Errorf("got %.500v, want Errors with %q", err, part)
	}
}

func TestErrorShowsItsLine(t *testing.T) {
	_, err := Parse("week3.yaml",
		[]byte("grid: 5\ngeneratons: 2\nseed: {pattern: glider}\noutput: {alive: 猫, ded: x}\n"))
	const text = `week3.yaml:2:1: unknown key "generatons"; did you mean "generations"?
    generatons: 2
    ^
week3.yaml:4:20: unknown key "ded"; did you mean "dead"?
    output: {alive: 猫, ded: x}
                        ^`
	if err == nil || err.Error() != text {
		t.Errorf("got\n%v\nwant\n%s", err, text)
	}
}

func TestErrorIsSafeAndShort(t *testing.T) {
	_, err := Parse("a.yaml", []byte("name: \x1b[2J"+strings.Repeat("x", 5000)))
	refused(t, err, "a.yaml:1:7: the invisible character U+001B")
	if text := err.Error(); strings.Contains(text, "\x1b") || len(text) > 400 {
		t.Errorf("got %q", text)
	}
}

func TestErrorAt(t *testing.T) {
	tree{"a.yaml": base + "grading:\r\n  deductions: {rule/nonesuch: 5%}\r\n"}.enter(t)
	at := mustLoad(t, "a.yaml").Grading.DeductionAt["rule/nonesuch"]
	refused(t, ErrorAt(at, "no such mistake"),
		"a.yaml:5:16: no such mistake\n      deductions: {rule/nonesuch: 5%}\n                   ^")
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	for part, text := range map[string]string{
		"limit of 2 MiB":       base + strings.Repeat("#\n", 1<<20),
		"limit of 32 levels":   "a: " + strings.Repeat("[", 20_000),
		"limit of 100 errors":  repeated(40_000, "key%d: 1\n"),
		"limit of 10000 items": base + "cases:\n" + repeated(10_001, "- name: c%d\n"),
		"limit of 500000 values": "a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,",
			100) + "]",
		"limit of 2000000 values": base + "description: x\noutput: {header: " + strings.Repeat("x",
			1<<20) + "}\ncases:\n" + repeated(100, "- name: c%d\n"),
		"limit of 100000 printed": "grid: 5\ngenerations: 1e9\nseed: {shape: full}\noutput: {show: [0-999999999]}",
		"limit of 67108864 cells": "grid: infinite\ngenerations: 1\nseed: {pattern: glider}\noutput: {window: {rows: " +
			"1e9, columns: 1e9}}",
		"limit of 64 KiB": base + "program: {stdin: '" + strings.Repeat("{{.Rows}}", 8000) + "'}",
		"cells together":  "grid: 16384\ngenerations: 1\nseed: [" + strings.Repeat("{cells: []},", 20) + "]",
	} {
		_, err := Parse("a.yaml", []byte(text))
		refused(t, err, part)
	}

	chain := tree{"33.yaml": base}
	for i := range 33 {
		chain[fmt.Sprintf("%d.yaml", i)] = fmt.Sprintf("extends: %d.yaml\n", i+1)
	}
	chain.enter(t)
	mustLoad(t, "1.yaml")
	_, err := Load("0.yaml")
	refused(t, err, "limit of 32 files")
}

func gzipped(text string) string {
	var data strings.Builder
	w, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return data.String()
}

func TestSeedFilesCountUnpackedAndForEachGrid(t *testing.T) {
	tree{"seed": gzipped("o!" + strings.Repeat(" ", 8<<20))}.enter(t)
	const top = "generations: 1\ncases:\n"
	mustParse(t, top+repeated(17, "- {name: c%d, grid: 5, seed: {file: seed}}\n"))
	_, err := Parse("a.yaml", []byte(top+repeated(17, "- {name: c%[1]d, grid: 1%[1]d, seed: {file: seed}}\n")))
	refused(t, err, "limit of 128 MiB together")
	if list, _ := errors.AsType[Errors](err); len(list) != 1 {
		t.Errorf("got %d errors, want one", len(list))
	}
}

func TestErrorInASeedFile(t *testing.T) {
	for text, want := range map[string]string{
		gzipped("1 1\n2 x\n"): "\n    2 x\n      ^",
		strings.Repeat("·", 100) + "?" + strings.Repeat("·", 100): "\n    [cut] " + strings.Repeat("·",
			70) + "?" + strings.Repeat("·", 69) + " [cut]\n",
	} {
		tree{"seed": text}.enter(t)
		_, err := Parse("a.yaml", []byte("grid: 5\ngenerations: 1\nseed: {file: seed}"))
		refused(t, err, want)
	}
}

func TestLargeFileIsNamedOnce(t *testing.T) {
	tree{"a.yaml": strings.Repeat("#", yamlform.MaxFileSize+1)}.enter(t)
	_, err := Load("a.yaml")
	refused(t, err, "a.yaml: this is larger than the limit of 2 MiB")
}
