package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const (
	gradescopeIndex = "submission_metadata.yml"
	// maxIndexBytes leaves room for the autograder's results, which the index repeats for every attempt.
	maxIndexBytes = 64 << 20
)

var gradescopeFolder = lazy.Regexp(`^submission_(\d+)$`)

// gradescopeRecord has Ruby's symbols for keys.
type gradescopeRecord struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		ID    string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
}

func gradescopeClaims(items []item) map[int][]claim {
	at := slices.IndexFunc(items, func(it item) bool { return it.name == gradescopeIndex })
	if at < 0 {
		return nil
	}
	records, err := readGradescopeIndex(items[at])
	found := map[int][]claim{}
	for i, it := range items {
		m := gradescopeFolder().FindStringSubmatch(it.name)
		if m == nil {
			continue
		}
		for _, s := range records[it.name].Submitters {
			id := cmp.Or(strings.TrimSpace(s.ID), s.Email, it.name)
			who := person{platform: result.Gradescope, id: id, name: s.Name, email: s.Email}
			found[i] = append(found[i], claim{person: who, order: sortable(m[1])})
		}
		if found[i] == nil {
			note := gradescopeIndex + " does not say whose this is"
			if err != nil {
				note += fmt.Sprintf(" (%.200v)", err)
			}
			found[i] = []claim{{person: person{platform: result.Gradescope, id: it.name}, note: note}}
		}
	}
	if len(found) > 0 {
		found[at] = nil
	}
	return found
}

// readGradescopeIndex decodes record by record, since the library takes quadratic time over a large map.
func readGradescopeIndex(it item) (map[string]gradescopeRecord, error) {
	data, err := it.head(maxIndexBytes + 1)
	if err != nil {
		return nil, err
	}
	if len(data) > maxIndexBytes {
		return nil, fmt.Errorf("it is larger than the limit of %s", message.Size(maxIndexBytes))
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil || len(document.Content) == 0 {
		return nil, err
	}
	records := map[string]gradescopeRecord{}
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		var record gradescopeRecord
		if err := pair[len(pair)-1].Decode(&record); err != nil {
			return nil, err
		}
		records[pair[0].Value] = record
	}
	return records, nil
}
