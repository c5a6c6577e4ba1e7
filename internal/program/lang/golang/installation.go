package golang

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

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// installation is where Go is installed.
type installation struct{ root, toolDir, version string }

var standardPath = lazy.Regexp(`^[a-z][a-z0-9]*(?:/[a-z0-9]+)*$`)

// isStandard is strict, since these names are all of a submission that reaches an unconfined command.
func (g installation) isStandard(name string) bool {
	private := []string{"cmd", "internal", "vendor", "testdata", "builtin", "cgo"}
	if !standardPath().MatchString(name) || source.ShareWord(strings.Split(name, "/"), private) {
		return false
	}
	sources, _ := filepath.Glob(filepath.Join(g.root, "src", name, "*.go"))
	return len(sources) > 0
}

func findInstallation(ctx context.Context, t *build.Toolbox) (installation, error) {
	return build.Once(t, "go", func() (installation, error) {
		out, err := askGo(ctx, t, "env", "GOROOT", "GOTOOLDIR", "GOVERSION")
		if err != nil {
			return installation{}, err
		}
		lines := append(strings.Split(strings.ReplaceAll(out, "\r", ""), "\n"), "", "")
		release, _, _ := strings.Cut(lines[2], " ")
		return installation{lines[0], lines[1], goversion.Lang(release)}, nil
	})
}

// standardLibrary returns the compiled standard packages that these need, by import path.
func standardLibrary(ctx context.Context, t *build.Toolbox, imports []string) (map[string]string, error) {
	imports = slices.Compact(slices.Sorted(slices.Values(append(imports, "runtime"))))
	return build.Once(t, "go list "+strings.Join(imports, " "), func() (map[string]string, error) {
		list := []string{"list", "-e", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}
		out, err := askGo(ctx, t, append(list, imports...)...)
		library := map[string]string{}
		for line := range strings.Lines(out) {
			if name, at, _ := strings.Cut(strings.TrimSpace(line), "="); at != "" {
				library[name] = at
			}
		}
		if err == nil && library["runtime"] == "" {
			err = errors.New("go cannot compile its standard library; " +
				"see whether `go build runtime` works, and whether the disk is full")
		}
		return library, err
	})
}

// askGo runs the go command outside the sandbox, offline, on nothing but Go's own source.
func askGo(ctx context.Context, t *build.Toolbox, args ...string) (string, error) {
	found, err := t.Find("go")
	if err != nil {
		return "", err
	}
	cache := os.Getenv("GOCACHE")
	if dir, err := os.UserCacheDir(); cache == "" && err == nil && os.MkdirAll(dir, 0o700) == nil {
		cache = filepath.Join(dir, "go-build")
	}
	if cache == "" || cache == "off" {
		if cache, err = scratch(t); err != nil {
			return "", err
		}
	}
	cmd := exec.CommandContext(ctx, found.Path, args...)
	cmd.Dir = filepath.Dir(found.Path)
	cmd.Env = append(os.Environ(), "GOCACHE="+cache, "GOENV=off", "GOFLAGS=", "GOOS=", "GOARCH=",
		"GOTOOLCHAIN=local", "GOPROXY=off", "GO111MODULE=off", "GOWORK=off", "CGO_ENABLED=0")
	var said strings.Builder
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("go %s: %w: %s", args[0], err, build.Capped(said.String())))
	}
	return string(out), nil
}

// scratch returns a folder that no submission can reach, and that lasts as long as the sandbox.
func scratch(t *build.Toolbox) (string, error) {
	return build.Once(t, "Go's build cache", func() (string, error) {
		box, err := t.Sandbox.NewBox()
		if err != nil {
			return "", err
		}
		return box.Dir, nil
	})
}
