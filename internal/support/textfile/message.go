package textfile

import (
	"fmt"
	"strconv"
)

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

// Count returns a number with the words that suit it: "1 case", "2 cases".
func Count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
