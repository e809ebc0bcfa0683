package dates

import "time"

// order says whether 01/02 has its day or its month first.
type order int

const (
	dayThenMonth order = 1 << iota
	monthThenDay
)

// orderShown returns the orders that the text's unambiguous dates use, such as 25/12/2024.
func orderShown(tokens []token) (shown order) {
	r := reader{tokens: tokens}
	for i := range tokens {
		if tokens[i].kind != numeral || !r.is(i+1, "/") || r.is(i-1, "/") || r.fields(i) < 2 || r.is(i, "24") && r.is(i+2, "7") {
			continue
		}
		switch a, b := tokens[i].value, tokens[i+2].value; {
		case 12 < a && a <= 31 && b <= 12:
			shown |= dayThenMonth
		case 12 < b && b <= 31 && a <= 12:
			shown |= monthThenDay
		}
	}
	return shown
}

// eitherOrder reads an expression. If that depends on an order that the text does not show, it reads both ways
// and keeps one only with evidence: the other is no date, has the wrong weekday, or makes a far longer range.
func (r *reader) eitherOrder(i int) match {
	r.doubted = false
	if m := r.expression(i); !r.doubted {
		return m
	}
	shown := r.order
	defer func() { r.order = shown }()
	read := func(o order) match {
		r.order = o
		return r.expression(i)
	}
	a, b := read(dayThenMonth), read(monthThenDay)
	if b.next > a.next || b.next == a.next && (a.impossible || !b.impossible && b.days() < a.days()) {
		a, b = b, a
	}
	same := a.from.Equal(b.from) && a.to.Equal(b.to)
	if !same && b.next == a.next && !b.impossible && a.days()*clearlyLonger > b.days() {
		a.impossible = true
	}
	return a
}

// clearlyLonger is the ratio at which 10/1-10/7 is taken for a week of October, not half a year.
const clearlyLonger = 4

// fields counts the numerals and month names, up to three, that one separator joins from token i on.
func (r *reader) fields(i int) int {
	n := 1
	for j := i + 1; n < 3 && r.is(j, "/", "-", ".") && r.is(j, r.at(i+1).text); j += 2 {
		if t := r.at(j + 1); !r.at(j).glued || !t.glued || t.kind != numeral && t.kind != monthName {
			break
		}
		n++
	}
	return n
}

// numeric reads a date written with separators: 2024-05-03, 25/12/24, 05-Aug-2016, 2024-05, 22/04.
func (r *reader) numeric(i int) match {
	if r.at(i).kind != numeral {
		return match{}
	}
	if t := r.at(i); len(t.text) == 8 && t.value/10000 >= 1900 && t.value/10000 <= lastYear {
		return match{period: dayOf(t.value/10000, time.Month(t.value/100%100), t.value%100), next: i + 1, needs: dayCues}
	}
	switch r.fields(i) {
	case 3:
		return r.threeFields(i)
	case 2:
		return r.twoFields(i)
	}
	return match{}
}

func isYear(t *token) bool {
	return t.kind == numeral && len(t.text) == 4 && firstYear <= t.value && t.value <= lastYear
}

func isShort(t *token) bool { return t.kind == monthName || len(t.text) <= 2 && t.value > 0 }

func (r *reader) threeFields(i int) match {
	a, separator, b, c := r.at(i), r.at(i+1).text, r.at(i+2), r.at(i+4)
	m := match{next: i + 5}
	if isYear(a) && isShort(b) && isShort(c) {
		if c.kind == monthName {
			b, c = c, b
		}
		m.period = dayOf(a.value, time.Month(b.value), c.value)
		return m
	}
	y := c.value
	switch {
	case !isShort(a) || !isShort(b):
		return match{}
	case c.kind == numeral && len(c.text) == 2 && (separator == "/" || b.kind == monthName): // 1.2.24 is a version
		y = r.fullYear(y)
	case !isYear(c):
		return match{}
	}
	inMonth, d, known := r.monthAndDay(i)
	m.period = dayOf(y, inMonth, d)
	m.impossible = m.impossible || !known
	return m
}

func (r *reader) twoFields(i int) match {
	a, separator, b := r.at(i), r.at(i+1).text, r.at(i+2)
	if isYear(b) {
		a, b = b, a
	}
	switch {
	case separator == "." || !isShort(b) || r.measures(i+3):
		return match{}
	case isYear(a) && b.value <= 12:
		return match{period: month.starting(date(a.value, time.Month(b.value), 1)), next: i + 3}
	case separator != "/" || !isShort(a) || a.text == "24" && b.text == "7":
		return match{}
	}
	inMonth, d, known := r.monthAndDay(i)
	if !known {
		return match{}
	}
	m := r.yearly(inMonth, d, i+3)
	if a.text[0] != '0' && b.text[0] != '0' { // a fraction or a score has no leading zero
		m.needs = dayCues
	}
	return m
}

// monthAndDay orders the first two fields. Where both orders make a date, the text has to show which it uses.
func (r *reader) monthAndDay(i int) (m time.Month, d int, known bool) {
	a, b := r.at(i), r.at(i+2)
	switch {
	case b.kind == monthName, a.value > 12, a.value == b.value:
	case b.value > 12:
		a, b = b, a
	case r.is(i+1, "."), r.order == dayThenMonth: // where dates have dots, the day comes first
	case r.order == monthThenDay:
		a, b = b, a
	default:
		r.doubted = true
		return 0, 0, false
	}
	return time.Month(b.value), a.value, b.value <= 12
}
