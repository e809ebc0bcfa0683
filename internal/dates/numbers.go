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

// maxCount keeps "9999999 years ago" out of the calendar.
const maxCount = 500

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

// fullYear widens a two-digit year to the one that is at most 20 years ahead.
func (r *reader) fullYear(yy int) int {
	latest := r.today.Year() + 20
	return latest - (latest-yy)%100
}
