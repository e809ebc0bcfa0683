// Package dates finds the dates that English text mentions and resolves them against the time at which it was said.
// It works to the day, and prefers finding nothing to guessing.
package dates

import (
	"slices"
	"time"
)

// Lean says how a date that recurs, such as "Friday" or "3 May", resolves. One that includes today resolves to today's.
type Lean int

// The leans choose the latest occurrence, the next one, or whichever of the two is closer.
const (
	Past Lean = iota
	Future
	Nearest
)

// Forever is the To of a span with no end, such as "after 2020".
var Forever = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)

// Span is one mention of a day or a run of days.
type Span struct {
	// Start and End are byte offsets in the text.
	Start, End int
	// From and To are a half-open range of whole days in now's zone. From is the zero time in
	// "before 2020", and To is Forever in "after 2020".
	From, To time.Time
	// Yearless marks a month, season or day named with no year, so a query may mean any year.
	Yearless bool
	// Vague marks edges that are an estimate, as in "recently", "early May" and "a few weeks ago".
	Vague bool
}

// Open reports whether the span lacks a first or a last day.
func (s Span) Open() bool { return s.From.IsZero() || s.To.Equal(Forever) }

// lookahead is the most tokens that an expression has before its first calendar word or number.
const lookahead = 5

// Find returns the dates in text, in order and without overlap. Its time and memory are linear in the text.
func Find(text string, now time.Time, lean Lean) []Span {
	tokens := tokenise(text)
	r := reader{tokens: tokens, now: now, today: date(now.Date()), lean: lean, order: orderShown(tokens)}
	var spans []Span
	for i := 0; i < len(tokens); i++ {
		if !r.mayStart(i) {
			continue
		}
		m := r.eitherOrder(i)
		if !m.found() || !r.endsCleanly(m.next) {
			continue
		}
		if m.exists() && !r.onlyLooksLikeDate(i, m) {
			spans = append(spans, Span{
				Start: tokens[i].start, End: tokens[m.next-1].end,
				From: inZone(m.from, now.Location()), To: inZone(m.to, now.Location()),
				Yearless: m.yearless, Vague: m.vague,
			})
		}
		r.last, i = m, m.next-1
	}
	return spans
}

// mayStart rules out most tokens cheaply, and any that continues an id, a path or an amount.
func (r *reader) mayStart(i int) bool {
	near := r.tokens[i:min(i+lookahead, len(r.tokens))]
	if !slices.ContainsFunc(near, func(t token) bool { return t.kind >= numeral }) {
		return false
	}
	t, before := r.at(i), r.at(i-1)
	if t.kind == numeral && (labels[before.text] || currencies[before.text]) {
		return false
	}
	if !t.glued {
		return true
	}
	if before.text == ":" { // a label's colon, not a port's or a clock's
		return r.at(i-2).kind == plain && (r.fields(i) == 3 || r.at(i+1).kind == monthName)
	}
	return before.kind == mark && !sigils[before.text] && (!joiners[before.text] || !before.glued)
}

// endsCleanly reports whether an expression that stops before token i stops at the end of a word.
func (r *reader) endsCleanly(i int) bool {
	t, after := r.at(i), r.at(i+1)
	switch {
	case !t.glued:
		return true
	case t.kind != mark:
		return t.text == "t" && r.is(i+2, ":") // the time of an RFC 3339 stamp
	case t.text == "%":
		return false
	}
	return !joiners[t.text] || !after.glued || after.kind == mark
}

// inZone returns the first instant of a day in zone.
func inZone(day time.Time, zone *time.Location) time.Time {
	if day.IsZero() || day.Equal(Forever) {
		return day
	}
	start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
	if start.Day() != day.Day() { // the clocks skipped midnight
		_, start = start.ZoneBounds()
	}
	return start
}
