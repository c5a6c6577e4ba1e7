package textfile

import "strconv"

// Quote shows a user's text in a message, cut to a readable length. The cut is
// marked in words, since dots would pass for dead cells.
func Quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i]) + " [cut]"
		}
	}
	return strconv.Quote(text)
}

// Plural counts a regular noun for a message: "1 cell", "2 cells".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
