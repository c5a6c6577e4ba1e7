package report

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// person is a member of a made-up class. A mark is out of 10, and uploads are oldest first.
type person struct {
	first, last, login, group string
	id, groupID               int
	uploads                   []int
}

func (p person) name() string { return p.first + " " + p.last }

func madeUpClass(rng *rand.Rand, inGroups bool) []person {
	firsts := []string{"Zoë", "Jean-Luc", "太郎", "Mary Ann", "José", "Анна", "Late", "Jo", "Jo"}
	lasts := []string{"O'Neil", "van der Berg", "山田", "Müller", "Ng", "St. John", "Doe, Jr.", "Ng"}
	logins := []string{"j_doe%d", "00%d", "a.b%d@example.org", "u%d"}
	groups := []string{"Ada & Bob", "Team_3", "C++", "C#", "Équipe 1", "Team 31"}
	order := rng.Perm(len(groups))
	class := make([]person, 8)
	for i, n := range rng.Perm(len(class)) {
		p := person{first: firsts[rng.IntN(len(firsts))], last: lasts[rng.IntN(len(lasts))], id: 31 + n}
		p.login = fmt.Sprintf(logins[rng.IntN(len(logins))], 700+i)
		// The first always hands something in.
		for range max(rng.IntN(4), 1-i) {
			p.uploads = append(p.uploads, rng.IntN(11))
		}
		if inGroups && i%2 == 1 {
			p.group, p.groupID, p.uploads = class[i-1].group, class[i-1].groupID, class[i-1].uploads
		} else if inGroups {
			// Groups' numbers are participants' too.
			p.group, p.groupID = groups[order[i/2]], 31+i
		}
		class[i] = p
	}
	return class
}

// platformForm is how a platform names an upload and lists a person. The mark is the last cell but one, out of 50.
type platformForm struct {
	upload func(p person, attempt int) string
	// keepsOld says that the download has the earlier attempts too.
	keepsOld bool
	top      [][]string
	row      func(p person) []string
}

var platformForms = map[Kind]platformForm{
	"moodle": {
		upload: func(p person, _ int) string {
			name, id := p.name(), p.id
			if p.group != "" {
				name, id = p.group, p.groupID
			}
			name = strings.NewReplacer("&", "amp;", "_", " ", "'", "").Replace(name)
			return fmt.Sprintf("%s_%d_assignsubmission_file/life.py", name, id)
		},
		top: [][]string{{"Identifier", "Full name", "Group", "Grade", "Maximum grade"}},
		row: func(p person) []string {
			return []string{fmt.Sprint("Participant ", p.id), p.name(), p.group, "", "50.00"}
		},
	},
	"canvas": {
		upload: func(p person, attempt int) string {
			name := regexp.MustCompile(`[^\pL\d_]`).ReplaceAllString(strings.ToLower(p.last+p.first), "")
			return fmt.Sprintf("%s_%d_%d_life%s.py", name, 5000+p.id, 900000+p.id, []string{"", "-1", "-2"}[attempt])
		},
		top: [][]string{
			{"Student", "ID", "SIS Login ID", "Section", "Quiz (40)", "Life (41)", "Current Score"},
			{"    Points Possible", "", "", "", "5.00", "50.00", "(read only)"},
		},
		row: func(p person) []string {
			return []string{p.last + ", " + p.first, strconv.Itoa(5000 + p.id), p.login, "A", "3.00", "", "60"}
		},
	},
	"brightspace": {
		upload: func(p person, attempt int) string {
			when := []string{"Jan 30, 2026 959 PM", "Jan 30, 2026 1001 PM", "Feb 1, 2026 100 AM"}[attempt]
			return fmt.Sprintf("%d-67890 - %s - %s/life.py", 12300+p.id, p.name(), when)
		},
		keepsOld: true,
		top: [][]string{
			{"Username", "Last Name", "First Name", "Life Points Grade <Numeric MaxPoints:50>",
				"End-of-Line Indicator"},
		},
		row: func(p person) []string { return []string{"#" + p.login, p.last, p.first, "", "#"} },
	},
	"blackboard": {
		upload: func(p person, attempt int) string {
			return fmt.Sprintf("Life_%s_attempt_2026-01-1%d-10-00-00_life.py", p.login, attempt)
		},
		keepsOld: true,
		top: [][]string{
			{"Last Name", "First Name", "Username", "Life [Total Pts: 50 Score] |409586", "Notes Format"},
		},
		row: func(p person) []string { return []string{p.last, p.first, p.login, "", "SMART_TEXT"} },
	},
}

