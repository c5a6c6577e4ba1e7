package toolchain

import (
	"context"
	"strings"
)

// version returns how a language's compiler names itself, as "javac 17.0.9", or "" if it does not.
func (t *Tools) version(ctx context.Context, l *language) string {
	name, _ := t.versions.get(l.name, func() (name string, err error) {
		_, err = t.attempt(Source{}, &project{}, "", func(b *builder) error {
			if l.name == goName {
				install, err := t.goInstall(ctx)
				name = install.version
				return err
			}
			said, err := b.run(ctx, l.tools[0], "--version")
			name, _, _ = strings.Cut(strings.TrimSpace(said), "\n")
			return err
		})
		// Node says only "v20.1.0".
		if strings.HasPrefix(name, "v") {
			name = l.tools[0] + " " + name
		}
		return name, err
	})
	return name
}
