package layout

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"unicode/utf8"
)

const (
	// maxSampleLines is the number of lines of each size that layouts are guessed from.
	maxSampleLines = 128
	// fewSampleLines are enough for a picture with sides of at least roomy, whose rows
	// are many and fit no layout by chance.
	fewSampleLines, roomy = 32, 10
	// maxFamilies leaves each family at least two lines.
	maxFamilies = maxSampleLines / 2
	// Where a picture has fewer than narrow columns, a long line can be cut up in
	// thousands of ways and is seldom a row, so only narrowAllowance bytes of them are tried.
	narrow, narrowAllowance = 4, 512
)

// sampleLine is a line that may be a row of a picture of some size.
type sampleLine struct {
	line string
	size
}

// maxLead is the widest lead or tail that a picture of this size may have, in runes.
func (s size) maxLead() int {
	if s.rows == 1 {
		return maxLeadOneRow
	}
	return maxLead
}

// family groups lines that look alike, so that a flood of one sort cannot crowd
// the rows of a board out of the sample lines.
type family struct {
	// runes has a bit for each rune of the line: one for 0 and 1, which may be cells, one for
	// the other digits, and the rest shared among all other runes.
	runes uint64
	// length is the same for lines within about a factor of four.
	length int
}

func familyOf(line string) family {
	// The largest prime that fits in the bits which digits leave.
	const sharedBits = 61
	f := family{length: bits.Len(uint(len(line))) / 2}
	for _, r := range line {
		switch {
		case r == '0', r == '1':
			f.runes |= 1
		case isDigit(r):
			f.runes |= 2
		default:
			f.runes |= 1 << (2 + r%sharedBits)
		}
	}
	return f
}

// variety is about the number of different runes in the family's lines.
func (f family) variety() int { return bits.OnesCount64(f.runes) }

// familiesOf groups the distinct lines that are not too long to be rows.
func familiesOf(pages []page, s size) map[family][]string {
	families := map[family][]string{}
	seen := map[string]bool{}
	longest := (maxToken*s.columns + 2*s.maxLead()) * utf8.UTFMax
	if s.columns < 3 {
		// Any two pieces of any line would fit, so only short lines are worth cutting up.
		longest = maxToken*s.columns + s.maxLead()/2
	}
	for _, p := range pages {
		for _, line := range p.lines {
			if line != "" && len(line) <= longest && !seen[line] {
				seen[line] = true
				f := familyOf(line)
				families[f] = append(families[f], line)
			}
		}
	}
	return families
}

// sampleLines picks distinct lines from all over the pages, plain ones first.
func sampleLines(pages []page, s size) []sampleLine {
	families := familiesOf(pages, s)
	order := slices.SortedFunc(maps.Keys(families), func(a, b family) int {
		return cmp.Or(a.variety()-b.variety(), b.length-a.length, cmp.Compare(a.runes, b.runes))
	})
	order = order[:min(len(order), maxFamilies)]
	share, wanted := 1, maxSampleLines
	if min(s.rows, s.columns) >= roomy {
		wanted = fewSampleLines
	}
	// Each family has the same share, which grows until there are lines enough.
	for taken := 0; taken < wanted && share < wanted/2; share++ {
		taken = 0
		for _, f := range order {
			taken += min(share+1, len(families[f]))
		}
	}
	var picked []sampleLine
	allowance := narrowAllowance
	for _, f := range order {
		lines := families[f]
		n := min(share, len(lines))
		for i := range n {
			line := lines[(i+1)*len(lines)/n-1]
			if s.columns < narrow && len(line) > 2*maxToken {
				allowance -= len(line)
				if allowance < 0 {
					break
				}
			}
			picked = append(picked, sampleLine{line, s})
		}
	}
	return picked
}
