package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/scenario/template"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

func manual(t testing.TB, name string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

var fence = regexp.MustCompile("(?s)```yaml\n(# (\\S+)\n.*?)```")

// examples returns the page's scenarios, each under the name on its first line.
func examples(t testing.TB) tree {
	t.Helper()
	page, files := manual(t, "scenario.md"), tree{}
	for _, m := range fence.FindAllStringSubmatch(page, -1) {
		files[m[2]] = m[1]
	}
	if len(files) == 0 || len(files) != strings.Count(page, "```yaml") {
		t.Fatal("each example must start with a file name of its own")
	}
	return files
}

func TestReferenceExamplesLoad(t *testing.T) {
	files := examples(t)
	files.enter(t)
	for name := range files {
		mustLoad(t, name)
	}
}

// placeholder matches the name of an entry that the author chooses.
var placeholder = regexp.MustCompile(`[A-Z]{2,}`)

func schemaPaths(t *testing.T, s yamlform.Schema, prefix string, paths map[string]bool) {
	t.Helper()
	for name, property := range s.Properties {
		if property.Description == "" {
			t.Errorf("%s%s has no description", prefix, name)
		}
		if property.Ref == "" {
			paths[prefix+name] = true
			schemaPaths(t, property, prefix+name+".", paths)
		}
	}
	for _, entry := range s.PatternProperties {
		schemaPaths(t, entry, prefix+"*.", paths)
	}
	for _, choice := range s.AnyOf {
		schemaPaths(t, choice, prefix, paths)
	}
	if s.Items != nil {
		schemaPaths(t, *s.Items, prefix, paths)
	}
}

func TestSameKeysEverywhere(t *testing.T) {
	var loader, page []string
	for _, path := range fileForm.Paths("") {
		loader = append(loader, placeholder.ReplaceAllString(path, "*"))
	}
	slices.Sort(loader)

	keyTable := regexp.MustCompile(`(?m)^\| Key \|.*\n(\|.*\n)+`)
	for _, table := range keyTable.FindAllString(manual(t, "scenario.md"), -1) {
		for _, row := range strings.Split(strings.TrimSpace(table), "\n")[2:] {
			for _, m := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(strings.Split(row, "|")[1], -1) {
				page = append(page, placeholder.ReplaceAllString(m[1], "*"))
			}
		}
	}
	slices.Sort(page)
	equal(t, "the page's keys", page, loader)

	var root yamlform.Schema
	if err := json.Unmarshal(Schema(), &root); err != nil {
		t.Fatal(err)
	}
	written, usual := map[string]bool{}, map[string]bool{}
	schemaPaths(t, root, "", written)
	for path := range written {
		usual[strings.NewReplacer("neighborhood", "neighbourhood", ".cols", ".columns").Replace(path)] = true
	}
	equal(t, "the schema's keys", slices.Sorted(maps.Keys(usual)), loader)
}

func TestLimitsPageStatesTheLimits(t *testing.T) {
	_, limits, _ := strings.Cut(manual(t, "limits.md"), "## Scenarios")
	limits, _, _ = strings.Cut(limits, "\n## ")
	limits = strings.ReplaceAll(limits, ",", "")
	for _, limit := range []string{
		fmt.Sprintf("| %d MiB |", yamlform.MaxFileSize>>20), fmt.Sprintf("| %d levels |", yamlform.MaxNesting),
		fmt.Sprintf("| %d |", yamlform.MaxValues),
		fmt.Sprintf("| %d files %d MiB together |", maxExtends, maxExtendedBytes>>20), fmt.Sprintf("| %d |", maxCases),
		fmt.Sprintf("| %d |", maxCaseValues),
		fmt.Sprintf("| %d |", int64(maxGenerations)), fmt.Sprintf("| %d |", maxCoordinate),
		fmt.Sprintf("| %d MiB |", maxSeedBytes>>20),
		fmt.Sprintf("| %d |", int64(maxBoardCells)), fmt.Sprintf("| %d |", maxWindowCells),
		fmt.Sprintf("| %d |", maxShown), fmt.Sprintf("| %d |", yamlform.MaxErrors),
		fmt.Sprintf("| %d MiB |", maxSupportBytes>>20),
		fmt.Sprintf("| %d KiB long %d MiB of text %.0f seconds %d cells |",
			template.MaxSize>>10, template.MaxOutput>>20, template.MaxTime.Seconds(), template.MaxCells),
	} {
		if !strings.Contains(limits, limit) {
			t.Errorf("the page does not state %q", limit)
		}
	}
}

// validate checks YAML as an editor would.
func validate(t *testing.T, s *jsonschema.Schema, text string) error {
	t.Helper()
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		t.Fatal(err)
	}
	var keysAsText func(n *yaml.Node)
	keysAsText = func(n *yaml.Node) {
		for i, child := range n.Content {
			if n.Kind == yaml.MappingNode && i%2 == 0 && child.Value != "<<" {
				child.Tag = "!!str"
			}
			keysAsText(child)
		}
	}
	keysAsText(&root)
	var instance any
	if err := root.Decode(&instance); err != nil {
		t.Fatal(err)
	}
	return s.Validate(instance)
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scenario.json", document); err != nil {
		t.Fatal(err)
	}
	s, err := compiler.Compile("scenario.json")
	if err != nil {
		t.Fatal(err)
	}

	good := examples(t)
	good["clean"], good["parent"] = clean, family["lib/parent.yaml"]
	shipped, err := Find([]string{filepath.Join("..", "..", "scenarios")})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range shipped {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		good[path] = string(data)
	}
	for name, text := range good {
		if err := validate(t, s, text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, text := range []string{
		"generatons: 1", "edges: warp", "version: 2", "output: {ruler: 3}", "output: {alive: }", "cases: []",
		"cases: [{points: 1}]",
		"cases: [{name: a, generations: 2.7}]", "cases: [{name: a, seed: {cells: [[1]]}}]",
		"expect: {stats: {populace: 1}}",
		"grading: {deductions: {edges: 2}}", "grading: {deductions: {style: 0}}", "program: {output: screen}",
	} {
		if _, err := Parse("a.yaml", []byte(base+text)); err == nil || validate(t, s, base+text) == nil {
			t.Errorf("%s: the loader or the schema accepts it (the loader says %v)", text, err)
		}
	}
}
