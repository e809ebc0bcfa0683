package fence

import "strings"

// Blank turns each block into as many line breaks, so that the rest of text keeps its offsets.
// A block that is never closed runs to the end, since a client may have cut it short.
func Blank(text string) string {
	if !strings.Contains(text, opening) {
		return text
	}
	var kept strings.Builder
	for text != "" {
		before, _, _ := strings.Cut(text, opening)
		_, after, _ := strings.Cut(text[len(before):], closing)
		kept.WriteString(before)
		kept.WriteString(strings.Repeat("\n", len(text)-len(before)-len(after)))
		text = after
	}
	return kept.String()
}
