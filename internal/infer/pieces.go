package infer

import "strings"

// extent is how much of a value matched an identifier.
type extent int

const (
	whole extent = iota
	// word is one item of a joined string, an expression or embedded JSON.
	word
	// variable is $name in an expression.
	variable
	// segment is a word without its account/, its kind: or its :version.
	segment
)

const (
	wordSeparators = ",; \t\r\n\"'\\[]{}()|=<>&!?"
	segmentMarks   = "/:$"
)

// splits says of each byte whether it parts words, and hasPieces whether it can make any piece.
var splits, hasPieces = byteSet(wordSeparators), byteSet(wordSeparators + segmentMarks)

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

// eachPiece visits a text, then each of its words with their segments.
func eachPiece(text string, visit func(piece string, how extent)) {
	visit(text, whole)
	plain := true
	for i := 0; i < len(text) && plain; i++ {
		plain = !hasPieces[text[i]]
	}
	if plain {
		return
	}
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 128 && splits[r] }) {
		if len(piece) < len(text) {
			visit(piece, word)
		}
		if at := strings.LastIndexByte(piece, '/'); at >= 0 {
			visit(piece[at+1:], segment)
		}
		if at := strings.LastIndexByte(piece, ':'); at >= 0 {
			visit(piece[:at], segment)
			visit(piece[at+1:], segment)
		}
		if name, ok := strings.CutPrefix(piece, "$"); ok {
			visit(name, variable)
		}
	}
}
