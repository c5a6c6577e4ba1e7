package layout

import (
	"strings"
)

// splitLists keeps the innermost lists, and the lines outside all lists.
func splitLists(lines []string) page {
	var p page
	var list strings.Builder
	open := false
	for i, line := range lines {
		if !open && !strings.ContainsAny(line, "[]{}") {
			p.add(line, i)
			continue
		}
		if open {
			line = " " + strings.TrimLeft(line, blanks)
		}
		for _, r := range line {
			switch {
			case r == '[' || r == '{':
				list.Reset()
				open = true
			case open && (r == ']' || r == '}'):
				p.add("["+list.String()+"]", i)
				open = false
			case open:
				list.WriteRune(r)
			}
		}
	}
	return p
}

// splitHalves gives the upper and the lower halves of a line's blocks a line each.
func splitHalves(lines []string) page {
	upper, lower := strings.NewReplacer("▀", "█", "▄", " "), strings.NewReplacer("▀", " ", "▄", "█")
	var p page
	for i, line := range lines {
		p.add(upper.Replace(line), i)
		if line != "" {
			p.add(lower.Replace(line), i)
		}
	}
	return p
}

// joinTwins leaves an empty line for one that has no twin, and so is no row.
func joinTwins(lines []string) page {
	var p page
	for i := 0; i < len(lines); i++ {
		if i+1 < len(lines) && lines[i] == lines[i+1] {
			p.add(lines[i], i)
			i++
		} else {
			p.add("", i)
		}
	}
	return p
}

// splitItems takes a page that has each list on a line of its own.
func splitItems(lists page) page {
	var p page
	for i, line := range lists.lines {
		items, isList := strings.CutPrefix(line, "[")
		if !isList {
			p.add(line, lists.source(i))
			continue
		}
		items, separator := strings.TrimSuffix(items, "]"), ","
		if strings.Count(items, ", ") == strings.Count(items, ",") {
			separator = ", "
		}
		for item := range strings.SplitSeq(items, separator) {
			// Only quotes show which blanks are cells.
			if strings.ContainsAny(item, `'"`) {
				item = strings.Trim(item, blanks)
			}
			p.add(item, lists.source(i))
		}
	}
	return p
}

// panelsOf cuts a line at its gutters: the gaps that are wider than a space. A piece
// too short to be a row, such as a label, stays with the next.
func panelsOf(line string) []string {
	// Labels such as "[12]" are shorter than this.
	const narrowest = 5
	var panels []string
	line = strings.TrimRight(line, blanks+bars)
	start, ink, gap := 0, 0, 0
	for i, r := range line {
		if isSpacer(r) {
			// A tab or a bar is a gutter by itself.
			gap += 1 + oneIf(r != ' ')
			continue
		}
		if gap > 1 && ink >= narrowest {
			panels, ink = append(panels, strings.Trim(line[start:i], blanks+bars)), 0
			start = i
		}
		ink, gap = ink+1, 0
	}
	return append(panels, strings.Trim(line[start:], blanks+bars))
}

// splitPanels takes each block of lines that have as many panels, and gives its panels in turn.
func splitPanels(lines []string) page {
	var p page
	var block [][]string
	flush := func(end int) {
		for panel := 0; len(block) > 0 && panel < len(block[0]); panel++ {
			for i, panels := range block {
				p.add(panels[panel], end-len(block)+i)
			}
		}
		block = block[:0]
	}
	for i, line := range lines {
		panels := panelsOf(line)
		if len(block) > 0 && len(panels) != len(block[0]) {
			flush(i)
		}
		block = append(block, panels)
	}
	flush(len(lines))
	return p
}
