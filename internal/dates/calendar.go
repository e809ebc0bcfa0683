package dates

import "time"

func (r *reader) yearly(m time.Month, d, next int) match {
	return r.recurring(year, next, func(start time.Time) period { return dayOf(start.Year(), m, d) })
}

// months returns the run of n months that starts with first each year.
func (r *reader) months(first time.Month, n int, grain unit, next int) match {
	return r.recurring(year, next, func(start time.Time) period {
		from := date(start.Year(), first, 1)
		return period{from: from, to: month.add(from, n), grain: grain}
	})
}

// afterName steps over the month or weekday at i, with the dot of an abbreviation if a number follows.
func (r *reader) afterName(i int) int {
	if len(r.at(i).text) <= 4 && !r.is(i, "may", "june", "july") && r.is(i+1, ".") && r.at(i+2).kind == numeral {
		return i + 2
	}
	return i + 1
}

// couldBeVerb reports whether token i reads as "may" or "march" in lower case.
func (r *reader) couldBeVerb(i int) bool { return !r.at(i).capital && verbs[r.at(i).text] }

// monthFirst reads "May", "May 3" and "May the third".
func (r *reader) monthFirst(i int) match {
	name := r.at(i)
	j := r.skip(r.afterName(i), "the", "-", "/")
	if r.is(j, ",") && r.at(j+1).ordinal && r.endsClause(j+2) {
		j++
	}
	_, afterYear := r.yearNumber(j) // "May two thousand" names no day
	if d, next, ordinal := r.dayNumber(j); d > 0 && afterYear == j && (ordinal || !r.is(j-1, "the")) {
		m := r.yearly(time.Month(name.value), d, next)
		inWords := r.at(j).kind != numeral
		if r.couldBeVerb(i) && (inWords || !ordinal) || name.homograph && inWords && !ordinal && d < 10 {
			m.needs = dayCues
		}
		return m
	}
	m := r.months(time.Month(name.value), 1, month, r.afterName(i))
	if name.homograph {
		m.needs = periodCues
	}
	return m
}

// dayFirst reads "3 May", "third of May" and "the 18th".
func (r *reader) dayFirst(i int) match {
	d, next, ordinal := r.dayNumber(i)
	if d == 0 {
		return match{}
	}
	if ordinal {
		next = r.skip(next, "day")
	}
	j := r.skip(next, "of", "-", "/")
	if name := r.at(j); name.kind == monthName {
		m := r.yearly(time.Month(name.value), d, r.afterName(j))
		if r.couldBeVerb(j) && !r.is(next, "of") && !r.endsClause(j+1) || !ordinal && r.at(i).kind != numeral {
			m.needs = dayCues
		}
		if y := r.at(m.next); r.at(i).kind == numeral && y.kind == numeral && len(y.text) == 2 && !y.ordinal && r.endsSentence(m.next+1) {
			return match{period: dayOf(r.fullYear(y.value), time.Month(name.value), d), next: m.next + 1} // "3 May 85"
		}
		return m
	}
	if !ordinal {
		return match{}
	}
	m := r.monthly(d, next)
	m.needs = noCue
	if r.at(i).kind == numeral && r.is(i-1, "the") && r.endsClause(next) {
		m.needs = dayCues // "on the 18th" is a date, and "on the 18th floor" is not
	}
	return m
}

func (r *reader) monthly(d, next int) match {
	return r.recurring(month, next, func(start time.Time) period { return dayOf(start.Year(), start.Month(), d) })
}

// weekday reads "Friday", "Friday the 13th" and "Friday, 3 May". A date that follows outranks the weekday.
func (r *reader) weekday(i int) match {
	name := r.at(i)
	if r.is(i-1, "the") && r.is(i+1, "before", "after") { // "the Friday before 15 July"
		if base := r.anchor(i + 2); base.found() {
			sign, _ := phrase(r, i+1, directions)
			return r.derive(base, func(p period) period { return (&cycle{week, weekdayIn(name.value)}).nextTo(p, sign) })
		}
	}
	j := r.skip(r.afterName(i), ",", "(")
	if r.is(j, "-") && r.at(j).glued && r.at(j+1).kind == monthName {
		j++
	}
	if m := r.afterWeekday(name.value, j); m.found() {
		return m
	}
	j = r.skip(j, "the")
	d, next, ordinal := r.dayNumber(j)
	isDay := d > 12 && j == i+1 && r.endsClause(next) // not "on Monday 20 students came"
	if ordinal {
		isDay = r.at(j).kind == numeral || r.is(j-1, "the")
	}
	if isDay {
		return r.recurring(month, next, func(start time.Time) period {
			p := dayOf(start.Year(), start.Month(), d)
			p.impossible = p.impossible || !p.from.Equal(p.onWeekday(name.value).from)
			return p
		})
	}
	m := r.recurring(week, i+1, weekdayIn(name.value))
	if name.homograph {
		m.needs = dayCues
		if !name.capital || r.is(i-1, "the") {
			m.needs = noCue
		}
	}
	return m
}

