package dates

import "time"

// named reads a phrase that is a date by itself: "yesterday", "recently", "Christmas Eve".
func (r *reader) named(i int) match {
	if r.at(i).kind != phraseStart {
		return match{}
	}
	var m match
	if days, next := phrase(r, i, nearDays); next > i {
		m = match{next: next, period: period{
			from: day.add(r.today, days.first), to: day.add(r.today, days.last+1), grain: day, vague: days.first != days.last,
		}}
		if r.is(i, "other") && !r.is(i-1, "the") { // "every other day"
			return match{}
		}
	}
	if in, next := phrase(r, i, holidays); next > i {
		m = r.recurring(year, next, func(start time.Time) period { return day.starting(in(start.Year())) })
		m.needs = holidayCues // "a Christmas tree" is no date
		if r.unit(next) == weekend {
			m.next++
			return r.derive(m, longWeekend)
		}
		if r.is(next-1, "day", "eve") || r.at(next-1).kind == weekdayName {
			m.needs = nil
		}
	}
	return m
}

// longWeekend returns the weekend nearest to a day, stretched to hold it.
func longWeekend(p period) period {
	w := weekend.around(day.add(p.from, -2))
	if p.from.Before(w.from) {
		w.from = p.from
	}
	if p.to.After(w.to) {
		w.to = p.to
	}
	return w
}

type holiday func(year int) time.Time

func fixed(m time.Month, d int) holiday { return func(y int) time.Time { return date(y, m, d) } }

// onOrAfter is the first such weekday from day d of the month.
func onOrAfter(m time.Month, d int, w time.Weekday) holiday {
	return func(y int) time.Time { return date(y, m, d+int(w-date(y, m, d).Weekday()+7)%7) }
}

// easter is a number of days from Western Easter, by the Gregorian computus.
func easter(days int) holiday {
	return func(y int) time.Time {
		golden, c := y%19, y/100
		moon := (19*golden + 15 + c - c/4 - (8*c+13)/25) % 30
		if moon == 29 || moon == 28 && golden > 10 {
			moon--
		}
		return day.add(onOrAfter(time.March, 22+moon, time.Sunday)(y), days)
	}
}
