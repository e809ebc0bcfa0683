package tokens

import "unicode"

// class is a kind of character. A run of one class makes a predictable number of tokens.
type class int

const (
	lower class = iota
	upper
	digit
	space
	mark
	alphabetic // a letter outside ASCII, in a script that puts spaces between words
	ideograph  // also kana, hangul and emoji
)

// perToken is how many characters of a class one token holds.
var perToken = [...]int{lower: 9, upper: 2, digit: 3, space: 32, mark: 3, alphabetic: 4, ideograph: 1}

// Estimate returns about the number of tokens in text, in one pass and without loading the vocabulary.
func Estimate(text string) int {
	total, run, current := 0, 0, space
	for _, r := range text {
		next := classOf(r)
		if next != current {
			if run != 1 || !joins(current, next) {
				total += tokensIn(run, current)
			}
			run, current = 0, next
		}
		run++
	}
	return total + tokensIn(run, current)
}

func tokensIn(run int, of class) int {
	return (run + perToken[of] - 1) / perToken[of]
}

// joins reports whether a lone character shares a token with the run that follows it.
func joins(lone, next class) bool {
	return lone == space && next != digit || (lone == upper || lone == mark) && next == lower
}

func classOf(r rune) class {
	const firstIdeograph = 0x2E80
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case 'A' <= r && r <= 'Z':
		return upper
	case '0' <= r && r <= '9':
		return digit
	case unicode.IsSpace(r):
		return space
	case r >= firstIdeograph:
		return ideograph
	case r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsMark(r)):
		return alphabetic
	default:
		return mark
	}
}
