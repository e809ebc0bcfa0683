package dates

// number reads a number below 100 in words, or any numeral. It returns next == i if there is none.
func (r *reader) number(i int) (n, next int, ordinal bool) {
	t := r.at(i)
	switch t.kind {
	case numeral:
		return t.value, i + 1, t.ordinal
	case ordinalWord:
		return t.value, i + 1, true
	case numberWord:
		j := r.skip(i+1, "-")
		if ones := r.at(j); t.value >= 20 && ones.value < 10 && (ones.kind == numberWord || ones.kind == ordinalWord) {
			return t.value + ones.value, j + 1, ones.kind == ordinalWord
		}
		return t.value, i + 1, false
	}
	return 0, i, false
}

// These limits keep "9999999 years ago" out of the calendar.
const (
	maxCount   = 500
	maxDecades = 5
)

// count reads how many units are meant: "3", "three", "a", "a couple of".
func (r *reader) count(i int) (n, next int, vague bool) {
	if n, next := phrase(r, i, roughCounts); next > i {
		return n, next, true
	}
	if r.is(i, "a", "an") {
		return 1, i + 1, false
	}
	if n, next, ordinal := r.number(i); !ordinal && 0 < n && n <= maxCount {
		return n, next, false
	}
	return 0, i, false
}

// unit reads the name of a unit, and returns 0 if there is none.
func (r *reader) unit(i int) unit {
	if t := r.at(i); t.kind == unitName {
		return unit(t.value)
	}
	return 0
}

// duration is a number of units.
type duration struct {
	n     int
	unit  unit
	vague bool
}

// duration reads "three days", "a year and a half" or "2 years and 3 months", in the finest unit named.
func (r *reader) duration(i int) (d duration, next int) {
	if r.is(i, "half") && r.is(i+1, "a") && r.unit(i+2) == year {
		return duration{n: 6, unit: month}, i + 3
	}
	n, j, vague := r.count(i)
	j, halved := r.andAHalf(j)
	if j == i || r.unit(j) == 0 || r.unit(j) >= decade && n > maxDecades {
		return duration{}, i
	}
	d = duration{n, r.unit(j), vague}
	if next, more := r.andAHalf(j + 1); halved || more {
		if d.unit >= year {
			return duration{(2*n + 1) * monthsIn[d.unit] / 2, month, vague}, next
		}
		return duration{(2*n + 1) * d.unit.days() / 2, day, vague}, next
	}
	next = j + 1
	for {
		n, j, _ := r.count(r.skip(next, "and", ","))
		finer := r.unit(j)
		switch {
		case n == 0 || finer == 0 || finer >= r.unit(next-1) || r.is(j-1, "a"): // "three weeks a month" is a rate
			return d, next
		case finer == month:
			d.n, d.unit = d.n*monthsIn[d.unit]+n, month
		default:
			d.n, d.unit = d.n*d.unit.days()+n*finer.days(), day
		}
		next = j + 1
	}
}

func (r *reader) andAHalf(i int) (next int, found bool) {
	if r.is(i, "and") && r.is(i+1, "a") && r.is(i+2, "half") {
		return i + 3, true
	}
	return i, false
}

// measures reports whether the number that ends before token i is a quantity or a time: "20 people", "3.5", "10:30".
func (r *reader) measures(i int) bool {
	t := r.at(i)
	return quantities[t.text] || t.kind == unitName && t.text != "day" && t.text != "weekend" ||
		t.glued && r.is(i, ":", ".") && r.at(i+1).glued && r.at(i+1).kind == numeral
}

// dayNumber reads a day of the month.
func (r *reader) dayNumber(i int) (n, next int, ordinal bool) {
	n, next, ordinal = r.number(i)
	if n < 1 || n > 31 || r.at(i).kind == numeral && len(r.at(i).text) > 2 || r.measures(next) {
		return 0, i, false
	}
	return n, next, ordinal
}

// The years that a number can name.
const (
	firstYear = 1500
	lastYear  = 2199
)

// yearNumber reads "1986", "nineteen eighty six" or "two thousand and five". It returns 0 if there is no year.
func (r *reader) yearNumber(i int) (y, next int) {
	y, next, ordinal := r.number(i)
	if r.at(i).kind == numberWord {
		scale, j := 100, r.skip(next, "hundred", "thousand")
		if r.is(next, "thousand") {
			scale = 1000
		}
		k := r.skip(j, "and")
		if rest, end, _ := r.number(k); r.at(k).kind == numberWord && (j > next || k == j && rest >= 10) {
			y, next = y*scale+rest, end
		} else if j > next {
			y, next = y*scale, j
		}
	} else if len(r.at(i).text) != 4 {
		return 0, i
	}
	if ordinal || y < firstYear || y > lastYear || r.measures(next) {
		return 0, i
	}
	return y, next
}

// yearAfter reads the year that follows a date: "May, 1987", "May '87", "summer of 69". It returns 0 if there is none.
func (r *reader) yearAfter(i int) (y, next int) {
	if y, next := r.yearNumber(r.skip(i, ",", "-", "/", "of", "in")); y > 0 {
		return y, next
	}
	j := r.skip(r.skip(i, "of"), "'", "’")
	if t := r.at(j); j > i && t.kind == numeral && len(t.text) == 2 && !t.ordinal && r.endsClause(j+1) && !r.measures(j+1) {
		return r.fullYear(t.value), j + 1
	}
	return 0, i
}

// yearsAhead is how far into the future a year is expected to lie.
const yearsAhead = 20

// fullYear widens a two-digit year.
func (r *reader) fullYear(yy int) int {
	latest := r.today.Year() + yearsAhead
	return latest - (latest-yy)%100
}
