package digest

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestSentence bounds a piece, in bytes, so that text with no punctuation can still be cut to a budget.
const longestSentence = 320

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// from returns the span as seen from a text in which its own begins at offset.
func (s Span) from(offset int) Span { return Span{offset + s.Start, offset + s.End} }

// Sentences yields the sentences and lines of text in order, without the space around them.
func Sentences(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for rest := text; ; {
			if rest = strings.TrimLeftFunc(rest, unicode.IsSpace); rest == "" {
				return
			}
			start, length := len(text)-len(rest), sentenceLength(rest)
			if !yield(Span{start, start + len(strings.TrimRightFunc(rest[:length], unicode.IsSpace))}) {
				return
			}
			rest = rest[length:]
		}
	}
}

func sentenceLength(text string) int {
	wordStart := 0
	for i, r := range text {
		switch r {
		case '\n':
			return i
		case '。', '！', '？':
			return i + utf8.RuneLen(r)
		case ' ':
			if endsSentence(text[wordStart:i], wordStart == 0) {
				return i
			}
			wordStart = i + 1
		}
		if i >= longestSentence {
			if wordStart > 0 {
				return wordStart
			}
			return i
		}
	}
	return len(text)
}

// endsSentence tells a last word from a list number, an initial, and abbreviations such as "Dr." and "e.g.".
func endsSentence(word string, first bool) bool {
	stem, stopped := strings.CutSuffix(word, ".")
	if !stopped {
		return strings.HasSuffix(word, "!") || strings.HasSuffix(word, "?")
	}
	if stem == "" {
		return true
	}
	short := len(stem) <= 2 && (first || unicode.IsUpper(rune(stem[0])))
	return !short && stem != "Mrs" && (len(stem) != 3 || stem[1] != '.')
}
