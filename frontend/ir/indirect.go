package ir

// ThroughPointer is the Kind of an OpCall that does not name its callee in the source. It may still
// come to have a constant one, once locals are values and the library is inlined.
const ThroughPointer = 2

// BetweenTexts is the Kind of an OpCall that copies a varying number of bytes from or to what is declared as characters.
const BetweenTexts = 4
