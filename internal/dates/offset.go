package dates

import "time"

// offset reads a distance from today or from another date: "in two weeks", "3 days ago", "a week after Easter".
func (r *reader) offset(i int) match {
	if n, j, _ := r.count(i); j > i && r.at(j).kind == clockUnit && r.is(j+1, "ago") {
		then := r.now.Add(-time.Duration(n*r.at(j).value) * time.Minute)
		return match{period: day.starting(date(then.Date())), next: j + 2}
	}
	start := r.skip(i, "in")
	d, next := r.duration(start)
	if before := r.at(i - 1); r.unit(i) != 0 && r.isPlural(i) && r.is(i+1, "ago") && before.kind != numeral && !magnitudes[before.text] {
		d, next = duration{several, r.unit(i), true}, i+1 // "years ago", but not the end of "a million years ago"
	}
	if d.unit == 0 {
		return r.roughlyAgo(i)
	}
	if r.endsLongerNumber(start) {
		return match{period: period{impossible: true}, next: next}
	}
	if r.is(next, "ago") || r.is(next, "back") && d.vague {
		return longer(match{period: r.away(d.unit, -d.n, d.vague), next: next + 1}, r.agoFrom(d, next+1))
	}
	if m := r.weeksOn(d, next); m.found() && start == i && !r.is(i-1, rateWords...) {
		return m
	}
	if m := r.countedFrom(i, d, next); m.found() {
		return m
	}
	switch {
	case start == i || r.lean == Past || r.is(next, "of", "since"): // in a past tense, "in two weeks" is how long it took
		return match{}
	case d.vague || d.unit == weekend:
		return match{period: r.away(d.unit, d.n, d.vague), next: next}
	}
	return match{period: day.starting(d.unit.add(r.today, d.n)), next: next}
}

// endsLongerNumber reports whether the count at i is only the end of one: "1,200", "a hundred and twenty", "half a".
func (r *reader) endsLongerNumber(i int) bool {
	afterComma := r.at(i).glued && r.is(i-1, ",") && r.at(i-2).kind == numeral
	return afterComma || r.is(i-1, "hundred", "thousand", "half") || r.is(i-1, "and") && r.is(i-2, "hundred", "thousand")
}

// roughlyAgo reads "two or three years ago" as the days from the one to the other.
func (r *reader) roughlyAgo(i int) match {
	least, j, _ := r.count(i)
	if j == i || !r.is(j, "or", "to", "-") {
		return match{}
	}
	d, next := r.duration(j + 1)
	if d.n <= least || d.n > 2*least+1 || !r.is(next, "ago") {
		return match{}
	}
	furthest, nearest := r.away(d.unit, -d.n, false), r.away(d.unit, -least, false)
	return match{period: period{from: furthest.from, to: nearest.to, grain: d.unit, vague: true}, next: next + 1}
}

// agoFrom reads the time at i that "ago" counts from: "a year ago today", "two years ago this month", "a year ago last March".
func (r *reader) agoFrom(d duration, i int) match {
	if !r.is(i, "today", "yesterday", "tomorrow", "this", "last") || d.vague {
		return match{}
	}
	base := r.date(i)
	if !base.exists() || base.grain >= d.unit {
		return match{}
	}
	base.period = period{from: d.unit.add(base.from, -d.n), to: d.unit.add(base.to, -d.n), grain: base.grain}
	return base
}

// weeksOn reads the day at i that some weeks are counted from: "a week on Friday", "two weeks tomorrow".
func (r *reader) weeksOn(d duration, i int) match {
	onWeekday := r.is(i, "on") && r.at(i+1).kind == weekdayName
	if d.unit != week && d.unit != fortnight || r.lean == Past || !onWeekday && !r.is(i, "today", "tomorrow") {
		return match{}
	}
	base := r.date(r.skip(i, "on"))
	if !base.exists() || base.cycle != nil && base.cycle.every != week {
		return match{}
	}
	if base.cycle != nil {
		base.period = base.cycle.beside(r.today, Future)
	}
	return match{period: day.starting(d.unit.add(base.from, d.n)), next: base.next}
}

