package scenario

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// FuzzParse holds that any bytes give either placed errors or a scenario that the
// rest of the program can use.
func FuzzParse(f *testing.F) {
	f.Add(clean)
	for _, text := range examples(f) {
		f.Add(text)
	}
	for _, archive := range archives(f, "bad") {
		for _, file := range archive.Files {
			if !strings.Contains(file.Name, "-template") {
				f.Add(strings.Replace(want.ReplaceAllString(string(file.Data), ""), "extends: base.yml\n",
					"<<: {grid: 3, generations: 4, seed: {shape: full}}\n", 1))
			}
		}
	}
	path := filepath.Join(f.TempDir(), "a.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		if root := yamlform.Parse(path, []byte(text), fileForm).Root; root != nil && namesFiles(root) {
			return
		}
		s, err := Parse(path, []byte(text))
		if err != nil {
			list, _ := errors.AsType[Errors](err)
			incomplete := func(e Error) bool { return e.Position.File == "" || e.Message == "" }
			if len(list) == 0 || slices.ContainsFunc(list, incomplete) {
				t.Fatalf("an error without its place: %v", err)
			}
			_ = err.Error()
			return
		}
		for _, c := range s.Cases {
			if err := c.Automaton.Validate(); err != nil || c.Seed.Board == nil {
				t.Fatalf("the case %q cannot run: %v", c.Name, err)
			}
		}
	})
}

// namesFiles keeps the fuzzer away from the machine's own files.
func namesFiles(v *yamlform.Value) bool {
	return v.IsScalar() && v.Form.Scalar.IsPath || slices.ContainsFunc(v.Items, namesFiles) ||
		slices.ContainsFunc(v.Fields, func(f yamlform.Field) bool { return namesFiles(f.Value) })
}

// BenchmarkLoad should report about the same time for a file at both counts.
func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			files := tree{"parent.yaml": clean}
			for i := range count {
				files[fmt.Sprintf("s/%d.yaml",
					i)] = fmt.Sprintf("extends: ../parent.yaml\nseed: {pattern: glider}\nexpect: {stats: "+
					"{population: %d}}\n", i)
			}
			files.enter(b)
			for b.Loop() {
				paths, err := Find([]string{"s"})
				if err != nil {
					b.Fatal(err)
				}
				for _, path := range paths {
					mustLoad(b, path)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/file")
		})
	}
}

// BenchmarkLargeSeed sets loading a 4096x4096 soup beside only reading its RLE.
func BenchmarkLargeSeed(b *testing.B) {
	const head = "grid: 4096\ngenerations: 1\nseed: "
	soup := mustParse(b, head+"{random: {density: 0.5, key: 1}}").Cases[0].Seed.Board
	tree{"a.yaml": head + "{file: soup.rle}", "soup.rle": pattern.Encode(soup)}.enter(b)
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			mustLoad(b, "a.yaml")
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			data, errFile := os.ReadFile("soup.rle")
			board, errBoard := engine.NewBoard(soup.Grid())
			p, err := pattern.Read(data, pattern.Options{Grid: soup.Grid()})
			if err = errors.Join(errFile, errBoard, err); err != nil {
				b.Fatal(err)
			}
			if _, err := p.Place(board, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}
