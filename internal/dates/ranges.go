package dates

import "time"

// expression reads a range, a date with an open end, or a date.
func (r *reader) expression(i int) match {
	if m := r.between(i); m.found() && r.endsCleanly(m.next) {
		return m
	}
	if m := r.bounded(i); m.found() {
		return m
	}
	if m := r.further(i); m.found() {
		return m
	}
	m := r.date(i)
	if edge, next := phrase(r, m.next, trailingEdges); m.found() && next > m.next && r.endsClause(next) && m.isAnchor() {
		m.next = next
		return r.open(m, edge)
	}
	listed := m.grain == r.last.grain && r.skip(r.skip(r.last.next, ","), "and", "or") == i && m.isAnchor() && !r.couldBeVerb(i)
	if m.needs != nil && !m.needs[r.at(i-1).text] && !listed {
		return match{}
	}
	return r.sharingContext(m)
}

// sharingContext gives the first of "March and April 2020" or "the 3rd or 4th of June" the year or month of the second.
func (r *reader) sharingContext(m match) match {
	if m.cycle == nil || m.cycle.every == week || !r.is(m.next, "and", "or") {
		return m
	}
	second := r.date(m.next + 1)
	saysMore := second.cycle == nil && r.namesMonth(m.next, second.next) || second.cycle != nil && second.cycle.every > m.cycle.every
	if second.exists() && second.grain == m.grain && saysMore {
		m.period = m.cycle.resolve(second.from, Past)
		m.yearless = second.yearless
	}
	return m
}

// endsClause reports whether token i cannot continue the phrase before it.
func (r *reader) endsClause(i int) bool {
	t := r.at(i)
	return t.text == "" || t.kind == mark && t.text != "-" || clauseWords[t.text]
}

func (r *reader) endsSentence(i int) bool {
	return r.is(i, "", ".", ",", "?", "!", "\n") && !r.measures(i)
}

// between reads "from May to July", "between 2007 and 2009" and "9-12 June". A range holds both of its ends.
func (r *reader) between(i int) match {
	start := r.skip(i, "from", "between")
	first := r.rangeEnd(start)
	if start > i && r.is(start, "now") {
		first = r.anchor(start)
	}
	if !first.found() {
		return match{}
	}
	j := first.next
	if joined := rangeWords[r.at(j).text] || r.is(i, "between") && r.is(j, "and"); !joined {
		return match{}
	}
	last := longer(r.rangeEnd(j+1), r.anchor(j+1))
	if !last.found() || !r.plausibleRange(i, start, first, last) {
		return match{}
	}
	if y, next := r.yearAfter(last.next); y > 0 && first.cycle != nil && first.yearless && last.cycle != nil { // "May 5-10, 2023"
		first.period, last.next = first.cycle.inYear(y), next
	}
	if r.is(i, "from") && r.follows(i, reschedulings) && last.grain < year { // Only the new date holds.
		if last.cycle != nil {
			last.period = last.cycle.resolve(first.from, Nearest)
		}
		return match{period: last.period, next: last.next}
	}
	a, b := align(first.period, last.period)
	if point, ok := r.point(start, a); ok {
		a.from = point
	}
	if point, ok := r.point(j+1, b); ok {
		b.to = point
	}
	p := period{
		from: a.from, to: b.to, grain: max(a.grain, b.grain),
		yearless: first.yearless && last.cycle != nil || last.yearless && first.cycle != nil,
		vague:    a.vague || b.vague, impossible: a.impossible || b.impossible,
	}
	if !p.impossible && (!p.from.Before(p.to) || b.to.Before(a.to)) {
		return match{}
	}
	return match{period: p, next: last.next}
}

// point returns the instant meant by "the start of", "the middle of" or "the end of" at the edge of a range.
func (r *reader) point(i int, p period) (time.Time, bool) {
	switch r.at(r.skip(i, "the")).text {
	case "start", "beginning":
		return p.from, true
	case "middle":
		return day.add(p.from, (p.days()+1)/2), true
	case "end":
		return p.to, true
	}
	return time.Time{}, false
}

// rangeEnd reads a date, or a bare day number that the other end must give a month.
func (r *reader) rangeEnd(i int) match {
	if m := r.date(i); m.found() {
		return m
	}
	if d, next, _ := r.dayNumber(i); d > 0 && r.at(i).kind == numeral {
		m := r.monthly(d, next)
		m.needs = noCue
		return m
	}
	return match{}
}

// plausibleRange tells "May to July" and "9 to 12 June" from "9 to 12" and "from 9 to tomorrow".
func (r *reader) plausibleRange(i, start int, first, last match) bool {
	isDayNumber := func(m match) bool { return m.needs != nil && m.cycle != nil && m.cycle.every == month }
	switch {
	case isDayNumber(first):
		return last.grain == day && last.needs == nil && r.namesMonth(first.next, last.next)
	case isDayNumber(last):
		return first.grain == day && r.namesMonth(start, first.next)
	case first.needs != nil && last.needs != nil:
		return first.grain == last.grain && (first.grain != day || start > i)
	}
	return true
}

func (r *reader) namesMonth(from, to int) bool {
	for i := from; i < to; i++ {
		if r.at(i).kind == monthName || r.unit(i) == month {
			return true
		}
	}
	return false
}

// align places the end of a range that says less beside the end that says more.
func align(a, b period) (first, last period) {
	switch {
	case a.impossible || b.impossible:
	case a.cycle != nil && (b.cycle == nil || b.cycle.every > a.cycle.every):
		a = a.cycle.resolve(b.from, Past)
	case b.cycle != nil:
		b = b.cycle.resolve(a.from, Future)
	}
	return a, b
}

// edge says which side of a date an open range lies on, and whether it holds the date.
type edge int

const (
	since edge = iota + 1
	onwards
	after
	before
	until
)

// bounded reads "since 2019", "before May" and "until Friday".
func (r *reader) bounded(i int) match {
	edge, j := phrase(r, i, leadingEdges)
	if r.is(i, "by") && r.is(r.skip(i+1, "the"), "end") {
		edge, j = until, i+1
	}
	if j == i {
		return match{}
	}
	m := r.anchor(j)
	if !m.found() || r.is(j, "now") {
		return match{}
	}
	if edge == since && m.cycle != nil {
		m.period = m.cycle.resolve(r.today, Past)
	}
	if point, ok := r.point(j, m.period); ok && (edge == before || edge == after) {
		m.from, m.to = point, point
	}
	return r.open(m, edge)
}

// further reads "more than two weeks ago", which leaves the far side open, and "less than two weeks ago", which ends today.
func (r *reader) further(i int) match {
	if !r.is(i, "more", "less") || !r.is(i+1, "than") {
		return match{}
	}
	m := r.offset(i + 2)
	past := m.from.Before(r.today)
	switch {
	case !m.found() || m.impossible:
	case r.is(i, "more") && past:
		return r.open(m, until)
	case r.is(i, "more"):
		return r.open(m, onwards)
	case past:
		return r.open(m, since)
	case r.is(m.next-1, "now", "today"):
		m.from = r.today
	default:
		m.impossible = true
	}
	return m
}

// open stretches m to one side. "Since" runs through today.
func (r *reader) open(m match, edge edge) match {
	switch edge {
	case since, onwards:
		m.to = Forever
		if edge == since && !m.from.After(r.today) {
			m.to = day.add(r.today, 1)
		}
	case after:
		m.from, m.to = m.to, Forever
	case before:
		m.from, m.to = time.Time{}, m.from
	case until:
		m.from = time.Time{}
	}
	return m
}
