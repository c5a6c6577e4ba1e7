package roster

import (
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var (
	// brightspaceName matches "12345-67890 - Jane Doe - Jan 30, 2026 959 PM", a folder, and the same with
	// " - life.py" after it.
	brightspaceName = lazy.Regexp(`^(\d+)-\d+ - (.+?) - ((?:[^ -][^ ]* ){0,5}?[^ ]*20\d\d.*?)(?: - (.+))?$`)
	// brightspaceTime parts the date from the hour, the minute and "PM". Some sites put a number after that.
	brightspaceTime = lazy.Regexp(`^(.+) (\d\d?)[:_h]?(\d\d) ?([AP]M)?(?: ?\(\d+\))?$`)
)

func brightspaceClaims(items []item) map[int][]claim {
	found := map[int][]claim{}
	for i, it := range items {
		m := brightspaceName().FindStringSubmatch(it.name)
		if m == nil {
			continue
		}
		c := claim{person: person{platform: result.Brightspace, id: m[1], name: m[2]}, file: m[4]}
		if c.file == "" && !it.folder {
			continue
		}
		when, ok := uploadTime(m[3])
		c.order, c.undated = when.Format(time.DateTime), !ok
		if c.undated {
			c.order = m[3]
		}
		found[i] = []claim{c}
	}
	return found
}

func uploadTime(text string) (time.Time, bool) {
	text = strings.NewReplacer(",", "", ".", "", "SEPT ", "SEP ").Replace(strings.ToUpper(text))
	m := brightspaceTime().FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if m == nil {
		return time.Time{}, false
	}
	clock := " 15:04"
	if m[4] != "" {
		clock = " 3:04PM"
	}
	for _, date := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", time.DateOnly} {
		if when, err := time.Parse(date+clock, m[1]+" "+m[2]+":"+m[3]+m[4]); err == nil {
			return when, true
		}
	}
	return time.Time{}, false
}
