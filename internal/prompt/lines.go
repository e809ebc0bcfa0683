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
	line := "- "
	if e.Lead != "" {
		line = e.Lead + ": "
	}
	if strings.Contains(e.Text, "\n") {
		e.Text = forgedTurns.Replace(e.Text)
	}
	line += e.Text
	if e.Remark != "" {
		line += " [" + e.Remark + "]"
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
	var last day
	for _, e := range entries {
		if today := dayOf(e.At); today != last {
			last = today
			lines.WriteString(heading(e.At, d.Now))
		}
		lines.WriteString(e.line())
	}
	return fence.Wrap(string(section), lines.String())
}

// day is a calendar day, in the zone in which something was said.
type day struct{ year, yearDay int }

func dayOf(t time.Time) day { return day{t.Year(), t.YearDay()} }

// heading gives a date and its age, which models are poor at working out.
func heading(at, now time.Time) string {
	midnight := func(t time.Time) int64 { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() }
	const secondsPerDay = 24 * 60 * 60
	days := (midnight(now.In(at.Location())) - midnight(at)) / secondsPerDay
	var age string
	switch {
	case days < 0:
		age = "in the future"
	case days == 0:
		age = "today"
	case days == 1:
		age = "yesterday"
	case days < 61:
		age = fmt.Sprintf("%d days ago", days)
	case days < 731:
		age = fmt.Sprintf("%d months ago", days*12/365)
	default:
		age = fmt.Sprintf("%d years ago", days/365)
	}
	return at.Format(time.DateOnly) + ", " + age + "\n"
}

// overhead is the tokens of a section's fence.
func overhead(section Section) int {
	const line = "x\n"
	return tokens.Count(fence.Wrap(string(section), line)) - tokens.Count(line)
}

func escapedCount(text string) int {
	return tokens.Count(fence.Escape(text))
}
