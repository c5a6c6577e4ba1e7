package roster

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Each of Canvas's names has five parts: name, lateness, user id, file id and the student's name for the file.
var (
	// "doe_jane501234_question_7001_9876501_life.py"
	canvasQuiz = lazy.Regexp(`^([^.]*?)()([1-9]\d*)_question_\d+_(\d+)_(.+)$`)
	// "LATE_anon_x7Gq2_9876501_life.py"
	canvasAnonymous = lazy.Regexp(`^()(LATE_|late_)?anon_([A-Za-z0-9]+)_(?:(\d+)_)?(.+)$`)
	// "team_3_501234_text.html"
	canvasPage = lazy.Regexp(`^([^.]*?(?:[^.\d]|[^._\d]\d+|_\d{1,3}))` +
		`(_LATE|_late)?_([1-9]\d*)_()((?:text|link)\.html)$`)
	// "doejane_LATE_501234_9876501_life.py"
	canvasFile = lazy.Regexp(`^([^.]*?)(_LATE|_late)?_([1-9]\d*)_([1-9]\d*)_(.+)$`)

	leadingNumber = lazy.Regexp(`^([1-9]\d*)_(.+)$`)
)

const (
	// fileIDDigits is the least length of a file id on a site that is in use.
	fileIDDigits = 5
	// groupDigits is the greatest length of the number in a name such as "Team 3".
	groupDigits = 3
)

func canvasClaim(name string) (claim, bool) {
	quiz := canvasQuiz().FindStringSubmatch(name)
	for _, m := range [][]string{
		quiz, canvasAnonymous().FindStringSubmatch(name),
		canvasPage().FindStringSubmatch(name), canvasFile().FindStringSubmatch(name),
	} {
		if m == nil {
			continue
		}
		student, late, userID, fileID, file := m[1], m[2], m[3], m[4], m[5]
		who := person{platform: result.Canvas, name: student, id: userID}
		c := claim{person: who, late: late != "", fileID: fileID, file: file}
		switch {
		case c.fileID != "":
			c.doubtful = quiz == nil && len(c.fileID) < fileIDDigits
		case c.file == "text.html":
			c.form = textBox
		case c.file == "link.html":
			c.form = webLink
		default:
			continue
		}
		return c, true
	}
	return claim{}, false
}

// asGroup is the other reading of a name with three numbers in a row: in
// "team_3_501234_9876501_life.py" the first is the end of a group's name.
func asGroup(c claim, name string) (claim, bool) {
	m := leadingNumber().FindStringSubmatch(c.file)
	if m == nil || !strings.HasPrefix(name, c.name+"_"+c.id+"_"+c.fileID+"_") {
		return c, false
	}
	c.name, c.id, c.fileID, c.file = c.name+"_"+c.id, c.fileID, m[1], m[2]
	c.doubtful = len(c.fileID) < fileIDDigits
	return c, true
}

// chooseReading goes by the file ids that are certain: those of one assignment lie close together.
func chooseReading(own, group claim, usualFileID float64) claim {
	isUsual := func(c claim) bool {
		fileID, _ := strconv.ParseFloat(c.fileID, 64) // It is all digits.
		return fileID > usualFileID/2 && fileID < usualFileID*2
	}
	switch {
	case isUsual(own) && !isUsual(group):
		return own
	case isUsual(group) && !isUsual(own):
		return group
	case len(group.fileID) < min(fileIDDigits, len(own.fileID)):
		return own
	case len(own.id) <= groupDigits && len(own.fileID) > len(own.id):
		return group
	case len(own.id) >= fileIDDigits && len(own.fileID) >= len(own.id):
		return own
	}
	return twoReadings(own, group.name, own.id, group.id)
}

func canvasClaims(items []item) map[int][]claim {
	read := map[int]claim{}
	certain := map[person]bool{}
	fileIDs := []float64{}
	for i, it := range items {
		c, ok := canvasClaim(it.name)
		if !ok {
			continue
		}
		read[i] = c
		if _, ambiguous := asGroup(c, it.name); !ambiguous {
			certain[c.person] = true
			if fileID, err := strconv.ParseFloat(c.fileID, 64); err == nil {
				fileIDs = append(fileIDs, fileID)
			}
		}
	}
	var median float64
	if len(fileIDs) > 0 {
		slices.Sort(fileIDs)
		median = fileIDs[len(fileIDs)/2]
	}
	// A file id is used once. "ada_2026_10_life.py" and "bo_2026_10_life.py" were not named by Canvas.
	owners, contested := map[string]string{}, map[string]bool{}
	newest := map[person]string{}
	for i, c := range read {
		if group, ambiguous := asGroup(c, items[i].name); ambiguous && !certain[c.person] {
			c = chooseReading(c, group, median)
			read[i] = c
		}
		key, owner := c.id+"_"+c.fileID, c.name
		if c.doubtful {
			owner += "/" + stem(c.file)
		}
		if other, seen := owners[key]; seen && other != owner {
			contested[key] = true
		}
		owners[key] = owner
		if c.fileID != "" {
			newest[c.person] = max(newest[c.person], sortable(c.fileID))
		}
	}
	found := map[int][]claim{}
	for i, c := range read {
		// A download holds the current attempt alone, so a student's files in it were handed in together.
		c.order = newest[c.person]
		if !contested[c.id+"_"+c.fileID] {
			found[i] = []claim{c}
		}
	}
	return found
}

// clashSuffix is what Canvas adds to a name that the student has used before: "Life-1.java", "Life-<UUID>.java".
var clashSuffix = lazy.Regexp(`^(.+?)(?:-[1-9]\d?)?(?:-[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})?` +
	`((?:\.[A-Za-z][^.]*|\.7z)*)$`)

func withoutSuffix(name string) string { return clashSuffix().ReplaceAllString(name, "$1$2") }

// restoreNames takes Canvas's suffixes off files that were handed in together, which are in the order of upload.
// "part-1.py" and "part-2.py" keep their names. But "Grid-1.java" beside "Grid.java" is a second upload of it:
// the later has the name, and the earlier is kept as "Grid-old.java".
func (r *reader) restoreNames(files fileset.Set) {
	present, versions := map[string]bool{}, map[string][]int{}
	for i, f := range files {
		present[f.Path] = true
		to := withoutSuffix(f.Path)
		// A name that another file uses, as in `#include "part-2.h"`, is the student's own.
		mentions := func(other fileset.File) bool {
			usesFiles := isProgram(other.Path) || strings.HasPrefix(strings.ToLower(other.Path), "makefile")
			return usesFiles && withoutSuffix(other.Path) != to && bytes.Contains(other.Data, []byte(f.Path))
		}
		if to == f.Path || !slices.ContainsFunc(files, mentions) {
			versions[to] = append(versions[to], i)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		same := versions[name]
		if len(same) > 1 && !present[name] {
			continue
		}
		for n, i := range same {
			from, to := files[i].Path, name
			if n < len(same)-1 {
				to = stem(from) + "-old" + from[len(stem(from)):]
			}
			if to != from {
				r.note("renamed %s to %s", from, to)
				files[i].Path = to
			}
		}
	}
}
