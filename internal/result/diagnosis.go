package result

import "strings"

// MistakeKind is the part of a program that a mistake is in.
type MistakeKind string

// The kinds of mistake.
const (
	KindNeighbours  MistakeKind = "neighbours"
	KindRule        MistakeKind = "rule"
	KindEdges       MistakeKind = "edges"
	KindUpdate      MistakeKind = "update"
	KindGenerations MistakeKind = "generations"
	KindInput       MistakeKind = "input"
	KindStats       MistakeKind = "stats"
	KindHardCoded   MistakeKind = "hard-coded"
)

// MistakeKinds lists every kind of mistake.
func MistakeKinds() []MistakeKind {
	return []MistakeKind{
		KindNeighbours, KindRule, KindEdges, KindUpdate, KindGenerations, KindInput, KindStats, KindHardCoded,
	}
}

// MistakeID is a mistake's stable name: its kind, a slash, and what it does.
type MistakeID string

// Kind returns the part before the slash.
func (id MistakeID) Kind() MistakeKind {
	kind, _, _ := strings.Cut(string(id), "/")
	return MistakeKind(kind)
}

// The mistakes that the rules for marks name.
const (
	NeverAdvanced MistakeID = "update/never-advanced"
	NotRead       MistakeID = "input/not-read"
	HardCoded     MistakeID = "hard-coded/visible-answer"
)

// Mistake is one thing that a program does wrong.
type Mistake struct {
	ID   MistakeID   `json:"id"`
	Kind MistakeKind `json:"kind"`
	// Text says what the program does and how to fix it.
	Text string `json:"text"`
	// Hidden says that the mistake shows only under a hidden case's settings, of which ID and Text may tell.
	Hidden bool `json:"hidden,omitempty"`
	// At and Edit are set only with proof: with that edit, the program behaves as its model does
	// without this mistake.
	At   *Place `json:"at,omitempty"`
	Edit *Edit  `json:"edit,omitempty"`
}

// Diagnosis says what a wrong program does instead of the right thing. It holds no
// hidden start. Facts and Example have a hidden case's settings only where every case is hidden.
type Diagnosis struct {
	// Verified says that a right program with these mistakes gives every board
	// that was observed, among them boards that the search had not seen.
	Verified bool      `json:"verified"`
	Mistakes []Mistake `json:"mistakes"`
	// Alternatives are equally simple sets of mistakes that no run could tell
	// from Mistakes.
	Alternatives [][]Mistake `json:"alternatives,omitempty"`
	// Predicted is the number of boards that the model gave without having been
	// fitted to them.
	Predicted int `json:"predicted,omitempty"`
	// HiddenSettings says that Predicted may count runs under settings that only hidden cases have.
	HiddenSettings bool `json:"hidden_settings,omitempty"`
	// NoWork says that the program does not step its start by its neighbours, and so earns nothing.
	NoWork bool `json:"no_work,omitempty"`
	// Facts are plain observations, a sentence each, of what no model explains.
	Facts   []string `json:"facts,omitempty"`
	Example *Example `json:"example,omitempty"`
	// At is the line of a crash, a memory error or a compiler's first error, or else of the first
	// slip. Cause says what went wrong there, in lifecheck's own words.
	At    *Place `json:"at,omitempty"`
	Cause string `json:"cause,omitempty"`
	// AtHidden says that only a hidden case showed At and Cause.
	AtHidden bool `json:"at_hidden,omitempty"`
	// Slips are the lines at fault that are no mistake's.
	Slips []Slip `json:"slips,omitempty"`
}

// Proved returns the mistakes of a verified diagnosis, which may be nil. Any others are a guess.
func (d *Diagnosis) Proved() []Mistake {
	if d == nil || !d.Verified {
		return nil
	}
	return d.Mistakes
}

// Example is a small start on which the program goes wrong.
type Example struct {
	Start    Board `json:"start"`
	Expected Board `json:"expected"`
	// Actual is nil where the program printed no board from this start.
	Actual *Board `json:"actual,omitempty"`
}
