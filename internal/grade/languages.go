package grade

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/result"
)

// holdForLanguage holds any mark, even a full one, of a program in a language that is not allowed.
func (j *job) holdForLanguage(s *result.Submission) {
	for _, key := range j.keys {
		allowed := key.Case.Program.LanguageWords()
		if allowed != nil && s.Language != "" && !slices.Contains(allowed, program.Keyword(s.Language)) {
			s.Held = judge.WithLanguageHold(s.Held, s.Language, allowed)
			return
		}
	}
}
