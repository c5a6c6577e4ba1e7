package locate

// All of this only orders the edits. A wrong guess costs time or a line, and never gives a wrong one.

// clue is one thing that makes an edit more likely, or less.
type clue int

const (
	// What the edit changes.
	movesBoundary clue = iota
	changesComparison
	changesLogic
	changesSign
	changesNumber
	changesNumberFar
	changesName
	changesOther

	// The shares of the phrases around the edit that are in usual code, or elsewhere in the program.
	// Each is followed by its other spellings.
	wasUsual
	wasUsualNumbered
	isUsual
	isUsualNumbered
	hadTwin
	hadTwinNumbered
	hadTwinLiteral
	hasTwin
	hasTwinNumbered
	hasTwinLiteral
	// The same, where the edit changes a name.
	nameWasUsual
	nameWasUsualNumbered
	nameIsUsual
	nameIsUsualNumbered
	nameHadTwin
	nameHadTwinNumbered
	nameHadTwinLiteral
	nameHasTwin
	nameHasTwinNumbered
	nameHasTwinLiteral

	// Of numbers.
	addsZero
	putsGiven
	takesGiven
	putsWanted

	// Of names.
	putsPartner
	putsMissingPartner
	takesPartnered
	putsCompanion
	takesCompanion
	repeatsName
	takesDoubled
	takesPairedTwice
	takesLoner
	putsNeglected
	putsFromLine
	putsNearby
	putsOutOfSight
	putsOtherRole
	takesOtherRole
	putsOtherCase
	readsUnset
	sparesUnset
	setsUnset
	setsBeforeRead
	leavesUnset
	readsUnread
	readsUnreadCount
	leavesUnread
	countsUncounted

	// Of the line, given what the program does wrong.
	fitsCode
	fitsTopic
	fitsOtherKind
	hasNearNumber
	onCrashLine
	nearCrashLine
	sharesCrashName
	putsCrashName
	clueCount
)

// clues says how far each clue holds, from 0 to 1.
type clues [clueCount]float64

func (c *clues) set(which clue, holds bool) {
	if holds {
		c[which] = 1
	}
}

// odds is a logarithm, in tenths: 7 more is twice as likely. It is whole, so that every machine agrees.
type odds int

// weights are those that make the true edits likeliest, in about 1,000 slips that were planted in
// right programs. TestPlantedSlipsGetTheirLines in package grade measures a change to them.
var weights = [clueCount]odds{
	movesBoundary: 18, changesComparison: 15, changesLogic: 36, changesSign: 28, changesNumber: 9,
	changesNumberFar: -27, changesName: -31, changesOther: -27,
	wasUsual: -47, wasUsualNumbered: -51, isUsual: 46, isUsualNumbered: 48, hadTwin: -8, hadTwinNumbered: -12,
	hadTwinLiteral: 4, hasTwin: 18, hasTwinNumbered: 19, hasTwinLiteral: -19,
	nameWasUsual: 4, nameWasUsualNumbered: -62, nameIsUsual: 4, nameIsUsualNumbered: 64, nameHadTwin: 0,
	nameHadTwinNumbered: -46, nameHadTwinLiteral: -3, nameHasTwin: 0, nameHasTwinNumbered: 31,
	nameHasTwinLiteral: 31,
	addsZero:           18, putsGiven: -15, takesGiven: -1, putsWanted: 19,
	putsPartner: 1, putsMissingPartner: 24, takesPartnered: -27, putsCompanion: 15, takesCompanion: -10,
	repeatsName: 15, takesDoubled: -3, takesPairedTwice: 29, takesLoner: 9, putsNeglected: 10, putsFromLine: 11,
	putsNearby: 6, putsOutOfSight: 18, putsOtherRole: -24, takesOtherRole: 23, putsOtherCase: -10,
	readsUnset: -17, sparesUnset: 2, setsUnset: 0, setsBeforeRead: 34, leavesUnset: -33, readsUnread: 10,
	readsUnreadCount: 14, leavesUnread: -27, countsUncounted: 16,
	fitsCode: 12, fitsTopic: 15, fitsOtherKind: -9, hasNearNumber: 24, onCrashLine: 38, nearCrashLine: 27,
	sharesCrashName: 13, putsCrashName: 9,
}

func (c *clues) odds() (sum odds) {
	for which, holds := range c {
		sum += odds(holds * float64(weights[which]))
	}
	return sum
}
