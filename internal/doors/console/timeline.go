package console

import (
	"slices"
	"time"

	"github.com/lore/lore/schemas"
)

const (
	mostBars = 24
	// In percent of the axis: the least width of a bar, and the room after the last date, in which open bars run on.
	thinnestBar = 1.0
	runOn       = 12.0
)

// timeline is the values of one thing, as bars on one axis.
type timeline struct {
	Bars []bar
	// Omitted counts the values that are too far from the chosen one to be drawn.
	Omitted  int
	From, To time.Time
	// Now is the place of the present on the axis, in percent.
	Now float64
}

type bar struct {
	schemas.Fact
	Chosen bool
	// Start and Width are in percent of the axis.
	Start, Width float64
}

// drawTimeline takes a history that is in order of time and includes the chosen fact.
func drawTimeline(history []schemas.Fact, chosen string) timeline {
	at := slices.IndexFunc(history, func(f schemas.Fact) bool { return f.ID == chosen })
	first := max(0, min(at-mostBars/2, len(history)-mostBars))
	drawn, now := history[first:min(len(history), first+mostBars)], time.Now()
	line := timeline{Omitted: len(history) - len(drawn), From: now, To: now}
	for _, f := range drawn {
		dates := []time.Time{line.From, line.To, f.ValidFrom.Time, f.ValidTo.Or(now)}
		line.From, line.To = slices.MinFunc(dates, time.Time.Compare), slices.MaxFunc(dates, time.Time.Compare)
	}
	place := func(t time.Time) float64 { // A Duration would overflow past 292 years.
		return (100 - runOn) * float64(t.UnixMilli()-line.From.UnixMilli()) / float64(max(1, line.To.UnixMilli()-line.From.UnixMilli()))
	}
	line.Now = place(now)
	for _, f := range drawn {
		start, end := place(f.ValidFrom.Time), 100.0
		if !f.ValidTo.IsZero() {
			end = place(f.ValidTo.Time)
		}
		line.Bars = append(line.Bars, bar{Fact: f, Chosen: f.ID == chosen, Start: start, Width: max(thinnestBar, end-start)})
	}
	return line
}
