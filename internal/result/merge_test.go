package result

import "testing"

func TestMergeAcrossPaths(t *testing.T) {
	parts := shards(t, graded(), 2)
	parts[1].Scenarios[0].File = "elsewhere.yaml"
	for i := range parts[1].Submissions {
		parts[1].Submissions[i].Scenario = "elsewhere.yaml"
	}
	if got := asJSON(must(Merge(parts))); got != asJSON(graded()) {
		t.Error(got)
	}
}

func TestMergeRefuses(t *testing.T) {
	type parts = []*Result
	for want, spoil := range map[string]func(parts) parts{
		"no result":                   func(parts) parts { return nil },
		"shard 2/3 is missing":        func(p parts) parts { return parts{p[0], p[2]} },
		"shards 1/3, 3/3 are missing": func(p parts) parts { return p[1:2] },
		"shard 1/3 is repeated":       func(p parts) parts { return append(p, p[0]) },
		"file 4 of the 4 is a whole":  func(p parts) parts { return append(p, graded()) },
		"divide the class": func(p parts) parts {
			p[1].Shard.Count = 4
			return p
		},
		"digest": func(p parts) parts {
			p[1].Scenarios[0].Digest = "other"
			return p
		},
		"(1 and 2 of them)": func(p parts) parts {
			p[1].Scenarios = sample().Scenarios
			return p
		},
		"different classes": func(p parts) parts {
			p[2].Shard.Class = "other"
			return p
		},
		"different cases": func(p parts) parts {
			p[2].Run = "middle"
			return p
		},
		"failed its own checks": func(p parts) parts {
			p[1].Scenarios[0].Cases[0].Status = StatusFail
			return p
		},
		"overlap": func(p parts) parts {
			p[1].Submissions = p[0].Submissions
			return p
		},
	} {
		_, err := Merge(spoil(shards(t, graded(), 3)))
		refuses(t, err, want)
	}
}

// shards deals a class out, and takes each part through its saved form.
func shards(t *testing.T, r *Result, count int) []*Result {
	parts := make([]*Result, count)
	for i := range parts {
		part := *r
		part.Shard, part.Submissions = &Shard{Index: i + 1, Count: count, Class: "class"}, nil
		for n, student := range NewClass(r).Students {
			if n%count == i {
				part.Submissions = append(part.Submissions, student.Submissions...)
			}
		}
		parts[i] = must(Read(saved(t, "shard.json", asJSON(&part))))
	}
	return parts
}
