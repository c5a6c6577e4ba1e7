package roster

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

var (
	// blackboardName matches "Life_jdoe_attempt_2026-01-31-10-00-00_life.py", and the receipt, which ends
	// "-00.txt". The word "attempt" is translated. Both the title and the user name may hold underscores.
	blackboardName = lazy.Regexp(`^(.+?_.+?)_([^_\d]+)_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+)|(\.\w+))$`)
	// blackboardArchive matches "gradebook_CS1_Life_2026-02-01-09-00-00.zip". Its group ends with the title.
	blackboardArchive = lazy.Regexp(`^(.+_)\d{4}(?:-\d\d){5}`)
	// receiptHead matches "Name: Jane Doe (jdoe)", in any language.
	receiptHead = lazy.Regexp(`^[^:：\n]*[:：]\s*(.*?)\s*[(（]([^()（）\n]+)[)）] *(?:\n|$)`)
)

func blackboardClaims(items []item) map[int][]claim {
	const headBytes = 1024 // The first line is all that is needed.
	matches := map[int][]string{}
	// people are by the start of the name, "Life_jdoe".
	people, titles := map[string]person{}, map[string]bool{}
	var within string
	for i, it := range items {
		m := blackboardName().FindStringSubmatch(it.name)
		if m == nil {
			continue
		}
		matches[i], within = m, it.within
		start := m[1]
		if _, seen := people[start]; !seen {
			people[start] = person{}
		}
		if m[4]+m[5] != "" {
			continue
		}
		// A receipt that cannot be read is reported with the student's files.
		head, _ := it.head(headBytes)
		// The head may end within a character, and would then not be read as UTF-8.
		firstLine, _, _ := bytes.Cut(head, []byte("\n"))
		text, _ := textfile.Decode(firstLine)
		if h := receiptHead().FindStringSubmatch(text); h != nil && strings.HasSuffix(start, "_"+h[2]) {
			people[start] = person{platform: result.Blackboard, id: h[2], name: h[1]}
			titles[strings.TrimSuffix(start, h[2])] = true
		}
	}
	if len(titles) == 0 {
		titles[sureTitle(within, slices.Sorted(maps.Keys(people)))] = true
	}
	found := map[int][]claim{}
	for i, m := range matches {
		c := claim{person: people[m[1]], order: m[3], file: m[4]}
		switch {
		case m[5] != "":
			c.file = "upload" + m[5]
		case c.file == "":
			c.file, c.form = "receipt.txt", receipt
		}
		if c.id == "" {
			c.doubtful = m[2] != "attempt"
			c = withUserName(c, m[1], titles)
		}
		found[i] = []claim{c}
	}
	return found
}

// sureTitle is the title, with its underscore, that the sorted starts of the names share, or "". Where they
// share more than a word, only the archive's name can tell: "Lab_j_doe" and "Lab_j_roe" suit "Lab" and "Lab_j".
func sureTitle(archive string, starts []string) string {
	if len(starts) == 0 {
		return ""
	}
	var shared []string
	first, last := starts[0], starts[len(starts)-1]
	for i := range first {
		if first[i] == '_' && strings.HasPrefix(last, first[:i+1]) {
			shared = append(shared, first[:i+1])
		}
	}
	if m := blackboardArchive().FindStringSubmatch(archive); m != nil && len(shared) > 1 {
		shared = slices.DeleteFunc(shared, func(title string) bool { return !strings.HasSuffix(m[1], "_"+title) })
	}
	if len(shared) != 1 {
		return ""
	}
	return shared[0]
}

// withUserName finds the user name of a student who has no receipt.
func withUserName(c claim, start string, titles map[string]bool) claim {
	var all, titled []string
	for i := 1; i < len(start)-1; i++ {
		if start[i] != '_' {
			continue
		}
		all = append(all, start[i+1:])
		if titles[start[:i+1]] {
			titled = append(titled, start[i+1:])
		}
	}
	if len(titled) > 0 {
		all = titled
	}
	if len(all) > 1 {
		return twoReadings(c, start, all[0], all[len(all)-1])
	}
	c.person = person{platform: result.Blackboard, id: append(all, start)[0]}
	return c
}

// receiptLabel matches a line such as "Comments:". Python's "else:" does not begin with a capital.
var receiptLabel = lazy.Regexp(`(?m)^\n[\p{Lu}\p{Lo}][\p{L}' ]*[:：] *\n`)

// typedText returns the section of a receipt that holds what the student typed. The first is "Submission Field:",
// and "Comments:" and "Files:" follow it.
func typedText(text string) string {
	sections := receiptLabel().Split(text, 3)
	if len(sections) < 2 {
		return ""
	}
	return sections[1]
}
