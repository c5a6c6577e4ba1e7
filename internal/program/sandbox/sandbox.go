// Package sandbox runs one process tree, confined and limited, in a folder of
// its own. It knows nothing of languages or automata.
//
// On Linux each run is watched by a shim: lifecheck itself, started again. The
// shim starts the program, measures it, and ends all its descendants when the
// program exits, a limit is passed, or lifecheck dies. docs/sandbox.md says what
// each layer does not stop.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Layer is a way of confining a program.
type Layer string

// The layers. Auto stands for the strongest that works, and never for None.
const (
	Auto       Layer = "auto"
	Bubblewrap Layer = "bubblewrap"
	Landlock   Layer = "landlock"
	User       Layer = "user"
	None       Layer = "none"
)

// confining lists the layers that Auto tries, strongest first.
var confining = []Layer{Bubblewrap, Landlock, User}

// Layers lists what Open accepts.
func Layers() []Layer { return slices.Concat([]Layer{Auto}, confining, []Layer{None}) }

// Sandbox makes boxes under one layer. It is safe for concurrent use.
type Sandbox struct {
	layer Layer
	// home holds every box.
	home *home
	// secrets are absolute and free of links.
	secrets []string
	warning string
	// servers has each *Server that is open as a key.
	servers sync.Map
	system
}

// Open proves by a test launch that the layer works, and returns a sandbox of
// it. No program in it can read the secrets, which are files and folders; those
// that do not exist are passed over. Under None nothing is hidden.
func Open(ctx context.Context, want Layer, secrets []string) (*Sandbox, error) {
	if !slices.Contains(Layers(), want) {
		return nil, fmt.Errorf("unknown sandbox %q; choose from %v", want, Layers())
	}
	candidates := []Layer{want}
	if want == Auto {
		candidates = confining
	}
	var reasons []error
	for _, layer := range candidates {
		s, err := open(ctx, layer, secrets)
		if err == nil {
			return s, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if want != Auto {
			return nil, fmt.Errorf("--sandbox %s does not work here: %w", layer, err)
		}
		reasons = append(reasons, fmt.Errorf("  %s: %w", layer, err))
	}
	const hint = "--sandbox none grades unconfined: a submission can then read and change whatever you can"
	return nil, fmt.Errorf("no sandbox works here:\n%w\n%s", errors.Join(reasons...), hint)
}

func open(ctx context.Context, layer Layer, secrets []string) (*Sandbox, error) {
	s := &Sandbox{layer: layer}
	for _, secret := range secrets {
		path, err := resolve(secret)
		if errors.Is(err, os.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("cannot hide %s: %w", secret, err)
		}
		s.secrets = append(s.secrets, path)
	}
	var err error
	if s.home, err = newHome(); err != nil {
		return nil, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Layer returns the layer in use, which is never Auto.
func (s *Sandbox) Layer() Layer { return s.layer }

// Warning says what the layer lacks on this machine, for the instructor to hear.
// It is empty if the layer is whole.
func (s *Sandbox) Warning() string { return s.warning }

// Close ends the servers and removes every box. No other run may be under way.
func (s *Sandbox) Close() error {
	err := s.closeServers()
	s.release()
	return errors.Join(err, s.home.remove())
}

// LayerCheck says whether a layer works on this machine.
type LayerCheck struct {
	Layer Layer
	// Err says why the layer does not work, and is nil if it does.
	Err error
}

// Survey tries each confining layer, strongest first.
func Survey(ctx context.Context) []LayerCheck {
	var checks []LayerCheck
	for _, layer := range confining {
		s, err := open(ctx, layer, nil)
		if err == nil {
			err = s.Close()
		}
		checks = append(checks, LayerCheck{layer, err})
	}
	return checks
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// within reports whether path is dir or lies under it. Both are clean.
func within(path, dir string) bool {
	const separator = string(filepath.Separator)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}
