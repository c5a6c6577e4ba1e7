// Package message words the parts that messages share: counts, sizes, quotations of a user's text, and hints
// about mistyped words. It prints nothing.
package message

import (
	"fmt"
	"strconv"
	"strings"
)

// Quote shows a user's text in a message, cut to a readable length. The cut is
// marked in words, since dots would pass for dead cells.
func Quote(text string) string {
	const most = 60 // This leaves half a line for the rest of the message.
	count := 0
	for i := range text {
		if count == most {
			return strconv.Quote(text[:i]) + " [cut]"
		}
		count++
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

// Size spells a number of bytes in the largest unit that needs no rounding: "64 MiB", "1000 bytes".
func Size[N int | int64](bytes N) string {
	n, unit := int64(bytes), ""
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if n == 0 || n%1024 != 0 {
			break
		}
		n, unit = n/1024, larger
	}
	if unit == "" {
		return Count(n, "byte", "bytes")
	}
	return fmt.Sprintf("%d %s", n, unit)
}

// SizeLimit names a limit by its size: "64 MiB limit", "1000-byte limit".
func SizeLimit(bytes int64) string {
	return strings.Replace(Size(bytes), " bytes", "-byte", 1) + " limit"
}
