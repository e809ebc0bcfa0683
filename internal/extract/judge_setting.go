package extract

// changesSetting finds two values of one kind for what is the same thing in other words.
func changesSetting(n, o reading) bool {
	a, b := n.setting, o.setting
	definite := (isDefinite(n.clause) || a.changed) && isDefinite(o.clause)
	addedOn := isAddition(o.clause) && !temporary.occurs(o.words)
	if a.kind == "" || b.kind == "" || !definite || addedOn || aimsDiffer(a.thing, b.thing) {
		return false
	}
	announced := a.changed || n.changes || isAnotherVersion(a, b)
	sole := a.exclusive && b.exclusive && (len(a.thing) > 0 || a.isMeasure())
	// How many are done is not how many there are, and "three different ones" may be of anything.
	if (n.tense == perfect) != (o.tense == perfect) && !announced || len(a.thing) == 0 && dependsOnContext(a.scope) {
		return false
	}
	return (announced || sole) && interchangeable(a, b, n) && !valuesAgree(a.value, b.value) &&
		!verbsDiffer(a.verb, b.verb, announced) && sameThing(a, b, announced)
}

// isAnotherVersion recognises "runs Postgres 16" after "is on Postgres 13".
func isAnotherVersion(a, b setting) bool {
	isVersion := func(s setting) bool {
		return len(s.value) == 2 && s.value[1].is(number) && len(s.thing) > 0 && (s.verb.word == "" || s.verb.lemma == "use")
	}
	return isVersion(a) && isVersion(b) && a.value[0].word == b.value[0].word
}

// verbsDiffer reports whether the verbs name different measures of a thing, as "opens" and "closes" do.
func verbsDiffer(a, b token, announced bool) bool {
	if a.word == "" || b.word == "" || termOf(a).stem == termOf(b).stem || paying.has(a) && paying.has(b) {
		return false
	}
	return !announced || !generalVerbs.has(a) && !generalVerbs.has(b)
}

// interchangeable reports whether the newer value, a, can stand in the place of b.
func interchangeable(a, b setting, n reading) bool {
	switch {
	case a.kind == kindPlace && b.kind == kindPlace && a.grain != b.grain && (!n.changes || n.does("be") && isPerson(n.clause)):
		return false
	case a.kind == b.kind && (!a.isLoose() || a.exclusive && b.exclusive):
		return true
	case a.isLoose() && b.isLoose():
		return looselyInterchangeable(a, b, n)
	case !a.changed && !n.changes:
		return false
	}
	// A change is told in few words, and may leave out the unit or the day.
	onCalendar := b.kind == kindDate || b.kind == kindDay
	switch a.kind {
	case kindDate:
		return onCalendar
	case kindDay:
		return onCalendar || b.kind == kindFrequency
	case kindTime:
		return a.changed && b.kind == kindDay && len(b.value) > 1
	case kindAmount:
		ofTime := b.kind == kindDuration || b.kind == kindTime
		return b.value.first().is(number) && !onCalendar && (a.changed || n.corrects || !ofTime)
	}
	return false
}

// looselyInterchangeable compares names and plain words, which need a sign of change or a known kind.
func looselyInterchangeable(a, b setting, n reading) bool {
	named := a.value.any(token.isName) && b.value.any(token.isName)
	sameHead := a.value.last().lemma == b.value.last().lemma
	switch {
	case a.changed && len(a.thing) == 0:
		return named || sameHead
	case a.changed:
		return named || b.kind != kindOpen || b.exclusive || b.verb.word != "" || handles.has(headNoun(b.thing))
	case isAnotherVersion(a, b), productKind(a.value) != "" && productKind(a.value) == productKind(b.value):
		return true
	case !n.changes || a.accumulates() || b.accumulates():
		return false
	case len(a.thing) > 0 && professions.has(headNoun(a.thing)) && a.link != b.link: // Who someone is, then where they work.
		return false
	case sameHead && a.link != "" && b.link != "", named && (a.exclusive || b.exclusive):
		return true
	}
	relational := len(a.thing) > 0 && (a.verb.word != "" || a.link != "") || a.verb.lemma == "study"
	return a.verb.lemma == b.verb.lemma && a.link == b.link && (named || relational || n.words.any(word("instead")))
}

// accumulates reports whether a second value would add to the first: "I now speak German".
func (s setting) accumulates() bool {
	return accumulating.has(s.verb) && s.link != "for" || len(s.thing) == 0 && s.verb.word != "" && !settledVerbs.has(s.verb)
}

// productKind tells what a well-known product is for, whatever its model number.
func productKind(p phrase) string {
	if kind := products[p.bare().sense()]; kind != "" || !p.last().is(number) {
		return kind
	}
	return products[p.bare().first().word]
}

// isMeasure reports whether the value is one that a habit has one of, unlike its days and places.
func (s setting) isMeasure() bool {
	switch {
	case s.kind == kindFrequency, s.verb.lemma == "prefer", s.verb.lemma == "use":
		return true
	case s.kind == kindTime:
		return s.verb.word != ""
	}
	return s.value.first().is(number) && s.kind != kindDate
}
