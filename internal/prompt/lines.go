package prompt

import (
	"fmt"
	"strings"
	"time"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/tokens"
)

// forgedTurns indents the lines of a text that would pass for another speaker's.
var forgedTurns = strings.NewReplacer("\nuser:", "\n user:", "\nassistant:", "\n assistant:", "\nsystem:", "\n system:",
	"\ntool:", "\n tool:", "\nfact:", "\n fact:")

func (e Entry) line() string {
	line := "- " + e.Text
	if e.Lead != "" {
		line = e.Lead + ": " + e.Text
	}
	if e.Outdated {
		line += " [outdated]"
	}
	if e.Remark != "" {
		line += " [" + e.Remark + "]"
	}
	if strings.Contains(line, "\n") {
		line = forgedTurns.Replace(line)
	}
	return fence.Escape(line) + "\n"
}

// show records that an entry is in the prompt.
func (d *draft) show(section Section, e Entry, spans []digest.Span) {
	d.said[e.Text] = true
	if e.Ref != (item.Ref{}) {
		d.placed[e.Ref] = true
		d.Shown = append(d.Shown, Shown{section, e.Ref, spans})
	}
}

// dated returns a block of entries, with a heading wherever the day changes.
func (d *draft) dated(section Section, entries []Entry) string {
	var lines strings.Builder
	var lastDay, lastAge string
	for _, e := range entries {
		if day := dayOf(e.At); day != lastDay {
			age := ageOf(e.At, d.Now)
			lines.WriteString(heading(day, age, age == lastAge))
			lastDay, lastAge = day, age
		}
		lines.WriteString(e.line())
	}
	return fence.Wrap(string(section), lines.String())
}

// heading gives a day and its age, which models are poor at working out. An age that has just been given is left out.
func heading(day, age string, given bool) string {
	if given {
		return day + "\n"
	}
	return day + ", " + age + "\n"
}

// dayOf is the calendar day, in the zone in which something was said.
func dayOf(at time.Time) string { return at.Format(time.DateOnly) }

func ageOf(at, now time.Time) string {
	midnight := func(t time.Time) int64 { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() }
	const secondsPerDay = 24 * 60 * 60
	switch days := (midnight(now.In(at.Location())) - midnight(at)) / secondsPerDay; {
	case days < 0:
		return "in the future"
	case days == 0:
		return "today"
	case days == 1:
		return "yesterday"
	case days < 61:
		return fmt.Sprintf("%d days ago", days)
	case days < 731:
		return fmt.Sprintf("%d months ago", days*12/365)
	default:
		return fmt.Sprintf("%d years ago", days/365)
	}
}

// overhead is the tokens of a section's fence.
func overhead(section Section) int {
	const line = "x\n"
	return tokens.Count(fence.Wrap(string(section), line)) - tokens.Count(line)
}

func escapedCount(text string) int {
	return tokens.Count(fence.Escape(text))
}
