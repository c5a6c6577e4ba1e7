package roster

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/lazy"
	"github.com/lifecheck/lifecheck/internal/result"
)

// claim is what a platform wrote into an item's name.
type claim struct {
	platform result.Platform
	id, name string
	late     bool
	// file is the name that the student gave, or "" for a folder of their files.
	file string
	// order sorts a student's uploads, oldest first.
	order string
	// doubtful is set where a person might have chosen such a name: "lab_1_2_life.py".
	doubtful bool
}

// naming is how a platform names an upload. The pattern's groups are named after claim's fields.
type naming struct {
	platform result.Platform
	pattern  *regexp.Regexp
}

// namings are tried in order.
var namings = sync.OnceValue(func() []naming {
	return []naming{
		{result.Moodle, regexp.MustCompile(`^(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?$`)},
		// Moodle's default team has no id.
		{"", regexp.MustCompile(`^(?P<id>.+?)_+assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?$`)},
		// Blackboard, which puts a receipt beside each attempt.
		{"", regexp.MustCompile(`^.+_(?P<id>[^_]+)_attempt_(?P<order>\d{4}(?:-\d\d){5})[_.](?P<file>.+)$`)},
		{result.Canvas, regexp.MustCompile(`^(?P<late>LATE_|late_)?anon_(?P<id>[A-Za-z0-9]+)_(?:(?P<order>\d+)_(?P<file>.+)|(?P<file>(?:text|link)\.html))$`)},
		{result.Canvas, regexp.MustCompile(`^(?P<name>[^.]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_(?:(?P<order>[1-9]\d*)_(?P<file>.+)|(?P<file>(?:text|link)\.html))$`)},
	}
})

func claimOf(name string) (claim, bool) {
	for _, n := range namings() {
		match := n.pattern.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		field := map[string]string{}
		for i, group := range n.pattern.SubexpNames() {
			field[group] += match[i]
		}
		order := field["order"]
		c := claim{
			platform: n.platform, id: field["id"], name: field["name"], late: field["late"] != "", file: field["file"],
			order: fmt.Sprintf("%24s", order), doubtful: n.platform == result.Canvas && order != "" && len(order) < 5,
		}
		if n.platform == "" {
			c.name = c.id
		}
		if c.file == "txt" {
			c.file = "receipt.txt"
		}
		return c, true
	}
	return claim{}, false
}

// claims returns the claims that can be believed, by index in items.
func claims(items []item) map[int]claim {
	found := map[int]claim{}
	names, files := map[string]string{}, map[string]string{}
	contested := map[string]bool{}
	plain := 0
	for i, it := range items {
		c, ok := claimOf(it.name)
		if !ok {
			if it.isStudent() {
				plain++
			}
			continue
		}
		found[i] = c
		// Two people with one id, as in "ada_2026_10_life.py", were not named by Canvas.
		if name, seen := names[c.id]; seen && name != c.name && c.platform == result.Canvas {
			contested[c.id] = true
		}
		// Nor were two files with one id, as in "lab_1_2_ada.py".
		if file, seen := files[c.id+c.order]; seen && file != stem(c.file) && c.doubtful {
			contested[c.id] = true
		}
		names[c.id], files[c.id+c.order] = c.name, stem(c.file)
	}
	outnumbered := plain >= len(found)
	for i, c := range found {
		if contested[c.id] || c.doubtful && outnumbered {
			delete(found, i)
		}
	}
	return found
}

// pseudonyms are Moodle's word for a participant under blind marking, in its commonest languages.
var pseudonyms = []string{"participant", "participante", "partecipante", "teilnehmer", "teilnehmerin", "teilnehmer in", "deelnemer", "uczestnik", "участник"}

// forgetPseudonyms clears the names that blind marking gave, which no student signs with.
func forgetPseudonyms(students []Student) {
	alike := len(students) > 2 && !slices.ContainsFunc(students, func(s Student) bool { return s.Name != students[0].Name })
	for i, s := range students {
		if s.Platform == result.Moodle && (alike || slices.Contains(pseudonyms, strings.ToLower(strings.TrimRight(s.Name, " 0123456789")))) {
			students[i].Name = ""
		}
	}
}

// clashSuffix is what Canvas adds to a name that the student has used before.
var clashSuffix = lazy.Regexp(`^(.+?)(?:-[1-9]\d?)?(?:-[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})?((?:\.[A-Za-z][^.]*|\.7z)*)$`)

func withoutSuffix(name string) string { return clashSuffix().ReplaceAllString(name, "$1$2") }

// restoreNames takes Canvas's suffixes off the named files, which are in the
// order of their upload. Of those that then share a name, the newest is kept.
func (r *reader) restoreNames(files fileset.Set, names []string) fileset.Set {
	restored := map[string]string{}
	newest := map[string]string{}
	for _, name := range names {
		to := withoutSuffix(name)
		// A name that another file uses, as in `#include "part-2.h"`, is the student's own.
		if to != name && slices.ContainsFunc(files, func(f fileset.File) bool {
			usesFiles := isProgram(f.Path) || strings.HasPrefix(strings.ToLower(f.Path), "makefile")
			return usesFiles && withoutSuffix(f.Path) != to && bytes.Contains(f.Data, []byte(name))
		}) {
			to = name
		}
		restored[name], newest[to] = to, name
	}
	var kept fileset.Set
	for _, f := range files {
		to, ok := restored[f.Path]
		switch {
		case ok && newest[to] != f.Path:
			r.note("left out %s: %s is newer", f.Path, newest[to])
			continue
		case ok && to != f.Path:
			r.note("renamed %s to %s", f.Path, to)
			f.Path = to
		}
		kept = append(kept, f)
	}
	return kept
}
