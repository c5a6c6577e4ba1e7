package result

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
	now := leaves(asJSON(sample()))
	for _, leaf := range leaves(old) {
		if !slices.Contains(now, leaf) {
			t.Errorf("lost %s", leaf)
		}
	}
	manual := string(must(os.ReadFile(filepath.Join(testenv.Root(t), "docs", "json.md"))))
	for _, key := range regexp.MustCompile(`"([a-z_]+)":`).FindAllStringSubmatch(old, -1) {
		has(t, manual, "`"+key[1]+"`")
	}
}

func TestRead(t *testing.T) {
	good := asJSON(graded())
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good))
	for _, text := range []string{utf16, "\uFEFF" + good, strings.Replace(good, "{", `{"added_later": 1,`, 1)} {
		if got := asJSON(must(Read(saved(t, "r.json", text)))); got != good {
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