// resaved writes rows as one of many spreadsheets would. lossy says that letters became "?".
func resaved(rng *rand.Rand, rows [][]string) (data string, separator rune, lossy bool) {
	separator = []rune{',', ';', '\t'}[rng.IntN(3)]
	quoteAll, dropZeros, padding := rng.IntN(2) == 0, rng.IntN(2) == 0, rng.IntN(3)
	end := []string{"\n", "\r\n"}[rng.IntN(2)]
	for _, row := range slices.Concat(rows, slices.Repeat([][]string{make([]string, len(rows[0]))}, padding)) {
		cells := slices.Concat(row, make([]string, padding))
		for i, cell := range cells {
			if dropZeros {
				cells[i] = strings.TrimPrefix(cell, "00")
			}
			if quoteAll || strings.ContainsRune(cell, separator) {
				cells[i] = `"` + cells[i] + `"`
			}
		}
		data += strings.Join(cells, string(separator)) + end
	}
	switch rng.IntN(4) {
	case 0:
		data = byteOrderMark + data
	case 1:
		data = must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(data))
	case 2:
		var narrow []byte
		for _, r := range data {
			b, ok := charmap.Windows1252.EncodeRune(r)
			if !ok {
				b, lossy = '?', true
			}
			narrow = append(narrow, b)
		}
		data = string(narrow)
	}
	return data, separator, lossy
}

func TestEveryStudentGetsTheirOwnMark(t *testing.T) {
	for kind, form := range platformForms {
		for seed := range uint64(30) {
			t.Run(fmt.Sprint(kind, "/", seed), func(t *testing.T) {
				rng := rand.New(rand.NewPCG(seed, 0))
				class := madeUpClass(rng, kind == "moodle" && seed%2 == 0)
				files, rows, namesakes := map[string]string{}, slices.Clone(form.top), map[string]int{}
				for _, p := range class {
					for attempt, mark := range p.uploads {
						if form.keepsOld || attempt == len(p.uploads)-1 {
							files[form.upload(p, attempt)] = fmt.Sprintf("print(%d)\n", mark)
						}
						if kind == "blackboard" {
							receipt := strings.TrimSuffix(form.upload(p, attempt), "_life.py") + ".txt"
							files[receipt] = fmt.Sprintf("Name: %s (%s)\nAssignment: Life\n", p.name(), p.login)
						}
					}
					rows = append(rows, form.row(p))
					namesakes[p.name()]++
				}
				export, separator, lossy := resaved(rng, rows)
				q := Request{Kind: kind, Path: saved(t, "export.csv", export)}
				notes := strings.Join(must(Write(q, gradedDownload(t, files), nil)), "\n")

				filled := strings.TrimPrefix(string(must(os.ReadFile(q.Path))), byteOrderMark)
				reader := csv.NewReader(strings.NewReader(filled))
				reader.Comma = separator
				back := must(reader.ReadAll())[len(form.top):]
				for i, p := range class {
					want, got := "", back[i][len(rows[0])-2]
					if len(p.uploads) > 0 {
						want = fmt.Sprintf("%d.00", 5*p.uploads[len(p.uploads)-1])
					}
					// Brightspace's download has names alone.
					lostName := lossy && strings.Contains(back[i][1]+back[i][2], "?")
					if kind == "brightspace" && want != "" && (namesakes[p.name()] > 1 || lostName) {
						want = ""
						has(t, notes, p.name())
					}
					if got != want {
						t.Errorf("%+v has %q, want %q\n%s", p, got, want, notes)
					}
				}
			})
		}
	}
}
