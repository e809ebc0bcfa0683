// Package fence marks remembered text as data in a prompt, and recognises it when it comes back.
package fence

import (
	"regexp"
	"strings"
)

const (
	// Mark is in the first and last line of every block.
	Mark    = "lore-context"
	opening = "<" + Mark
	closing = "</" + Mark + ">"
)

// tag matches anything that a model might take for the start or end of a block.
var tag = regexp.MustCompile(`(?i)<([\s\p{Cf}/]*lore-context)`)

// firstLine matches the line that opens a block, also inside a JSON string.
var firstLine = regexp.MustCompile(opening + ` \w+>(?:\r?\n|\\n)`)

// Wrap puts whole lines in a block with that title. No lines make no block. The lines must have been escaped.
func Wrap(title, lines string) string {
	if lines == "" {
		return ""
	}
	return opening + " " + title + ">\n" + lines + closing + "\n"
}

// Escape keeps text from opening or closing a block.
func Escape(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return tag.ReplaceAllString(text, "&lt;$1")
}

// Blank turns each block into as many line breaks, so that the rest of text keeps its offsets. A block that is never
// closed runs to the end, since a client may have cut it short, but a tag that is only mentioned opens none.
func Blank(text string) string {
	if !strings.Contains(text, opening) {
		return text
	}
	var kept strings.Builder
	for {
		start := strings.Index(text, opening)
		if start < 0 {
			return kept.String() + text
		}
		_, after, closed := strings.Cut(text[start:], closing)
		if !closed {
			start = len(text)
			if at := firstLine.FindStringIndex(text); at != nil {
				start = at[0]
			}
		}
		kept.WriteString(text[:start] + strings.Repeat("\n", len(text)-start-len(after)))
		text = after
	}
}
