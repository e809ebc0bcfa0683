package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// oneLine keeps stored text on its own line and in its own cell, so that it cannot pass for another row.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// excerpt is the start of a text, on one line.
func excerpt(text string) string {
	const longest = 300
	if runes := []rune(oneLine(text)); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return oneLine(text)
}

func day(at schemas.Time) string {
	if at.IsZero() {
		return "-"
	}
	return at.Format(time.DateOnly)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// userHint explains the commonest cause of an empty answer.
func userHint(c *call) string {
	if c.caller.User != "" {
		return ""
	}
	return " A user's memories need --user."
}
