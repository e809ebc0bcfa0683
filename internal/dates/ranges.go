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
	m := r.sure(i)
	if edge, next := phrase(r, m.next, trailingEdges); m.found() && next > m.next && r.endsClause(next) {
		m.next = next
		return r.open(m, edge)
	}
	return m
}

// endsClause reports whether token i cannot continue the phrase before it.
func (r *reader) endsClause(i int) bool {
	t := r.at(i)
	return t.text == "" || t.kind == mark && t.text != "-" || clauseWords[t.text]
}

// between reads "from May to July", "between 2007 and 2009" and "9-12 June". A range holds both of its ends.
func (r *reader) between(i int) match {
	start := r.skip(i, "from", "between")
	first := r.rangeEnd(start)
	if !first.found() {
		return match{}
	}
	j := first.next
	if !rangeWords[r.at(j).text] && !(r.is(i, "between") && r.is(j, "and")) {
		return match{}
	}
	last := longer(r.rangeEnd(j+1), r.anchor(j+1))
	if !last.found() || !r.plausibleRange(i, start, first, last) {
		return match{}
	}
	a, b := align(first.period, last.period)
	if edge, _ := phrase(r, r.skip(j+1, "the"), portions); edge == early && r.is(r.skip(j+1, "the"), "start", "beginning") {
		b.to = b.from
	}
	p := period{
		from: a.from, to: b.to, grain: max(a.grain, b.grain),
		yearless: first.yearless && last.cycle != nil || last.yearless && first.cycle != nil,
		vague:    a.vague || b.vague, impossible: a.impossible || b.impossible,
	}
	if !p.impossible && (!p.from.Before(p.to) || b.from.Before(a.from)) {
		return match{}
	}
	return match{period: p, next: last.next}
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
	if j == i {
		return match{}
	}
	m := r.anchor(j)
	if !m.found() || r.is(j, "now") || r.couldBeVerb(j) && m.needs != nil && !r.endsClause(m.next) {
		return match{}
	}
	if edge == since && m.cycle != nil {
		m.period = m.cycle.resolve(r.today, Past)
	}
	if part, _ := phrase(r, r.skip(j, "the"), portions); edge == before && part == late && r.is(r.skip(j, "the"), "end") {
		edge = until
	} else if edge == after && part == early {
		edge = onwards
	}
	return r.open(m, edge)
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
