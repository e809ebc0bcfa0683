package dates

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// kind classes a token. Every expression holds a token of kind numeral or above.
type kind uint8

const (
	plain kind = iota
	mark
	numeral
	numberWord
	ordinalWord
	monthName
	weekdayName
	unitName
	clockUnit // its value is in minutes
	seasonName
	decadeName
	phraseStart
)

// token is a run of letters, a run of digits or one mark.
type token struct {
	text string // in lower case, without a possessive or an ordinal's suffix
	meaning
	start, end int
	glued      bool // no space parts it from the token before
	capital    bool
	ordinal    bool // a numeral such as "3rd"
}

// meaning is what the vocabulary knows of a word.
type meaning struct {
	value     int
	kind      kind
	homograph bool // also an everyday word or a name: "may", "sat", "April"
}

func tokenise(text string) []token {
	tokens := make([]token, 0, len(text)/4+1)
	for start, last := 0, -1; start < len(text); {
		c, size := utf8.DecodeRuneInString(text[start:])
		var t token
		switch {
		case c != '\n' && unicode.IsSpace(c):
			start += size
			continue
		case isDigit(c):
			t, size = readNumeral(text[start:])
		case isLetter(c):
			t, size = readWord(text[start:])
			t.capital = unicode.IsUpper(c)
		default:
			t.text, t.kind = text[start:start+size], mark
		}
		t.start, t.end, t.glued = start, start+size, start == last
		tokens = append(tokens, t)
		start, last = t.end, t.end
	}
	return tokens
}

func readNumeral(text string) (token, int) {
	t := token{text: prefix(text, isDigit), meaning: meaning{kind: numeral}}
	size := len(t.text)
	t.value, _ = strconv.Atoi(t.text[:min(size, 9)]) // nine digits always parse, and no rule accepts as many
	switch strings.ToLower(prefix(text[size:], isLetter)) {
	case "st", "nd", "rd", "th":
		t.ordinal = true
		size += 2
	}
	return t, size
}

func readWord(text string) (token, int) {
	word := prefix(text, isLetter)
	t := token{text: strings.ToLower(word)}
	t.meaning = vocabulary[t.text]
	for _, possessive := range [...]string{"'s", "’s"} {
		if strings.HasPrefix(text[len(word):], possessive) {
			return t, len(word) + len(possessive)
		}
	}
	return t, len(word)
}

func prefix(text string, holds func(rune) bool) string {
	for i, c := range text {
		if !holds(c) {
			return text[:i]
		}
	}
	return text
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// isLetter leaves out scripts written without spaces, in which a date may touch the words around it.
func isLetter(c rune) bool { return c < 0x0E00 && unicode.IsLetter(c) }
