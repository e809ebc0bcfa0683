package dates

import "time"

// unit is a length of calendar time.
type unit int

const (
	day unit = iota + 1
	weekend
	week
	fortnight
	month
	quarter
	half
	year
	decade
	century
)

var (
	daysIn   = [century + 1]int{day: 1, weekend: 7, week: 7, fortnight: 14}
	monthsIn = [century + 1]int{month: 1, quarter: 3, half: 6, year: 12, decade: 120, century: 1200}
)

// date returns a day as midnight UTC, where arithmetic meets no clock change.
func date(y int, m time.Month, d int) time.Time { return time.Date(y, m, d, 0, 0, 0, 0, time.UTC) }

// add moves t by n units. A month before 31 March is the last day of February.
func (u unit) add(t time.Time, n int) time.Time {
	if daysIn[u] > 0 {
		return t.AddDate(0, 0, n*daysIn[u])
	}
	last := date(t.Year(), t.Month()+time.Month(n*monthsIn[u])+1, 0)
	return date(last.Year(), last.Month(), min(t.Day(), last.Day()))
}

// days returns the average length of the unit.
func (u unit) days() int { return daysIn[u] + (monthsIn[u]*3044+50)/100 }

// around returns the calendar unit that holds t. Weeks start on Monday and end with their weekend.
func (u unit) around(t time.Time) period {
	monday := day.add(t, -(int(t.Weekday())+6)%7)
	switch u {
	case day:
		return u.starting(t)
	case weekend:
		return period{from: day.add(monday, 5), to: week.add(monday, 1), grain: u}
	case week, fortnight:
		return u.starting(monday)
	}
	months := t.Year()*12 + int(t.Month()) - 1
	return u.starting(date(0, time.Month(months-months%monthsIn[u]+1), 1))
}

func (u unit) starting(t time.Time) period { return period{from: t, to: u.add(t, 1), grain: u} }

// period is a half-open run of days.
type period struct {
	from, to        time.Time
	grain           unit
	yearless, vague bool
	impossible      bool // written as a date, but names no day that can be told
	cycle           *cycle
}

// dayOf returns one day, marked impossible if the month has no such day.
func dayOf(y int, m time.Month, d int) period {
	p := day.starting(date(y, m, d))
	p.impossible = p.from.Month() != m || p.from.Day() != d
	return p
}

// exists reports whether p holds a day, and lies within the years that RFC 3339 can write.
func (p period) exists() bool {
	return !p.impossible && p.from.Before(p.to) && p.from.Year() >= 1 && !p.to.After(Forever)
}

func (p period) days() int { return int((p.to.Unix() - p.from.Unix()) / (24 * 60 * 60)) }

// fixed returns p as a date that no longer recurs.
func (p period) fixed() period {
	p.cycle, p.yearless = nil, false
	return p
}

// cycle is a date that recurs, such as "Friday" every week or "3 May" every year.
type cycle struct {
	every unit
	// in returns the occurrence in the week, month or year that starts on the given day.
	in func(start time.Time) period
}

var weekends = &cycle{week, weekend.around}

// longestGap is the most cycles between two occurrences: a Friday the 13th can take 14 months, a Friday the 31st 20.
const longestGap = 20

// resolve picks an occurrence near today.
func (c *cycle) resolve(today time.Time, lean Lean) period {
	if lean == Nearest {
		past, future := c.resolve(today, Past), c.resolve(today, Future)
		if today.Sub(past.to) < future.from.Sub(today) {
			return past
		}
		return future
	}
	step := 1
	if lean == Past {
		step = -1
	}
	start := c.every.around(today).from
	for n := -1; n <= longestGap; n++ {
		p := c.in(c.every.add(start, n*step))
		if !p.impossible && (lean == Past && !p.from.After(today) || lean == Future && p.to.After(today)) {
			p.cycle, p.yearless = c, c.every == year
			return p
		}
	}
	return period{from: today, to: today, impossible: true}
}

// beside returns the occurrence that lies wholly before today, or wholly after it.
func (c *cycle) beside(today time.Time, lean Lean) period {
	p := c.resolve(today, lean)
	switch {
	case lean == Past && p.to.After(today):
		return c.resolve(day.add(p.from, -1), lean)
	case lean == Future && !p.from.After(today):
		return c.resolve(p.to, lean)
	}
	return p
}

// nextTo returns the occurrence just before p or, for a positive sign, just after it.
func (c *cycle) nextTo(p period, sign int) period {
	if sign < 0 {
		return c.beside(p.from, Past).fixed()
	}
	return c.beside(day.add(p.to, -1), Future).fixed()
}

func (c *cycle) inYear(y int) period { return c.within(year.starting(date(y, 1, 1))) }

// within returns the occurrence in outer: "Monday" in "next week". It recurs if outer does.
func (c *cycle) within(outer period) period {
	p := c.resolve(outer.from, Future)
	p.impossible = p.impossible || outer.impossible || !p.from.Before(outer.to)
	p.yearless, p.cycle = outer.yearless, nil
	return p
}
