package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	goversion "go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// goInstall is where Go is installed.
type goInstall struct{ root, toolDir, version string }

var standardPath = lazy.Regexp(`^[a-z][a-z0-9]*(?:/[a-z0-9]+)*$`)

// isStandard is strict, since these names are all of a submission that reaches an unconfined command.
func (g goInstall) isStandard(name string) bool {
	if !standardPath().MatchString(name) || shareWord(strings.Split(name, "/"), []string{"cmd", "internal", "vendor", "testdata", "builtin", "cgo"}) {
		return false
	}
	sources, _ := filepath.Glob(filepath.Join(g.root, "src", name, "*.go"))
	return len(sources) > 0
}

func (t *Tools) goInstall(ctx context.Context) (goInstall, error) {
	return t.goRoot.get("", func() (goInstall, error) {
		out, err := t.askGo(ctx, "env", "GOROOT", "GOTOOLDIR", "GOVERSION")
		if err != nil {
			return goInstall{}, err
		}
		lines := append(strings.Split(strings.ReplaceAll(out, "\r", ""), "\n"), "", "")
		release, _, _ := strings.Cut(lines[2], " ")
		return goInstall{lines[0], lines[1], goversion.Lang(release)}, nil
	})
}

// goLibrary returns the compiled standard packages that these need, by import path.
func (t *Tools) goLibrary(ctx context.Context, imports []string) (map[string]string, error) {
	imports = slices.Compact(slices.Sorted(slices.Values(append(imports, "runtime"))))
	return t.goLists.get(strings.Join(imports, " "), func() (map[string]string, error) {
		out, err := t.askGo(ctx, append([]string{"list", "-e", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}, imports...)...)
		library := map[string]string{}
		for line := range strings.Lines(out) {
			if name, at, _ := strings.Cut(strings.TrimSpace(line), "="); at != "" {
				library[name] = at
			}
		}
		if err == nil && library["runtime"] == "" {
			err = errors.New("go cannot compile its standard library; see whether `go build runtime` works, and whether the disk is full")
		}
		return library, err
	})
}

// askGo runs the go command outside the sandbox, offline, on nothing but Go's own source.
func (t *Tools) askGo(ctx context.Context, args ...string) (string, error) {
	found, err := t.find("go")
	if err != nil {
		return "", err
	}
	cache := os.Getenv("GOCACHE")
	if dir, err := os.UserCacheDir(); cache == "" && err == nil && os.MkdirAll(dir, 0o700) == nil {
		cache = filepath.Join(dir, "go-build")
	}
	if cache == "" || cache == "off" {
		if cache, err = t.scratch(); err != nil {
			return "", err
		}
	}
	cmd := exec.CommandContext(ctx, found.path, args...)
	cmd.Dir = filepath.Dir(found.path)
	cmd.Env = append(os.Environ(), "GOCACHE="+cache, "GOENV=off", "GOFLAGS=", "GOOS=", "GOARCH=", "GOTOOLCHAIN=local", "GOPROXY=off", "GO111MODULE=off", "GOWORK=off", "CGO_ENABLED=0")
	var said strings.Builder
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("go %s: %w: %s", args[0], err, capped(said.String())))
	}
	return string(out), nil
}

// scratch returns a folder that no submission can reach, and that lasts as long as the sandbox.
func (t *Tools) scratch() (string, error) {
	return t.folders.get("", func() (string, error) {
		box, err := t.sandbox.NewBox()
		if err != nil {
			return "", err
		}
		return box.Dir, nil
	})
}