// countedFrom reads the direction and date at j that follow the duration d, which starts at i.
func (r *reader) countedFrom(i int, d duration, j int) match {
	k := r.skip(j, ",")
	sign, next := phrase(r, k, directions)
	if r.is(i-1, "for") && r.is(k, "from") { // "for a week from Monday" is how long
		sign = 0
	}
	if next == k || sign != 0 && k > j {
		return match{}
	}
	base := r.anchor(next)
	if !base.found() {
		return match{}
	}
	if r.is(k, "from") && r.lean == Nearest && base.cycle != nil {
		base.period = base.cycle.resolve(r.today, Future).fixed()
	}
	return r.derive(base, func(p period) period { return shift(p, d.unit, d.n, sign, d.vague) })
}

// away returns the time n units from today, as exactly as the unit suggests: "two years ago" is a year, not a day.
func (r *reader) away(u unit, n int, vague bool) period {
	if vague {
		near, far := n/2, 2*n-n/max(n, -n)
		return period{from: u.add(r.today, min(near, far)), to: day.add(u.add(r.today, max(near, far)), 1), grain: u, vague: true}
	}
	t := u.add(r.today, n)
	switch u {
	case week, fortnight:
		return day.starting(t)
	case decade, century:
		return year.around(t)
	}
	return u.around(t)
}

// shift returns the day n units before or after p or, for a sign of 0, the n units that start with p.
func shift(p period, u unit, n, sign int, vague bool) period {
	var moved period
	switch {
	case sign == 0:
		moved = period{from: p.from, to: u.add(p.from, n), grain: u}
	case u == weekend:
		moved = adjacent(p, u, sign)
		moved.from, moved.to = week.add(moved.from, sign*(n-1)), week.add(moved.to, sign*(n-1))
	case sign < 0:
		moved = day.starting(u.add(p.from, -n))
	default:
		moved = day.starting(u.add(day.add(p.to, -1), n))
	}
	moved.vague = vague
	return moved
}

// anchor reads the date that another is counted from, where "now" and a bare year need no cue.
func (r *reader) anchor(i int) match {
	if _, next := phrase(r, i, present); next > i {
		return match{period: day.starting(r.today), next: next}
	}
	m := r.date(i)
	if !m.isAnchor() || m.needs != nil && r.couldBeVerb(i) && m.grain == month && !r.endsClause(m.next) {
		return match{}
	}
	return m
}

// unitAt reads a unit placed by another date: "the week before 9 June", "the week of the 18th", "the weekend".
func (r *reader) unitAt(i int) match {
	if r.is(i, "w") && r.is(i+1, "/") && r.is(i+2, "c") { // "week commencing"
		if base := r.anchor(i + 3); base.grain == day {
			return r.derive(base, func(p period) period { return week.around(p.from) })
		}
	}
	u := r.unit(i)
	if u == 0 || r.isPlural(i) {
		return match{}
	}
	if r.is(i+1, "before", "after") && r.is(i+2, "last", "next") && !r.date(i+2).found() { // "the week before last"
		s, _ := phrase(r, i+2, sides)
		return match{period: u.around(u.add(r.today, 2*s.step)), next: i + 3}
	}
	sign, next := phrase(r, i+1, directions)
	if r.is(i+1, "of") {
		next = i + 2
	}
	if next > i+1 && !r.is(i+1, "from") && (u == day || u == weekend || r.is(i-1, "the")) {
		if base := r.anchor(next); base.found() && (sign != 0 || base.grain <= u) {
			return r.derive(base, func(p period) period { return adjacent(p, u, sign) })
		}
	}
	if u == weekend && r.is(i-1, "the") && !r.is(i-2, "on") && r.endsClause(i+1) { // "on the weekend" is a habit
		return r.recurring(week, i+1, weekend.around)
	}
	if u <= year && r.is(i-1, "the") && r.is(i-2, "for") && r.endsClause(i+1) { // "away for the month"
		return match{period: u.around(r.today), next: i + 1}
	}
	return match{}
}

// adjacent returns the unit just before or after p or, for a sign of 0, the unit that holds p.
func adjacent(p period, u unit, sign int) period {
	switch {
	case u == weekend && sign == 0:
		return longWeekend(p)
	case u == weekend:
		return weekends.nextTo(p, sign)
	case sign == 0:
		return u.around(p.from)
	case sign < 0:
		return u.starting(u.add(p.from, -1))
	}
	return u.starting(p.to)
}
