package cli

import (
	"strconv"
	"strings"
	"unicode"
)

// Harmless spells out the characters by which stored text could drive a terminal or reorder what it shows. Line
// breaks and tabs stay.
func Harmless(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
