package yamlform

import (
	"fmt"

	"gopkg.in/yaml.v3"
)

var tooDeep = fmt.Sprintf("this is nested past the limit of %d levels; remove the extra brackets or indentation",
	MaxNesting)

// aliasLimiter measures a document as if its aliases were written out, in time that
// does not depend on how far they would expand.
type aliasLimiter struct {
	source   *Source
	problems *Problems
	anchors  map[*yaml.Node]extent
}

type extent struct{ values, depth int }

func (l *aliasLimiter) measure(n *yaml.Node, depth int) (e extent, ok bool) {
	at := Place{l.source, n.Line, n.Column}
	e = extent{values: 1 + len(n.Value)/bytesPerValue}
	if n.Kind == yaml.AliasNode {
		e, ok = l.anchors[n.Alias]
		if !ok {
			l.problems.Fail(at, "*%s stands inside the value that it refers to; write the value out", n.Value)
			return e, false
		}
	}
	if depth+e.depth > MaxNesting {
		l.problems.Fail(at, "%s", tooDeep)
		return e, false
	}
	for _, child := range n.Content {
		inner, ok := l.measure(child, depth+1)
		if !ok {
			return e, false
		}
		e = extent{e.values + inner.values, max(e.depth, inner.depth+1)}
		if e.values > MaxValues {
			l.problems.Fail(Place{l.source, child.Line, child.Column},
				"with its aliases written out, the file is past the limit of %d values; "+
					"use fewer aliases, and put long lists of cells in a seed file", MaxValues)
			return e, false
		}
	}
	if n.Anchor != "" {
		l.anchors[n] = e
	}
	return e, true
}
