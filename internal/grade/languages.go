package grade

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// allowedLanguages returns the keywords of the languages that a case allows, or nil for any.
func allowedLanguages(c *scenario.Case) []string {
	var keywords []string
	for _, l := range c.Program.Languages {
		keywords = append(keywords, string(l))
	}
	return keywords
}

// holdForLanguage holds any mark, even a full one, of a program in a language that is not allowed.
func (j *job) holdForLanguage(s *result.Submission) {
	for _, key := range j.keys {
		allowed := allowedLanguages(key.Case)
		if allowed != nil && s.Language != "" && !slices.Contains(allowed, program.Keyword(s.Language)) {
			s.Held = judge.WithLanguageHold(s.Held, s.Language, allowed)
			return
		}
	}
}
