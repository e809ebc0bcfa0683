package terms

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// unspaced are the scripts in which spaces do not delimit words, or in which particles are joined to them.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

const (
	firstUnspaced  = 0x0e00
	prolongedSound = 'ー' // Unicode files it under no script, but it only occurs inside kana words.
)

type class int

const (
	separator class = iota
	spacedLetter
	unspacedLetter
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z', '0' <= r && r <= '9', 'A' <= r && r <= 'Z':
		return spacedLetter
	case r < utf8.RuneSelf, !unicode.In(r, unicode.L, unicode.N, unicode.M):
		return separator
	case r >= firstUnspaced && (r == prolongedSound || unicode.In(r, unspaced...)):
		return unspacedLetter
	}
	return spacedLetter
}

// Words returns the folded words of text in order, repeats included, without English stop words.
func Words(text string) []string {
	var words []string
	for _, word := range Split(Fold(text)) {
		if !IsStop(word) {
			words = append(words, word)
		}
	}
	return words
}

// Split yields every word of text, unfolded, with its byte offset. A word is a run of letters and digits. A run in a
// script without spaces yields each pair of adjacent characters instead, and each Han or Hangul character by itself.
func Split(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, current := 0, separator
		flush := func(end int) bool {
			if current == unspacedLetter {
				return pairs(text[start:end], start, yield)
			}
			return current == separator || yield(start, text[start:end])
		}
		for i, r := range text {
			if next := classOf(r); next != current {
				if !flush(i) {
					return
				}
				start, current = i, next
			}
		}
		flush(len(text))
	}
}

func pairs(run string, offset int, yield func(int, string) bool) bool {
	previous := -1
	for i, r := range run {
		end := i + utf8.RuneLen(r)
		if previous >= 0 && !yield(offset+previous, run[previous:end]) {
			return false
		}
		alone := end-i == len(run) || unicode.In(r, unicode.Han, unicode.Hangul)
		if alone && !yield(offset+i, run[i:end]) {
			return false
		}
		previous = i
	}
	return true
}
