package dates

// onlyLooksLikeDate reports whether the words around a match, which starts at token i, make something else of it.
func (r *reader) onlyLooksLikeDate(i int, m match) bool {
	return r.isHabit(i, m) || r.isUnplaced(i, m) || r.isName(i, m) || r.isAmount(i, m) || r.isLasting(i)
}

// habitReach is how many tokens may part "every" from its date, as in "every Monday, Tuesday and Friday".
const habitReach = 6

// isHabit recognises "every Friday", "each year on 3 May" and "the first Monday of each month".
func (r *reader) isHabit(i int, m match) bool {
	if r.is(m.next, "of") && r.is(m.next+1, "every", "each") {
		return true
	}
	for j := i - 1; j >= i-habitReach; j-- {
		if r.is(j, "every", "each") {
			return r.repeats(j, i, m)
		}
		if r.at(j).kind <= numeral && !r.is(j, "other", "and", "or", ",", "on", "in", "the") {
			break
		}
	}
	return false
}

// repeats reports whether the "every" or "each" at token j governs the date at token i. It does not in "each other on
// Friday", "20 each on Friday" or "every day in March".
func (r *reader) repeats(j, i int, m match) bool {
	if m.cycle == nil {
		return j == i-1 && r.at(i).kind != phraseStart
	}
	standsAlone := r.is(j, "each") && r.is(j+1, "other", "on", "in", ",")
	withinIt := m.grain > day && (r.is(j+1, "day") || r.is(j+1, dayParts...))
	return !standsAlone && !withinIt
}

// isUnplaced recognises a time that nothing ties to today: "on a Friday", "that Monday", "the Monday before the wedding".
func (r *reader) isUnplaced(i int, m match) bool {
	start := r.skip(i, "the")
	weekday := r.at(start).kind == weekdayName && m.cycle != nil && m.cycle.every == week
	opensReport := r.is(start-1, "that") && reportings[r.at(start-2).text] // "She said that Friday is free"
	if weekday && r.is(start-1, "a", "one", "that", "any") && !opensReport {
		return true
	}
	fromAnEvent := r.is(start-1, "the") && r.is(m.next, "before", "after") && (weekday || r.is(start, "next"))
	fromAStory := r.lean == Past && r.is(start-1, "the") && r.is(start, "following")
	ofAnotherPeriod := r.is(m.next, "of") && (r.is(m.next+1, otherYears...) || r.is(start-1, "the") && r.is(start, "last"))
	return fromAnEvent || fromAStory || ofAnotherPeriod
}

// isName recognises "USA Today", "the Sunday Times" and "April's flat".
func (r *reader) isName(i int, m match) bool {
	start := r.skip(i, "the")
	t, before := r.at(start), r.at(start-1)
	if m.next != start+1 {
		return false
	}
	switch t.kind {
	case phraseStart:
		return t.capital && r.is(start, "today", "tomorrow", "yesterday") && (before.text == "the" || before.kind == plain && before.capital)
	case weekdayName:
		return before.text == "the" && r.at(m.next).capital && r.at(m.next).text != "i"
	case monthName:
		return givenNames[t.text] && t.end-t.start > len(t.text)
	}
	return false
}

// isAmount recognises a number that could be a year, in "a score of 1980" and "raised it from 1950 to 2050".
func (r *reader) isAmount(i int, m match) bool {
	start := r.skip(i, "from", "between")
	if m.grain != year || !isYear(r.at(start)) {
		return false
	}
	if start == i {
		return r.is(i-1, "of") && amounts[r.at(i-2).text]
	}
	// A range runs upwards, so after a word for falling it is one of years.
	isRange := m.next > start+1
	return r.follows(i, risings) && !r.is(i-2, "grew") || r.follows(i, fallings) && !isRange
}

// isLasting recognises "last" as a verb: "it will last two weeks".
func (r *reader) isLasting(i int) bool {
	_, next, _ := r.count(i + 1)
	return r.is(i, "last") && next > i+1 && (beforeVerbs[r.at(i-1).text] || r.is(i+1, "a", "an") && !r.is(i-1, "the"))
}

// verbReach is how many tokens may part a verb from its "from", as in "moved the team lunch from".
const verbReach = 4

// follows reports whether one of the verbs comes shortly before token i.
func (r *reader) follows(i int, verbs set) bool {
	for j := i - 1; j >= i-verbReach && r.at(j).kind != mark; j-- {
		if verbs[r.at(j).text] {
			return true
		}
	}
	return false
}

var (
	givenNames = setOf("april may june august jan")
	amounts    = setOf("score rating budget total limit maximum minimum price cost salary rent balance count size length population")
	risings    = setOf("raised increased rose jumped up")
	fallings   = setOf("lowered decreased reduced cut fell dropped down")
	reportings = setOf(`say says said think thinks thought know knew hear heard agree agreed confirm confirmed decided mentioned
		note remember hope sure me us you him them`)
	// reschedulings take two dates that bound no range: "moved from 3 May to 17 May".
	reschedulings = setOf("move moved moving push pushed postpone postponed reschedule rescheduled shift shifted changed slipped brought")
	beforeVerbs   = setOf("will ll would should can could may might must to they usually only not t")
)
