package roster

import (
	"cmp"
	"fmt"
	"slices"
)

// enrol gives each item to a student, or skips it.
func (c *Class) enrol(found findings) {
	c.enrolDownloads(found.downloads)
	forgetPseudonyms(c.Students)
	byID := map[string]int{}
	c.separateIDs(byID)

	uses := map[string]int{}
	for _, it := range found.rest {
		if !it.isStudent() {
			continue
		}
		uses[it.stem()]++
		if it.name != it.stem() {
			uses[it.name]++
		}
	}
	firstPlain := len(c.Students)
	var loose []item
	for _, it := range found.rest {
		if !it.isStudent() {
			loose = append(loose, it)
			continue
		}
		id := it.stem()
		if _, taken := byID[id]; taken || uses[id] > 1 {
			id = it.name
		}
		id = freeID(id, byID)
		byID[id] = len(c.Students)
		c.Students = append(c.Students, Student{ID: id, Name: id, uploads: []upload{plainUpload(it)}})
	}
	for _, it := range loose {
		// ada.pdf beside ada.cpp is Ada's write-up.
		at, ok := byID[it.stem()]
		if ok && it.regular && at >= firstPlain {
			c.Students[at].uploads = append(c.Students[at].uploads, plainUpload(it))
		} else {
			c.Skipped = append(c.Skipped, it.name)
		}
	}
}

// enrolDownloads makes one student of each person, however many downloads they are in.
func (c *Class) enrolDownloads(downloads []download) {
	// Of two with the same times, a browser's "submissions (1).zip" is the later.
	slices.SortStableFunc(downloads, func(a, b download) int {
		return cmp.Or(a.made.Compare(b.made), len(stem(a.path))-len(stem(b.path)), cmp.Compare(a.path, b.path))
	})
	students := map[person]int{}
	for n, d := range downloads {
		for _, u := range d.uploads {
			at, seen := students[u.person]
			if !seen {
				at, students[u.person] = len(c.Students), len(c.Students)
				joined := Student{ID: u.id, Name: u.person.name, Email: u.email, Platform: u.platform}
				c.Students = append(c.Students, joined)
			}
			s := &c.Students[at]
			s.Late = s.Late || u.late
			if u.note != "" && len(s.notes) == 0 {
				s.notes = []string{u.note}
			}
			u.download = n
			s.uploads = append(s.uploads, u)
		}
	}
}

// separateIDs renames all who share an id, so that none of them passes for another, and fills byID.
func (c *Class) separateIDs(byID map[string]int) {
	uses := map[string]int{}
	for _, s := range c.Students {
		uses[s.ID]++
	}
	for i := range c.Students {
		s := &c.Students[i]
		id := s.ID
		if uses[id] > 1 {
			s.notes = append(s.notes, fmt.Sprintf("the id %s is in the class under another name or platform too", id))
			id = fmt.Sprintf("%s (%s)", id, cmp.Or(s.Name, string(s.Platform), "unnamed"))
		}
		id = freeID(id, byID)
		if id != s.ID && s.Platform != "" {
			s.PlatformID = s.ID
		}
		s.ID, byID[id] = id, i
	}
}

func freeID(wanted string, byID map[string]int) string {
	id := wanted
	for n := 2; ; n++ {
		if _, taken := byID[id]; !taken {
			return id
		}
		id = fmt.Sprintf("%s (%d)", wanted, n)
	}
}