// afterWeekday reads the date that goes with a weekday. A distance names the week: "Monday two weeks from now".
func (r *reader) afterWeekday(weekday, i int) match {
	if t := r.at(i); t.kind == weekdayName || t.kind == phraseStart || t.text == "in" {
		return match{}
	}
	m := r.date(i)
	if m.grain != day || m.cycle != nil && m.cycle.every != year {
		return match{}
	}
	named := m.onWeekday(weekday)
	if r.offset(i).found() {
		m.period = named
	} else if r.doubted && !named.from.Equal(m.from) {
		m.impossible = true
	}
	if r.is(i-1, "(") {
		m.next = r.skip(m.next, ")")
	}
	m.needs = nil
	return m
}

// onWeekday returns a weekday of the week in which p starts.
func (p period) onWeekday(n int) period { return weekdayIn(n)(week.around(p.from).from) }

// weekdayIn returns the function that finds weekday n, counted from Monday as 1, in a week.
func weekdayIn(n int) func(monday time.Time) period {
	return func(monday time.Time) period { return day.starting(day.add(monday, n-1)) }
}

// season reads a meteorological season of the northern hemisphere.
func (r *reader) season(i int) match {
	m := r.months(time.Month(r.at(i).value), 3, quarter, i+1)
	m.needs = periodCues
	if r.at(i).homograph && (r.at(i).capital || !r.is(i-1, "the")) { // "in Spring" may be about Java
		m.needs = noCue
	}
	return m
}

// numbered reads "Q3", "H1", "week 31" and "the year 2008".
func (r *reader) numbered(i int) match {
	n := r.at(i + 1)
	if n.kind != numeral || n.ordinal || n.value < 1 {
		return match{}
	}
	var m match
	switch name := r.at(i).text; {
	case name == "q" && n.glued && n.value <= 4:
		m = r.months(time.Month(3*n.value-2), 3, quarter, i+2)
		m.needs = periodCues
	case name == "h" && n.glued && n.value <= 2:
		m = r.months(time.Month(6*n.value-5), 6, half, i+2)
		m.needs = noCue
	case name == "week" && n.value <= 53 && !r.measures(i+2) && (!r.is(i+2, "of") || r.date(i+3).found()):
		m = r.recurring(year, i+2, func(start time.Time) period {
			return week.starting(week.add(firstWeek(start), n.value-1))
		})
		if n.value <= 12 { // more often the week of a course or a plan
			m.needs = noCue
		}
	case r.is(i, "year", "cy") && isYear(n) && !r.is(i-1, otherYears...):
		m = match{period: year.starting(date(n.value, 1, 1)), next: i + 2}
	}
	return m
}

// firstWeek returns the Monday of the first week that lies mostly on or after start, as ISO 8601 counts weeks.
func firstWeek(start time.Time) time.Time { return week.around(day.add(start, 3)).from }

// years reads "2019", "the 1990s", "the nineties" and "the 21st century".
func (r *reader) years(i int) match {
	t := r.at(i)
	plural := r.skip(i+1, "'", "’")
	n, next, ordinal := r.number(i)
	switch {
	case ordinal && r.unit(next) == century && 1 < n && n <= 22 && !r.is(next+1, "bc", "bce"):
		return match{period: century.starting(date((n-1)*100, 1, 1)), next: next + 1}
	case r.is(plural, "s") && isYear(t) && n%10 == 0:
		return match{period: decade.starting(date(n, 1, 1)), next: plural + 1}
	case r.is(plural, "s") && len(t.text) == 2 && n%10 == 0 && n >= 50 && r.is(i-1, "the") && r.is(i-2, "in", "from", "since", "during"):
		return match{period: decade.starting(date(1900+n, 1, 1)), next: plural + 1}
	case t.kind == decadeName && r.is(i-1, "the", "early", "mid", "late") && !r.is(i-2, "my", "his", "her", "their", "your", "our"):
		return match{period: decade.starting(date(1900+t.value, 1, 1)), next: i + 1}
	}
	if y, next := r.yearNumber(i); y > 0 {
		m := match{period: year.starting(date(y, 1, 1)), next: next, needs: periodCues}
		if 1900 < y && y <= r.today.Year()+yearsAhead && y != 2000 { // unlikely to be an amount
			m.needs = yearCues
		}
		return m
	}
	return match{}
}
