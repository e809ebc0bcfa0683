package extract

// reverses finds one statement denying what the other affirms, or taking up again what the other ended.
func reverses(n, o reading) bool {
	if !n.sameSubject(o) || !isDefinite(n.clause) || dependsOnContext(n.object()) || dependsOnContext(o.object()) {
		return false
	}
	return resumes(n, o) || fillsLack(n, o) || contradicts(n, o)
}

// resumes recognises "I smoke again", after "I quit smoking".
func resumes(n, o reading) bool {
	e := o.ending
	return len(e.thing) > 0 && !e.itself && !n.denies() && n.isStanding() && resumptions.occurs(n.words) && e.thing.within(n.topic)
}

// fillsLack recognises "got my passport" after "I don't have a passport", and "I've started running" after "I don't run".
func fillsLack(n, o reading) bool {
	if !n.happened() || n.negated || !o.denies() || !o.holdsNow() {
		return false
	}
	var gained, lacked topic
	switch {
	case n.does("start"):
		gained, lacked = topicOf(withoutDates(headOf(n.object()))), topicOf(o.front, headOf(o.predicate))
	case o.does("have") && (n.does("get") || n.does("buy")) && !n.object().any(word("for")):
		gained, lacked = topicOf(withoutDates(n.object().nounPhrase())), topicOf(headOf(o.object()))
	}
	return len(gained) > 0 && gained.equals(lacked)
}

// contradicts recognises "I don't drink coffee" after "I drink coffee", but not "I don't drink coffee at night".
func contradicts(n, o reading) bool {
	hedged := mentalVerbs.has(n.verb()) || exceptions.occurs(o.words) || exceptions.occurs(n.words)
	if n.denies() == o.denies() || !n.does(o.verb().lemma) || hedged || !n.holdsNow() || !o.holdsNow() {
		return false
	}
	said := func(r reading) topic { return topicOf(r.front, endingNoise.without(headOf(r.predicate))) }
	denied, affirmed := said(n), said(o)
	if o.denies() {
		denied, affirmed = affirmed, denied
	}
	sweeping := n.denies() && len(n.object()) > 0 || n.changes
	return len(denied) > 0 && denied.within(affirmed) && (sweeping || affirmed.within(denied))
}
