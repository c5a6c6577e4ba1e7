package result

import (
	"cmp"
	"slices"
)

// Hold says why a mark is not proven, and so waits for a person.
type Hold struct {
	Reason HoldReason `json:"reason"`
	// Text tells the instructor what was seen and what to do. Students are told
	// Reason.Advice instead.
	Text string `json:"text"`
}

// HoldReason is a stable name for why a mark is held.
type HoldReason string

// The reasons.
const (
	HeldUnopened       HoldReason = "unopened"
	HeldOtherLanguage  HoldReason = "other-language"
	HeldNoMain         HoldReason = "no-main"
	HeldMissingLibrary HoldReason = "missing-library"
	HeldWindow         HoldReason = "opens-window"
	HeldQuestion       HoldReason = "asks-question"
	HeldMissingFile    HoldReason = "missing-file"
	HeldEnvironment    HoldReason = "environment"
	HeldUnreadable     HoldReason = "unreadable-output"
	HeldVaries         HoldReason = "output-varies"
	HeldUnexplained    HoldReason = "unexplained"
	HeldIgnoresInput   HoldReason = "ignores-input"
	HeldUnfairCases    HoldReason = "unfair-cases"
	HeldWeakStart      HoldReason = "weak-start"
	HeldSignature      HoldReason = "partly-signed"
	HeldOtherType      HoldReason = "other-type"
)

var advice = map[HoldReason]string{
	HeldUnopened: "Part of what you handed in could not be opened. " +
		"Hand in your source files themselves, or a plain zip of them.",
	HeldOtherLanguage: "Your program's language, or that version of it, is not one that is graded here. " +
		"Check which the assignment asks for.",
	HeldNoMain: "Your code has no place to start. " +
		"Check that you handed in every file, under the names that the assignment gives.",
	HeldMissingLibrary: "Your program needs a library or a file of code that is not here. " +
		"Hand it in too, or do without it.",
	HeldWindow: "Your program opens a window, and there is no screen here. " +
		"Print the boards as text.",
	HeldQuestion: "Your program waits for an answer that the assignment does not give. " +
		"Make it run without asking.",
	HeldMissingFile: "Your program looks for a file that is not here. " +
		"Use the file names that the assignment gives.",
	HeldEnvironment: "The grading machine may have kept your program from finishing. " +
		"You need not do anything.",
	HeldUnreadable: "Your output could not be read with certainty. " +
		"Lay it out and label it as the assignment's example does.",
	HeldVaries: "Your program prints something else each time it runs. " +
		"Look for random numbers, or a variable that is never set.",
	HeldUnexplained: "Your output is wrong, and its cause was not found. " +
		"Compare it with the right output, from the first difference on.",
	HeldIgnoresInput: "Your program prints the same answer when its input is changed. " +
		"Read the input, and work the answer out.",
	HeldUnfairCases: "A case may ask for something that your program was not told. " +
		"You need not do anything.",
	HeldWeakStart: "The start that your program chose is too simple to show that it is right. " +
		"Start from more cells, some of them at the edges.",
	HeldSignature: "Your output has only part of your name. " +
		"Print your whole name, as the course platform has it.",
	HeldOtherType: "Your functions may expect another kind of board than the one that they are given. " +
		"Keep the types and the cells' values of the starter file.",
}

// Advice tells a student what they can do.
func (r HoldReason) Advice() string { return cmp.Or(advice[r], marksAdvice[r]) }

// Final reports whether the submission has a mark that may go into a gradebook.
func (s Submission) Final() bool { return s.Mark() != nil && len(s.Held) == 0 }

// HoldReasons lists why any of the submissions is held, each reason once and in order.
func HoldReasons(submissions ...Submission) []string {
	var reasons []string
	for _, s := range submissions {
		for _, hold := range s.Held {
			reasons = append(reasons, string(hold.Reason))
		}
	}
	slices.Sort(reasons)
	return slices.Compact(reasons)
}
