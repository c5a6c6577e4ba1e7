package roster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// moodleName matches "Jane Doe_31_assignsubmission_file", a folder, and the same with "_life.py" after it.
// The default group has no number.
var moodleName = lazy.Regexp(`^(.*?)(?:_(\d+))?_+assignsubmission_([a-z0-9]+)(?:_(.*))?$`)

func moodleClaims(items []item) map[int][]claim {
	found := map[int][]claim{}
	for i, it := range items {
		m := moodleName().FindStringSubmatch(it.name)
		if m == nil || m[1]+m[2] == "" {
			continue
		}
		c := claim{person: person{platform: result.Moodle, id: cmp.Or(m[2], m[1]), name: m[1]}, file: m[4]}
		if m[3] == "onlinetext" {
			c.form = textBox
		}
		found[i] = []claim{c}
	}
	return found
}

// pseudonyms are Moodle's word for a participant under blind marking, in its commonest languages.
var pseudonyms = []string{
	"participant", "participante", "partecipante", "teilnehmer", "teilnehmerin", "teilnehmer in",
	"deelnemer", "uczestnik", "участник",
}

// forgetPseudonyms clears the names that blind marking gave, which no student signs with.
func forgetPseudonyms(students []Student) {
	differs := func(s Student) bool { return s.Name != students[0].Name }
	// In a language that is not listed, three students of one name show it. Two may be namesakes.
	alike := len(students) > 2 && !slices.ContainsFunc(students, differs)
	for i, s := range students {
		word := strings.ToLower(strings.TrimRight(s.Name, " 0123456789"))
		if s.Platform == result.Moodle && (alike || slices.Contains(pseudonyms, word)) {
			students[i].Name = ""
		}
	}
}
