package scenario

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// seedText is what a pattern is read from.
type seedText struct {
	// data is a file as it is stored, and text as it is unpacked.
	data, text []byte
}

type patternKey struct {
	path    string
	options pattern.Options
}

type parsedPattern struct {
	pattern *pattern.Pattern
	err     error
}

var patterns = memo[patternKey, parsedPattern]{room: 16 << 20}

func (l *loader) readFile(part *value, g engine.Grid) *reading {
	v := part.get("file")
	r := &reading{from: v, path: v.path(), zeroBased: part.get("base").integer(1) == 0}
	id := patternKey{r.path, pattern.Options{Format: as(part.get("format"), word(pattern.Formats()...), ""), ZeroBased: r.zeroBased, Grid: g}}
	parsed, done := l.parsed[id]
	if !done && l.seedBytes > maxSeedBytes {
		l.count++
		return nil
	}
	file := l.seedFile(v)
	if file == nil {
		return nil
	}
	r.seedText = *file
	if !done {
		if l.seedBytes += max(len(r.data), len(r.text)); l.seedBytes > maxSeedBytes {
			l.fail(v.at, "unpacked, and counted once for each grid, the seed files are past the limit of %d MiB together; split the cases over several scenarios", maxSeedBytes>>20)
			return nil
		}
		parsed = patterns.get(id, file.text, func() (p parsedPattern) {
			p.pattern, p.err = pattern.Read(file.text, id.options)
			return p
		})
		l.parsed[id] = parsed
	}
	return l.accept(r, parsed)
}

// seedFile reads the file that a value names, once for all cases. It returns nil
// after a mistake.
func (l *loader) seedFile(v *value) *seedText {
	path := v.path()
	if f, done := l.seedFiles[path]; done {
		if f == nil {
			l.count++
		}
		return f
	}
	data, err := textfile.Read(path, pattern.MaxBytes)
	if err != nil {
		l.cannotOpen(v, err)
		return nil
	}
	text, err := pattern.Unpack(data)
	if err != nil {
		l.fail(v.at, "%s: %v", path, err)
		l.seedFiles[path] = nil
		return nil
	}
	l.use(content{path: path, data: data})
	l.seedFiles[path] = &seedText{data, text}
	return l.seedFiles[path]
}
