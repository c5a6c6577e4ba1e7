package roster

import (
	"fmt"

	"github.com/lifecheck/lifecheck/internal/result"
)

// person is whom a platform names. Uploads are one student's only if all of this agrees.
type person struct {
	// platform is empty where the platform's id could not be told.
	platform        result.Platform
	id, name, email string
}

// claim is what a platform says of an item.
type claim struct {
	person
	late bool
	// file is the name that the student gave, or "" for a folder of their files.
	file string
	form form
	// order sorts a student's uploads, oldest first. It is the same for files that were handed in together,
	// and empty where the platform does not tell.
	order string
	// fileID is Canvas's number for the file.
	fileID string
	// undated is set where the name has a time that could not be read.
	undated bool
	// doubtful is set where a person might have chosen such a name: "lab_1_2_life.py".
	doubtful bool
	// note says what is in doubt about whose it is.
	note string
}

// form says what an item holds.
type form uint8

const (
	ownFiles form = iota
	textBox       // a page with what the student typed
	webLink       // a page that leads to an address
	receipt       // Blackboard's record of an attempt
)

// platforms each say whose the items of one folder are, by index. An item that a group shares has a claim
// for each member, and the platform's own index has none. Canvas is last, since its names are the least distinct.
var platforms = []func([]item) map[int][]claim{
	gradescopeClaims, moodleClaims, brightspaceClaims, blackboardClaims, canvasClaims,
}

// claims returns the claims that can be believed, by index in items.
func claims(items []item) map[int][]claim {
	found := map[int][]claim{}
	rest := append([]item(nil), items...)
	for _, platform := range platforms {
		for i, more := range platform(rest) {
			found[i], rest[i] = more, item{}
		}
	}
	outnumbered := countStudents(rest) >= len(found)
	if outnumbered {
		for i, cs := range found {
			if len(cs) > 0 && cs[0].doubtful {
				delete(found, i)
			}
		}
	}
	return found
}

// sortable pads a number so that it sorts as text. No 64-bit id is as wide as the padding.
func sortable(number string) string { return fmt.Sprintf("%24s", number) }

// twoReadings is the claim for a name that could be either of two people's. No gradebook takes its mark.
func twoReadings(c claim, id, one, other string) claim {
	c.person = person{id: id}
	c.note = fmt.Sprintf("the file's name has two readings, the id %s or %s; enter this mark yourself", one, other)
	return c
}
