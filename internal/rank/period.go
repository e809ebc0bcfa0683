package rank

import (
	"time"

	"github.com/lore/lore/internal/dates"
)

const (
	// yearsBack is how many years a date without a year may reach into the past. It may also mean next year.
	yearsBack = 8
	// mostPeriods bounds the work of comparing each document's day with a query's.
	mostPeriods = 64
	// People speak of a day for a week or so afterwards, and for a couple of days before.
	daysBefore, daysAfter = 2, 7
)

// period is an inclusive range of days.
type period struct{ first, last int32 }

// dayOf numbers the date that a time has in its own zone.
func dayOf(t time.Time) int32 {
	year, month, day := t.Date()
	return int32(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / (24 * 60 * 60))
}

// periodsOf returns the days that some dates may mean.
func periodsOf(spans []dates.Span) (periods []period) {
	for _, span := range spans {
		earliest, latest := 0, 0
		if span.Yearless {
			earliest, latest = -yearsBack, 1
		}
		for years := latest; years >= earliest; years-- {
			periods = append(periods, period{dayOf(span.From.AddDate(years, 0, 0)), dayOf(span.To.AddDate(years, 0, 0)) - 1})
		}
	}
	return periods[:min(len(periods), mostPeriods)]
}

// nearness is 1 for a day that the query names, and fades to 0 on either side.
func (q *query) nearness(day int32) float32 {
	const tooFar = 6
	gap := float32(tooFar)
	for _, p := range q.periods {
		gap = min(gap, float32(max(p.first-day, 0))/daysBefore+float32(max(day-p.last, 0))/daysAfter)
	}
	if gap == tooFar {
		return 0
	}
	return exp(-gap)
}
