package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Load reads a scenario file. A mistake in it, or in a file that it names, is an
// Errors value that holds all of them. Load is safe for concurrent use.
func Load(path string) (*Scenario, error) {
	l, err := open(path)
	if err != nil {
		return nil, err
	}
	return l.scenario, nil
}

// Parse is Load for a file whose bytes are at hand. The files that it names are
// read from beside path, which need not exist.
func Parse(path string, data []byte) (*Scenario, error) {
	l, err := load(path, data)
	if err != nil {
		return nil, err
	}
	return l.scenario, nil
}

// loader turns checked values into a Scenario, and finds the mistakes that lie
// between keys.
type loader struct {
	yamlform.Problems
	scenario *Scenario
	// documents holds the file, then what it extends.
	documents []*yamlform.Document
	// root is the file with all that it inherits.
	root *yamlform.Value
	// drafts has one for each of the scenario's cases.
	drafts []*caseDraft

	seedFiles map[string]*seedText
	parsed    map[seedFileKey]parsedPattern
	patterns  map[seedPatternKey]*seedPattern
	seeds     map[seedKey]*builtSeed
	pictures  map[pictureKey]*engine.Board
	templates map[*yamlform.Value]*Template
	regexps   map[*yamlform.Value]*regexp.Regexp
	// slowWork waits until the file is known to be right, so that errors come at once.
	slowWork []func()
	// contents lists the scenario's files in the order of their first use.
	contents []content
	listed   map[string]bool

	// What has been spent of the limits that hold for a whole scenario.
	extendedBytes, seedBytes, caseValues int
	boardCells                           int64
}

func open(path string) (*loader, error) {
	data, err := textfile.Read(path, yamlform.MaxFileSize)
	if err != nil {
		return nil, Errors{{Position: Position{File: path}, Message: unreadable(path, err)}}
	}
	return load(path, data)
}

func load(path string, data []byte) (*loader, error) {
	l := &loader{
		scenario:  &Scenario{File: path},
		seedFiles: map[string]*seedText{}, parsed: map[seedFileKey]parsedPattern{},
		patterns: map[seedPatternKey]*seedPattern{}, seeds: map[seedKey]*builtSeed{},
		pictures:  map[pictureKey]*engine.Board{},
		templates: map[*yamlform.Value]*Template{}, regexps: map[*yamlform.Value]*regexp.Regexp{},
		listed: map[string]bool{},
	}
	l.root = l.inherit(ParseDocument(path, data))
	if l.root != nil {
		l.build()
	}
	if err := l.Err(); err != nil {
		return nil, err
	}
	if err := l.checkSupport(); err != nil {
		return nil, err
	}
	return l, nil
}

// inherit returns a document's keys laid over those that it extends, or nil if
// some file of the chain cannot be read.
func (l *loader) inherit(d *yamlform.Document) *yamlform.Value {
	l.documents = append(l.documents, d)
	l.use(content{path: d.Source.Path, data: d.Source.Data})
	for _, e := range d.Errors {
		l.Add(e)
	}
	extends := d.Root.Get("extends")
	if extends == nil {
		return d.Root
	}
	if extends.Bad {
		return nil
	}
	path := extends.Path()
	isParent := func(d *yamlform.Document) bool { return sameFile(d.Source.Path, path) }
	if i := slices.IndexFunc(l.documents, isParent); i >= 0 {
		l.Fail(extends.At, "extends goes round in a circle, back to %s; remove it from one of the files",
			l.documents[i].Source.Path)
		return nil
	}
	if len(l.documents) > maxExtends {
		l.Fail(extends.At, "extends is past the limit of %d files in a chain; extend one of the first files directly",
			maxExtends)
		return nil
	}
	data, err := textfile.Read(path, yamlform.MaxFileSize)
	if err != nil {
		l.cannotOpen(extends, err)
		return nil
	}
	l.extendedBytes += len(data)
	if l.extendedBytes > maxExtendedBytes {
		l.Fail(extends.At, "the files that are extended are past the limit of %d MiB together; "+
			"put large boards in seed files", maxExtendedBytes>>20)
		return nil
	}
	parent := l.inherit(ParseDocument(path, data))
	if parent == nil {
		return nil
	}
	return yamlform.Merge(heritable(parent), d.Root)
}

func sameFile(a, b string) bool {
	if filepath.Clean(a) == filepath.Clean(b) {
		return true
	}
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// heritable leaves out what stays in its own file.
func heritable(root *yamlform.Value) *yamlform.Value {
	root = root.Without("name", "submissions", "marks", "expect", "extends")
	if cases := root.Field("cases"); cases.Value.IsList() {
		var items []*yamlform.Value
		for _, c := range cases.Value.Items {
			items = append(items, c.Without("expect"))
		}
		cases.Value = cases.Value.WithItems(items)
		root = root.With(append(root.Without("cases").Fields, cases))
	}
	return root
}

func (l *loader) cannotOpen(v *yamlform.Value, err error) {
	message := unreadable(v.Path(), err)
	if os.IsNotExist(err) && !strings.HasSuffix(message, "?") {
		message += ", which is relative to this file's folder"
	}
	l.Fail(v.At, "%s: %s", v.Path(), message)
}

func (l *loader) build() {
	s, root := l.scenario, l.root
	base := filepath.Base(s.File)
	s.Name = yamlform.As(root.Get("name"), yamlform.ReadFilled, strings.TrimSuffix(base, filepath.Ext(base)))
	s.Description = strings.TrimSpace(root.Get("description").Text())
	if v := root.Get("submissions"); v.IsScalar() {
		s.Submissions = v.Path()
	}
	if v := root.Get("marks"); v.IsScalar() {
		s.Marks = v.Path()
	}
	l.cases()
	l.checkCallsAlone()
	s.Grading = l.grading(root.Get("grading"))
	for len(l.slowWork) > 0 && l.Count == 0 {
		l.slowWork[0]()
		l.slowWork = l.slowWork[1:]
	}
	if len(l.slowWork) == 0 {
		l.tryTemplates()
	}
	if l.Count == 0 {
		l.settleInputs()
		l.noteUnreachedSeeds()
	}
	contents := l.contents
	for _, c := range contents {
		s.Files = append(s.Files, c.path)
	}
	s.digest = sync.OnceValue(func() string { return digest(contents) })
}

func (l *loader) use(c content) {
	if !l.listed[c.path] {
		l.listed[c.path] = true
		l.contents = append(l.contents, c)
	}
}

func (l *loader) note(format string, args ...any) {
	const most = 100
	if note := fmt.Sprintf(format, args...); len(l.scenario.Notes) < most && !slices.Contains(l.scenario.Notes, note) {
		l.scenario.Notes = append(l.scenario.Notes, note)
	}
}

// compiled returns what a scalar reads as, reading it once for all cases.
func compiled[T any](cache map[*yamlform.Value]*T, v *yamlform.Value, read func(string) (*T, error)) *T {
	if _, ok := cache[v]; !ok {
		cache[v] = yamlform.As(v, read, nil)
	}
	return cache[v]
}
