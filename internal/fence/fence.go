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

// Strip puts spaces in place of the closed blocks in text, so that the rest keeps its offsets.
func Strip(text string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, opening)
		_, after, closed := strings.Cut(rest, closing)
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before + strings.Repeat(" ", len(text)-len(before)-len(after)))
		text = after
	}
}
