package dates

import (
	"slices"
	"time"
)

// reader holds what the rules of the grammar share. A rule takes a token's index and returns what starts there.
type reader struct {
	tokens []token
	now    time.Time
	today  time.Time
	lean   Lean
	order  order
	depth  int
	// last is the date before, which vouches for the next in "in 2019, 2020 and 2021".
	last match
	// doubted is set when a rule meets a date such as 01/02 and the order is unknown.
	doubted bool
}

// match is a period and where its words end. The zero match means that the rule does not apply.
type match struct {
	period
	next int
	// needs lists the words of which one must come just before, when the match could be something else:
	// "in May" is a date and "May" is not. It is nil for a match that stands alone.
	needs set
}

func (m match) found() bool { return m.next > 0 }

// isAnchor reports whether m is a date once words such as "since" or "or later" go with it.
func (m match) isAnchor() bool { return m.needs == nil || len(m.needs) > 0 }

// longer prefers a to b when they are equally long.
func longer(a, b match) match {
	if b.next > a.next {
		return b
	}
	return a
}

var noToken token

// at returns token i, or an empty one outside the text.
func (r *reader) at(i int) *token {
	if i < 0 || i >= len(r.tokens) {
		return &noToken
	}
	return &r.tokens[i]
}

func (r *reader) is(i int, words ...string) bool { return slices.Contains(words, r.at(i).text) }

// skip steps over token i if it is one of words.
func (r *reader) skip(i int, words ...string) int {
	if r.is(i, words...) {
		return i + 1
	}
	return i
}

// phrase returns the value of the longest entry of table that starts at i, and the index after it, or i if none does.
func phrase[T any](r *reader, i int, table phrases[T]) (value T, next int) {
	next = i
	for _, entry := range table[r.at(i).text] {
		end := i + len(entry.words)
		if end > next && end <= len(r.tokens) &&
			slices.EqualFunc(entry.words, r.tokens[i:end], func(w string, t token) bool { return w == t.text }) {
			value, next = entry.value, end
		}
	}
	return value, next
}

// recurring resolves a cycle by the reader's lean.
func (r *reader) recurring(every unit, next int, in func(start time.Time) period) match {
	return match{period: (&cycle{every, in}).resolve(r.today, r.lean), next: next}
}

// derive applies change to m, and to every other occurrence of m: "late May" recurs as "May" does.
func (r *reader) derive(m match, change func(period) period) match {
	if m.impossible {
		return match{period: m.period, next: m.next}
	}
	if c := m.cycle; c != nil {
		return r.recurring(c.every, m.next, func(start time.Time) period {
			p := c.in(start)
			if p.impossible {
				return p
			}
			return change(p)
		})
	}
	p := change(m.period)
	p.yearless, p.vague = m.yearless, p.vague || m.vague
	return match{period: p, next: m.next}
}

// maxDepth bounds how far dates nest, and with it the work done at each token.
const maxDepth = 4

// date reads one date, with whatever narrows it: "Monday", "Monday of next week", "next week, Monday".
func (r *reader) date(i int) match {
	if r.depth == maxDepth {
		return match{}
	}
	r.depth++
	defer func() { r.depth-- }()

	m := r.simple(i)
	if !m.found() {
		return m
	}
	if beyond := r.oneFurther(m); beyond.found() {
		return beyond
	}
	j := r.skip(m.next, ",", "-", "/", "of", "in")
	if m.cycle != nil && m.cycle.every == week && r.is(j, dayParts...) { // "Monday morning last week"
		j++
	}
	if m.cycle != nil && m.cycle.every == year && !r.spacedDash(m.next) {
		if y, next := r.yearAfter(m.next); y > 0 {
			return match{period: m.cycle.inYear(y), next: next}
		}
	}
	if m.cycle != nil && r.at(j).kind != numeral {
		if outer := r.date(j); outer.found() && outer.grain == m.cycle.every && outer.needs == nil {
			return r.derive(outer, m.cycle.within)
		}
	}
	if on := r.at(m.next + 1); m.grain == day && r.is(m.next, "on") && on.kind == weekdayName && r.offset(i).found() {
		m.period, m.next = m.onWeekday(on.value), m.next+2 // "in two weeks on Friday"
		return m
	}
	// The wider date may come first: "2023 May", "next week Monday", "last month on the 5th".
	leads := m.grain == year && r.depth == 1 && !r.spacedDash(m.next) || m.grain == week || m.grain == month && r.is(m.next, "on")
	if leads && !r.is(m.next, ",", "of", "in") {
		inner := r.simple(r.skip(j, "on"))
		if inner.cycle != nil && inner.cycle.every == m.grain && !r.couldBeVerb(j) {
			m.next = inner.next
			return r.derive(m, inner.cycle.within)
		}
	}
	return m
}

// spacedDash tells the dash of "2023 - May 2024" from that of "2023-May".
func (r *reader) spacedDash(i int) bool { return r.is(i, "-") && !r.at(i).glued }

// simple returns the longest reading by any one rule.
func (r *reader) simple(i int) match {
	i = r.skip(i, "the")
	m := longer(r.named(i), r.part(i))
	switch r.at(i).kind {
	case mark:
		return match{}
	case monthName:
		return longer(m, r.monthFirst(i))
	case weekdayName:
		return r.weekday(i)
	case seasonName:
		return r.season(i)
	case numeral, numberWord, ordinalWord, decadeName:
		m = longer(longer(m, r.numeric(i)), longer(r.dayFirst(i), r.years(i)))
	}
	m = longer(longer(m, r.numbered(i)), longer(r.relative(i), r.nth(i)))
	return longer(longer(m, r.offset(i)), r.unitAt(i))
}
