package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// leaves lists the values in a JSON text, each with its path.
func leaves(text string) []string {
	var all []string
	var walk func(path string, v any)
	walk = func(path string, v any) {
		switch v := v.(type) {
		case map[string]any:
			for key, child := range v {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range v {
				walk(fmt.Sprint(path, ".", i), child)
			}
		default:
			all = append(all, fmt.Sprintf("%s=%#v", path, v))
		}
	}
	var root any
	must(0, json.Unmarshal([]byte(text), &root))
	walk("", root)
	return all
}

func TestVersion1OpensWhole(t *testing.T) {
	old := string(must(os.ReadFile(fixture)))
	now := leaves(textOf(t, "json", sample()))
	for _, leaf := range leaves(old) {
		if !slices.Contains(now, leaf) {
			t.Errorf("lost %s", leaf)
		}
	}
	manual := string(must(os.ReadFile(filepath.Join(testenv.Root(t), "docs", "reports.md"))))
	for _, key := range regexp.MustCompile(`"([a-z_]+)":`).FindAllStringSubmatch(old, -1) {
		has(t, manual, "`"+key[1]+"`")
	}
}

func TestRead(t *testing.T) {
	good := textOf(t, "json", graded())
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good))
	for _, text := range []string{utf16, byteOrderMark + good, strings.Replace(good, "{", `{"added_later": 1,`, 1)} {
		if got := textOf(t, "json", must(Read(saved(t, "r.json", text)))); got != good {
			t.Errorf("read back as:\n%s", got)
		}
	}
	for text, want := range map[string]string{
		"":                                 "not a whole lifecheck result",
		good[:len(good)/2]:                 "not a whole lifecheck result (line ",
		"id,name\n":                        "--report json",
		"[1]":                              "not a lifecheck result",
		"null":                             "not a lifecheck result",
		`{"version": 1, "name": "other"}`:  "not a lifecheck result",
		`{"version": 2, "scenarios": "x"}`: "version 2",
		strings.Replace(good, `"score": null`, `"score": 0`, 1):     "score is null for grader-error",
		strings.Replace(good, `"score": 10`, `"score": "ten"`, 1):   "damaged",
		strings.Replace(good, `"id": "102"`, `"id": "101"`, 1):      "graded twice",
		strings.Replace(good, `"crashed"`, `"exploded"`, 1):         "unknown verdict",
		strings.Replace(good, `"scenario": "`, `"scenario": "x`, 1): "not among the scenarios",
	} {
		_, err := Read(saved(t, "r.json", text))
		refuses(t, err, "r.json", want)
	}
}

// shards deals a class out, and takes each part through its saved form.
func shards(t *testing.T, r *result.Result, count int) []*result.Result {
	parts := make([]*result.Result, count)
	for i := range parts {
		part := *r
		part.Shard, part.Submissions = &result.Shard{Index: i + 1, Count: count, Class: "class"}, nil
		for n, student := range newClass(r).students {
			if n%count == i {
				part.Submissions = append(part.Submissions, student.work...)
			}
		}
		parts[i] = must(Read(saved(t, "shard.json", textOf(t, "json", &part))))
	}
	return parts
}

func TestMergeEqualsASingleRun(t *testing.T) {
	r := twoParts()
	r.Submissions[2].Cases[0].Output = strings.Repeat("flood\n", submissionBudget/5)
	r.Submissions[4].Message = hostile
	want := textOf(t, "json", r)
	for _, count := range []int{1, 2, 7} {
		parts := shards(t, r, count)
		slices.Reverse(parts)
		if got := textOf(t, "json", must(Merge(parts))); got != want {
			t.Errorf("%d shards differ from one run", count)
		}
	}
	if got := must(Merge([]*result.Result{r})); got != r {
		t.Error("a whole result did not pass through")
	}
}

func TestMergeAcrossPaths(t *testing.T) {
	parts := shards(t, graded(), 2)
	parts[1].Scenarios[0].File = "elsewhere.yaml"
	for i := range parts[1].Submissions {
		parts[1].Submissions[i].Scenario = "elsewhere.yaml"
	}
	if got := textOf(t, "json", must(Merge(parts))); got != textOf(t, "json", graded()) {
		t.Error(got)
	}
}

func TestMergeRefuses(t *testing.T) {
	type parts = []*result.Result
	for want, spoil := range map[string]func(parts) parts{
		"no result":                   func(parts) parts { return nil },
		"shard 2/3 is missing":        func(p parts) parts { return parts{p[0], p[2]} },
		"shards 1/3, 3/3 are missing": func(p parts) parts { return p[1:2] },
		"shard 1/3 is repeated":       func(p parts) parts { return append(p, p[0]) },
		"file 4 of the 4 is a whole":  func(p parts) parts { return append(p, graded()) },
		"divide the class":            func(p parts) parts { p[1].Shard.Count = 4; return p },
		"digest":                      func(p parts) parts { p[1].Scenarios[0].Digest = "other"; return p },
		"(1 and 2 of them)":           func(p parts) parts { p[1].Scenarios = sample().Scenarios; return p },
		"different classes":           func(p parts) parts { p[2].Shard.Class = "other"; return p },
		"different cases":             func(p parts) parts { p[2].Run = "middle"; return p },
		"failed its own checks":       func(p parts) parts { p[1].Scenarios[0].Cases[0].Status = result.StatusFail; return p },
		"overlap":                     func(p parts) parts { p[1].Submissions = p[0].Submissions; return p },
	} {
		_, err := Merge(spoil(shards(t, graded(), 3)))
		refuses(t, err, want)
	}
}
