// Package terms turns text in any script into the words and stems that keyword search compares.
package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// accents are the marks that writers often leave out: Latin, Greek and Cyrillic diacritics, and Hebrew and Arabic
// vowel points. Japanese voicing marks and Indic vowel signs change the word, so they stay.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036f, Stride: 1},
	{Lo: 0x05b0, Hi: 0x05bd, Stride: 1},
	{Lo: 0x05c1, Hi: 0x05c2, Stride: 1},
	{Lo: 0x064b, Hi: 0x0652, Stride: 1},
	{Lo: 0xfe00, Hi: 0xfe0f, Stride: 1},
}}

// plainLetters spells the letters that Unicode does not decompose.
var plainLetters = strings.NewReplacer(
	"ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "’", "'",
)

// Fold removes differences of case, accent and width, so that "Köln", "KOLN" and "ｋｏｌｎ" are equal.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	bare := strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(accents, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(s))
	return norm.NFC.String(plainLetters.Replace(cases.Fold().String(bare)))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
