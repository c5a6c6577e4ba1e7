package result

import "slices"

// FindSameCode sets SameCode from the submissions.
func (r *Result) FindSameCode() {
	var digests []string
	students := map[string][]string{}
	for _, s := range r.Submissions {
		if s.Code == "" || slices.Contains(students[s.Code], s.ID) {
			continue
		}
		if students[s.Code] == nil {
			digests = append(digests, s.Code)
		}
		students[s.Code] = append(students[s.Code], s.ID)
	}
	r.SameCode = nil
	for _, digest := range digests {
		group := students[digest]
		// Each scenario of an assignment finds the group anew.
		isKnown := slices.ContainsFunc(r.SameCode, func(known []string) bool { return slices.Equal(known, group) })
		if len(group) > 1 && !isKnown {
			r.SameCode = append(r.SameCode, group)
		}
	}
}
