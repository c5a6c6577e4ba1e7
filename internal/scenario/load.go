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
	problems
	scenario *Scenario
	// documents holds the file, then what it extends.
	documents []*document
	// root is the file with all that it inherits.
	root *value
	// drafts has one for each of the scenario's cases.
	drafts []*draft

	seedFiles map[string]*seedText
	parsed    map[patternKey]parsedPattern
	readings  map[readingKey]*reading
	seeds     map[seedKey]*sown
	pictures  map[pictureKey]*engine.Board
	templates map[*value]*Template
	regexps   map[*value]*regexp.Regexp
	// slowWork waits until the file is known to be right, so that errors come at once.
	slowWork []func()
	// contents lists the scenario's files in the order of their first use.
	contents []content
	listed   map[string]bool

	// What has been spent of the limits that hold for a whole scenario.
	extendedBytes, seedBytes, caseValues, trialSteps int
	boardCells                                       int64
}

func open(path string) (*loader, error) {
	data, err := textfile.Read(path, maxFileSize)
	if err != nil {
		return nil, Errors{{Position: Position{File: path}, Message: unreadable(path, err)}}
	}
	return load(path, data)
}

func load(path string, data []byte) (*loader, error) {
	l := &loader{
		scenario:  &Scenario{File: path},
		seedFiles: map[string]*seedText{}, parsed: map[patternKey]parsedPattern{},
		readings: map[readingKey]*reading{}, seeds: map[seedKey]*sown{}, pictures: map[pictureKey]*engine.Board{},
		templates: map[*value]*Template{}, regexps: map[*value]*regexp.Regexp{}, listed: map[string]bool{},
	}
	if l.root = l.inherit(parseDocument(path, data)); l.root != nil {
		l.build()
	}
	if err := l.err(); err != nil {
		return nil, err
	}
	if err := l.checkSupport(); err != nil {
		return nil, err
	}
	return l, nil
}

var parents = memo[string, *document]{room: 1 << 20}

// inherit returns a document's keys laid over those that it extends, or nil if
// some file of the chain cannot be read.
func (l *loader) inherit(d *document) *value {
	l.documents = append(l.documents, d)
	l.use(content{path: d.source.path, data: d.source.data})
	for _, e := range d.errors {
		l.add(e)
	}
	extends := d.root.get("extends")
	if extends == nil {
		return d.root
	}
	if extends.bad {
		return nil
	}
	path := extends.path()
	if i := slices.IndexFunc(l.documents, func(d *document) bool { return sameFile(d.source.path, path) }); i >= 0 {
		l.fail(extends.at, "extends goes round in a circle, back to %s; remove it from one of the files", l.documents[i].source.path)
		return nil
	}
	if len(l.documents) > maxExtends {
		l.fail(extends.at, "extends is past the limit of %d files in a chain; extend one of the first files directly", maxExtends)
		return nil
	}
	data, err := textfile.Read(path, maxFileSize)
	if err != nil {
		l.cannotOpen(extends, err)
		return nil
	}
	if l.extendedBytes += len(data); l.extendedBytes > maxExtendedBytes {
		l.fail(extends.at, "the files that are extended are past the limit of %d MiB together; put large boards in seed files", maxExtendedBytes>>20)
		return nil
	}
	parent := l.inherit(parents.get(path, data, func() *document { return parseDocument(path, data) }))
	if parent == nil {
		return nil
	}
	return merge(heritable(parent), d.root)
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
func heritable(root *value) *value {
	root = root.without("name", "submissions", "expect", "extends")
	if cases := root.field("cases"); cases.value.isList() {
		var items []*value
		for _, c := range cases.value.items {
			items = append(items, c.without("expect"))
		}
		cases.value = cases.value.withItems(items)
		root = root.with(append(root.without("cases").fields, cases))
	}
	return root
}

func (l *loader) cannotOpen(v *value, err error) {
	message := unreadable(v.path(), err)
	if os.IsNotExist(err) && !strings.HasSuffix(message, "?") {
		message += ", which is relative to this file's folder"
	}
	l.fail(v.at, "%s: %s", v.path(), message)
}

func (l *loader) build() {
	s, root := l.scenario, l.root
	base := filepath.Base(s.File)
	s.Name = as(root.get("name"), readFilled, strings.TrimSuffix(base, filepath.Ext(base)))
	s.Description = strings.TrimSpace(root.get("description").text())
	if v := root.get("submissions"); v.isScalar() {
		s.Submissions = v.path()
	}
	l.cases()
	s.Grading = l.grading(root.get("grading"))
	for len(l.slowWork) > 0 && l.count == 0 {
		l.slowWork[0]()
		l.slowWork = l.slowWork[1:]
	}
	for _, d := range l.drafts {
		if d.complete && len(l.slowWork) == 0 {
			l.tryTemplates(d)
		}
	}
	if l.count == 0 {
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
func compiled[T any](cache map[*value]*T, v *value, read func(string) (*T, error)) *T {
	if _, ok := cache[v]; !ok {
		cache[v] = as(v, read, nil)
	}
	return cache[v]
}
