package dates

import "time"

// portion is a stretch of a longer period.
type portion int

const (
	early portion = iota + 1
	middle
	late
	earlier // before today
	later   // after today
	soFar   // through today
)

// part reads a stretch of a period: "early May", "the end of the year", "later this week".
func (r *reader) part(i int) match {
	if short, next := phrase(r, i, shorthands); next > i {
		return match{period: r.cut(short.unit.around(r.today), short.part), next: next}
	}
	which, j := phrase(r, i, portions)
	if j == i {
		return match{}
	}
	whole := r.whole(r.skip(j, "-", "in"))
	if !whole.found() || whole.grain == day || r.is(j-1, "of") && whole.cycle != nil && whole.cycle.every == month {
		return match{}
	}
	return r.derive(whole, func(p period) period { return r.cut(p, which) })
}

// whole reads the period that a part is taken from, where "the year" means this one.
func (r *reader) whole(i int) match {
	m := r.date(i)
	j := r.skip(i, "the")
	if u := r.unit(j); !m.found() && u != 0 && !r.isPlural(j) && (u < decade || j > i) { // not "mid-century"
		return match{period: u.around(r.today), next: j + 1}
	}
	return m
}

// cut takes halves of a week or a month, and thirds of anything longer.
func (r *reader) cut(p period, which portion) period {
	if which == soFar {
		p.to = day.add(r.today, 1)
		return p
	}
	first, last := day.add(p.from, p.days()/3-1), day.add(p.from, 2*p.days()/3)
	if months := (p.days() + 15) / 30; months >= 3 {
		first, last = month.add(p.from, months/3), month.add(p.to, -months/3)
	} else if which != middle {
		first = day.add(p.from, p.days()/2)
		last = first
	}
	running := p.from.Before(r.today) && day.add(r.today, 1).Before(p.to)
	switch {
	case which == earlier && running:
		p.to = r.today
	case which == later && running:
		p.from = r.today
	case which == early || which == earlier:
		p.to = first
	case which == late || which == later:
		p.from = last
	case p.days() > 3:
		p.from, p.to = first, last
	}
	p.vague, p.cycle = true, nil
	return p
}

// nth reads units counted inside a period: "the last week of July", "the first two months of 2021", "the third quarter".
func (r *reader) nth(i int) match {
	position, j, ordinal := r.number(i)
	if r.is(i, "last", "final") {
		position, j = -1, i+1
	} else if !ordinal || position < 1 || position > 53 {
		return match{}
	}
	n, k, vague := r.count(j)
	n = max(n, 1)
	u, name := r.unit(k), r.at(k)
	if r.is(k, "half") {
		u = half
	}
	if u == 0 && name.kind != weekdayName {
		return match{}
	}
	if whole := r.whole(k + 2); r.is(k+1, "of", "in") && whole.found() && whole.grain > max(u, week) {
		return r.derive(whole, func(p period) period {
			if u == 0 {
				return nthWeekday(p, name.value, position)
			}
			p = nthUnits(p, u, position, n)
			p.vague = vague
			return p
		})
	}
	if u == quarter && k == j && 1 <= position && position <= 4 {
		m := r.months(time.Month(3*position-2), 3, quarter, k+1)
		m.needs = noCue // as often a part of a game
		return m
	}
	return match{}
}

// nthUnits returns n units of p from a position counted from 1, or its last n units for a position of -1.
func nthUnits(p period, u unit, position, n int) period {
	if u == weekend {
		saturday := nthWeekday(p, 6, position)
		saturday.to, saturday.grain = day.add(saturday.to, 1), weekend
		return saturday
	}
	start, end := p.from, p.to
	if u == week {
		start, end = firstWeek(start), firstWeek(end)
	}
	from := u.add(start, position-1)
	if position < 0 {
		from = u.add(end, -n)
	}
	return period{from: from, to: u.add(from, n), grain: u, impossible: !from.Before(end)}
}

func nthWeekday(p period, weekday, position int) period {
	days := cycle{week, weekdayIn(weekday)}
	if position < 0 {
		return days.beside(p.to, Past).fixed()
	}
	found := days.resolve(week.add(p.from, position-1), Future).fixed()
	found.impossible = !found.from.Before(p.to)
	return found
}
