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
	// receiptHead matches "Name: Jane Doe (jdoe)", in any language.
	receiptHead = lazy.Regexp(`^[^:：\n]*[:：]\s*(.*?)\s*[(（]([^()（）\n]+)[)）] *(?:\n|$)`)
)

func blackboardClaims(items []item) map[int][]claim {
	const headBytes = 1024 // The first line is all that is needed.
	matches := map[int][]string{}
	// people are by the start of the name, "Life_jdoe".
	people, titles := map[string]person{}, map[string]bool{}
	for i, it := range items {
		m := blackboardName().FindStringSubmatch(it.name)
		if m == nil {
			continue
		}
		matches[i] = m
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
	if title, sure := sharedTitle(slices.Sorted(maps.Keys(people))); sure && len(titles) == 0 {
		titles[title] = true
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

// sharedTitle is what the sorted starts of the names have in common, up to an underscore.
func sharedTitle(starts []string) (title string, sure bool) {
	const enough = 3 // Two user names may well begin alike: "john_doe", "john_roe".
	if len(starts) == 0 {
		return "", false
	}
	title = starts[0]
	for title != "" && (title == starts[0] || !strings.HasPrefix(starts[len(starts)-1], title)) {
		title = title[:strings.LastIndex(title[:len(title)-1], "_")+1]
	}
	return title, title != "" && (strings.Count(title, "_") == 1 || len(starts) >= enough)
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
