package scenario

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// seedText is what a pattern is read from.
type seedText struct {
	// data is a file as it is stored, and text as it is unpacked.
	data, text []byte
}

type seedFileKey struct {
	path    string
	options pattern.Options
}

type parsedPattern struct {
	pattern *pattern.Pattern
	err     error
}

func (l *loader) readFile(part *yamlform.Value, g engine.Grid, glyphs string) *seedPattern {
	v := part.Get("file")
	r := &seedPattern{from: v, path: v.Path(), zeroBased: part.Get("base").Integer(1) == 0}
	id := seedFileKey{r.path,
		pattern.Options{Format: yamlform.As(part.Get("format"), yamlform.Word(pattern.Formats()...), ""),
			ZeroBased: r.zeroBased, Grid: g, Glyphs: glyphs}}
	parsed, done := l.parsed[id]
	if !done && l.seedBytes > maxSeedBytes {
		l.Count++
		return nil
	}
	file := l.seedFile(v)
	if file == nil {
		return nil
	}
	r.seedText = *file
	if !done {
		l.seedBytes += max(len(r.data), len(r.text))
		if l.seedBytes > maxSeedBytes {
			l.Fail(v.At, "unpacked, and counted once for each grid, the seed files are past the limit of %d MiB "+
				"together; split the cases over several scenarios", maxSeedBytes>>20)
			return nil
		}
		parsed.pattern, parsed.err = pattern.Read(file.text, id.options)
		l.parsed[id] = parsed
	}
	return l.accept(r, parsed)
}

// seedFile reads the file that a value names, once for all cases. It returns nil
// after a mistake.
func (l *loader) seedFile(v *yamlform.Value) *seedText {
	path := v.Path()
	if f, done := l.seedFiles[path]; done {
		if f == nil {
			l.Count++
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
		l.Fail(v.At, "%s: %v", path, err)
		l.seedFiles[path] = nil
		return nil
	}
	l.use(content{path: path, data: data})
	l.seedFiles[path] = &seedText{data, text}
	return l.seedFiles[path]
}
