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
	if n, k, vague := r.count(j); k > j && side.step != 0 {
		if r.is(k, "business", "working") && r.unit(k+1) == day {
			return r.rolling(day, r.workingDays(n, side.step), vague, k+2)
		}
		if d, next := r.duration(j); next > j {
			return r.rolling(d.unit, d.n*side.step, vague, next)
		}
	}
	if k := r.skip(j, "calendar"); r.unit(k) != 0 {
		return r.relativeUnit(i, side, r.unit(k), k+1)
	}
	if _, next := phrase(r, j, workWeek); next > j {
		p := week.around(week.add(r.today, side.step))
		p.to = weekend.around(p.from).from
		return match{period: p, next: next}
	}
	if side.step == 0 && r.couldBeVerb(j) { // "this may work"
		return match{}
	}
	m := r.simple(j)
	if m.impossible {
		return m
	}
	if !m.found() || r.at(j).kind == ordinalWord || r.is(j, "the") {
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

// oneFurther reads "the Friday before last", "the summer after next" and "Friday week".
func (r *reader) oneFurther(m match) match {
	if m.cycle == nil || m.impossible {
		return match{}
	}
	i := m.next
	switch {
	case r.is(i, "before") && r.is(i+1, "last") && r.endsClause(i+2):
		return match{period: m.cycle.nextTo(m.cycle.beside(r.today, Past), -1), next: i + 2}
	case r.is(i, "after") && r.is(i+1, "next") && r.endsClause(i+2):
		return match{period: m.cycle.nextTo(m.cycle.beside(r.today, Future), 1), next: i + 2}
	case r.is(i, "week") && m.cycle.every == week && r.lean != Past && r.endsClause(i+1):
		return match{period: m.cycle.nextTo(m.cycle.beside(r.today, Future), 1), next: i + 1}
	}
	return match{}
}

// workingDays returns how many days it takes to pass n days from Monday to Friday, forwards or backwards.
func (r *reader) workingDays(n, step int) (days int) {
	for n > 0 {
		days += step
		if t := day.add(r.today, days); t.Before(weekend.around(t).from) {
			n--
		}
	}
	return days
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
	case c.every == week && r.lean != Nearest, r.lean == Future:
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
	inTheLast := r.is(i, "last") && afterThe && r.is(i-2, "in", "over", "for", "during", "within")
	switch {
	case r.isPlural(next - 1):
		if side.step == 0 || !afterThe && !r.is(i, "recent") {
			return match{}
		}
		return r.rolling(u, several*side.step, true, next)
	case afterThe && r.is(next, "of"), u == day && side.step != 0 && !side.rolls: // "the next day" counts from a story's own time
		return match{}
	case u != weekend && (side.rolls && side.step < 0 || inTheLast):
		return r.rolling(u, -1, false, next)
	case u == weekend && side.rolls && side.step > 0, u == weekend && side.step == 0:
		lean := Future
		if side.step == 0 && r.lean == Past {
			lean = Past
		}
		return match{period: weekends.resolve(r.today, lean).fixed(), next: next}
	}
	return match{period: u.around(u.add(r.today, side.step)), next: next}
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
