package build

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// Toolbox finds and runs the languages' tools in one sandbox. It is safe for concurrent use.
type Toolbox struct {
	Sandbox   *sandbox.Sandbox
	Languages []*Language
	// ExpectsClass says that enough builds are coming to repay, from the first, whatever makes a
	// compiler quicker. It is set before any build.
	ExpectsClass bool
	// WarmBuilds counts the compiles that a warm compiler did, or one with a cache.
	WarmBuilds atomic.Int64
	// results holds what Once has worked out.
	results sync.Map
}

// Readers returns the languages as package source knows them.
func Readers(languages []*Language) source.Languages {
	readers := make(source.Languages, len(languages))
	for i, l := range languages {
		readers[i] = l.Language
	}
	return readers
}

// Language returns the language of a name, or nil.
func (t *Toolbox) Language(name string) *Language {
	for _, l := range t.Languages {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// onceKey has a type parameter so that results of different types never share a key.
type onceKey[V any] string

type onceResult[V any] struct {
	sync.Mutex
	value V
	done  bool
}

// Once keeps the result of work that succeeded, for as long as the toolbox lasts. Callers
// with one key wait for each other, so that the work is done once.
func Once[V any](t *Toolbox, key string, work func() (V, error)) (V, error) {
	stored, _ := t.results.LoadOrStore(onceKey[V](key), &onceResult[V]{})
	result := stored.(*onceResult[V])
	result.Lock()
	defer result.Unlock()
	if result.done {
		return result.value, nil
	}
	value, err := work()
	result.value, result.done = value, err == nil
	return value, err
}

// MakeClean returns a file that work makes in a box that no submission has touched.
// If a tool rejects the work, the error is a CompileError.
func (t *Toolbox) MakeClean(name string, work func(*Builder) error) (data []byte, err error) {
	err = t.withBuilder(&source.Project{}, func(b *Builder) error {
		if err := work(b); err != nil {
			return err
		}
		made, err := b.Made(func(path string) bool { return path == name })
		if err != nil {
			return err
		}
		if len(made) == 0 || len(made[0].Data) == 0 {
			return &CompileError{Message: "The build made no " + name + "."}
		}
		data = made[0].Data
		return nil
	})
	return data, err
}

// withBuilder gives work a builder with a box of its own.
func (t *Toolbox) withBuilder(p *source.Project, work func(*Builder) error) error {
	box, err := t.Sandbox.NewBox()
	if err != nil {
		return err
	}
	b := &Builder{Tools: t, Project: p, Submission: p.Submission, Box: box}
	err = work(b)
	// The want of a stand-in is lifecheck's fault, whatever the compiler made of it.
	return cmp.Or(b.missingStandIn, box.Close(), err)
}
