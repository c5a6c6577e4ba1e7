package message

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the choice nearest to word, if it is near enough to be a slip.
func Closest[S ~string](word string, choices []S) (S, bool) {
	var best S
	word = strings.ToLower(word)
	const longestWord = 64 // No choice is near a longer one, and comparing it would be slow.
	if len(word) > longestWord {
		return best, false
	}
	// A slip changes at most one letter in three, and three in all.
	mostEdits := min(3, (len(word)+2)/3)
	least := mostEdits + 1
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(string(choice))); d < least {
			best, least = choice, d
		}
	}
	return best, best != ""
}

// Hint ends a message about an unknown word: `did you mean "x"?` where one
// choice is near, else the list of choices.
func Hint[S ~string](word string, choices []S) string {
	if best, ok := Closest(word, choices); ok {
		return fmt.Sprintf("did you mean %q?", string(best))
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return "use one of: " + strings.Join(names, ", ")
}
