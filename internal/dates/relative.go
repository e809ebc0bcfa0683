package dates

// relative reads what follows "last", "this" or "next": "last week", "next Friday", "the past three days".
func (r *reader) relative(i int) match {
	if n, j, vague := r.count(i); j > i && !r.is(i, "a", "an") { // "3 previous weeks"
		if side, next := phrase(r, j, sides); next > j && side.step != 0 && r.unit(next) != 0 && r.isPlural(next) {
			return r.rolling(r.unit(next), n*side.step, vague, next+1)
		}
		return match{}
	}
	side, j := phrase(r, i, sides)
	if j == i || r.is(i-1, possessives...) && r.is(i, "last", "next") { // "my last day"
		return match{}
	}
	if n, k, vague := r.count(j); k > j && r.unit(k) != 0 && side.step != 0 {
		return r.rolling(r.unit(k), n*side.step, vague, k+1)
	}
	if u := r.unit(j); u != 0 {
		return r.relativeUnit(i, side, u, j+1)
	}
	if side.step == 0 && r.couldBeVerb(j) { // "this may work"
		return match{}
	}
	m := r.simple(j)
	if !m.found() || m.impossible || r.at(j).kind == ordinalWord || r.is(j, "the") {
		return match{}
	}
	if m.cycle == nil || m.cycle.every == month {
		if r.at(j).kind != weekdayName {
			return match{}
		}
		return m
	}
	if r.at(j).homograph && r.at(j).kind == weekdayName && !r.at(j).capital { // "I last sat there"
		return match{}
	}
	p := r.occurrence(m.cycle, side, r.at(j).kind == weekdayName).fixed()
	return match{period: p, next: m.next}
}

func (r *reader) isPlural(i int) bool {
	text := r.at(i).text
	return text[len(text)-1] == 's'
}

// occurrence picks the last, this or next occurrence of a cycle.
func (r *reader) occurrence(c *cycle, side side, weekday bool) period {
	switch {
	case side.step < 0:
		return c.beside(r.today, Past)
	case side.step > 0 && c.every == week && !side.rolls: // "next Friday" is in next week
		return c.within(week.around(week.add(r.today, 1)))
	case side.step > 0 && (c.every == week || !weekday):
		return c.beside(r.today, Future)
	case c.every == week && r.lean != Nearest:
		return c.resolve(r.today, r.lean)
	}
	if p := c.resolve(r.today, Future); weekday && c.every == year || !p.from.After(r.today) {
		return c.resolve(r.today, Nearest)
	}
	return c.in(c.every.around(r.today).from)
}

// relativeUnit reads "last month" as a month of the calendar, and "the past month" as one that ends today.
func (r *reader) relativeUnit(i int, side side, u unit, next int) match {
	afterThe := r.is(i-1, "the")
	switch {
	case r.isPlural(next - 1):
		if side.step == 0 || !afterThe && !r.is(i, "recent") {
			return match{}
		}
		return r.rolling(u, several*side.step, true, next)
	case afterThe && r.is(next, "of"), u == day && side.step != 0 && !side.rolls: // "the next day" counts from a story's own time
		return match{}
	case u != weekend && (side.rolls && side.step < 0 || r.is(i, "last") && afterThe && r.is(i-2, "in", "over", "for", "during", "within")):
		return r.rolling(u, -1, false, next)
	case u == weekend && side.rolls && side.step > 0, u == weekend && side.step == 0:
		lean := Future
		if side.step == 0 && r.lean == Past {
			lean = Past
		}
		return match{period: (&cycle{week, weekend.around}).resolve(r.today, lean).fixed(), next: next}
	}
	return match{period: u.around(u.add(r.today, side.step)), next: next}
}

// fixed returns p as a date that no longer recurs.
func (p period) fixed() period {
	p.cycle, p.yearless = nil, false
	return p
}

// rolling returns the n units that start tomorrow or, for a negative n, that run through today.
// Quarters and weekends are counted whole.
func (r *reader) rolling(u unit, n int, vague bool, next int) match {
	tomorrow := day.add(r.today, 1)
	p := period{from: tomorrow, to: u.add(tomorrow, n), grain: u, vague: vague}
	if n < 0 {
		p.from, p.to = u.add(r.today, n), tomorrow
	}
	if u == quarter || u == weekend {
		p.from, p.to = u.around(u.add(r.today, min(n, 1))).from, u.around(u.add(r.today, max(n, -1))).to
	}
	return match{period: p, next: next}
}

// offset reads a distance from today or from another date: "in two weeks", "3 days ago", "a week after Easter".
func (r *reader) offset(i int) match {
	start := r.skip(i, "in")
	n, j, vague := r.count(start)
	u := r.unit(j)
	if u == 0 || j == start && !r.isPlural(j) {
		return match{}
	}
	if j == start { // "years ago"
		n, vague = several, true
	}
	if u >= decade && n > 15 {
		return match{}
	}
	sign, next := phrase(r, j+1, directions)
	switch {
	case r.is(j+1, "ago") || r.is(j+1, "back") && vague:
		return match{period: r.away(u, -n, vague), next: j + 2}
	case next > j+1 && j > start:
		if base := r.anchor(next); base.found() && (sign != 0 || !base.vague) {
			return r.derive(base, func(p period) period { return shift(p, u, n, sign, vague) })
		}
	}
	if start > i && j > start && r.lean != Past && !r.is(j+1, "of") { // in a past tense, "in two weeks" is how long it took
		if vague || u == weekend {
			return match{period: r.away(u, n, vague), next: j + 1}
		}
		return match{period: day.starting(u.add(r.today, n)), next: j + 1}
	}
	return match{}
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
	if m.needs != nil && (len(m.needs) == 0 || r.couldBeVerb(i) && m.grain == month && r.at(m.next).text == "be") {
		return match{}
	}
	return m
}

// unitAt reads a unit placed by another date: "the week before 9 June", "the week of the 18th", "the weekend".
func (r *reader) unitAt(i int) match {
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
	if u == weekend && r.is(i-1, "the") {
		m := r.recurring(week, i+1, weekend.around)
		m.needs = weekendCues
		return m
	}
	return match{}
}

// adjacent returns the unit just before or after p or, for a sign of 0, the unit that holds p.
func adjacent(p period, u unit, sign int) period {
	weekends := cycle{week, weekend.around}
	switch {
	case u == weekend && sign == 0:
		return longWeekend(p)
	case u == weekend && sign < 0:
		return weekends.beside(p.from, Past).fixed()
	case u == weekend:
		return weekends.beside(day.add(p.to, -1), Future).fixed()
	case sign == 0:
		return u.around(p.from)
	case sign < 0:
		return u.starting(u.add(p.from, -1))
	}
	return u.starting(p.to)
}
