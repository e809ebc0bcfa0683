package extract

// corrects finds an admitted error followed by the same sentence with another value, in any tense.
func corrects(n, o reading) bool {
	sameFrame := n.hasVerb() && n.does(o.verb().lemma) && n.negated == o.negated && n.sameSubject(o) && !dependsOnContext(n.subject)
	x, y := headOf(n.object()), headOf(o.object())
	plan := planVerbs.begins(n.predicate) && x.at(1).is(baseForm)
	if !n.corrects || !sameFrame || plan || max(len(x), len(y)) > gistLength {
		return false
	}
	a, b := topicOf(n.front, x), topicOf(o.front, y)
	changed := a.minus(b)
	// Much is said of "I", so the two must also be alike after the verb.
	parallel := x.first().is(preposition) && x.first().word == y.first().word || a.shared(b) > 0
	if len(changed) == 0 || len(b.minus(a)) == 0 || n.bySpeaker() && !parallel {
		return false
	}
	admitted := !weakCorrections.occurs(n.words)
	u, v := findValues(x), findValues(y)
	if len(u) == 0 || len(v) == 0 || u[0].kind != v[0].kind {
		return admitted && len(changed) <= 2 && (len(u) == 0) == (len(v) == 0)
	}
	onlyValue := len(changed) <= u[0].to-u[0].from || len(changed.marked()) == len(changed)
	sole := n.holdsNow() && !accumulating.has(n.verb()) && (u[0].kind != kindName || !n.bySpeaker())
	return onlyValue && (admitted || sole)
}

// supplants finds "from X to Y", "Y instead of X" and "Y, not X", where older gave X.
func supplants(n, o reading) bool {
	former := formerValue(n)
	given := topicOf(former)
	otherActivity := former.first().is(gerund) && !o.verb().is(gerund) && !o.does(former.first().lemma)
	if len(given) == 0 || otherActivity || !given.within(o.topic) || !o.isStanding() || o.denies() {
		return false
	}
	// A preference unseats only another preference, and what was done once unseats nothing.
	lasts := changeVerbs.begins(n.predicate) || acquisitions.begins(n.predicate) || exchanges.has(n.verb())
	once := n.tense == past && namesOneDay(n.clause) && !lasts
	if once || n.does("prefer") && o.does("have") {
		return false
	}
	rival := func(a, b reading) bool { return len(topicOf(a.subject, a.front).marked().minus(b.topic)) > 0 }
	if given.shared(topicOf(formerValue(o))) > 0 || rival(n, o) && rival(o, n) {
		return false
	}
	// A common word or a figure could be anything's, so it must be the older statement's very value.
	isGiven := func(p phrase) bool { return len(topicOf(p)) == len(given) && topicOf(p).within(given) }
	named, value := former.any(token.isName), o.setting.value
	mentioned := (named || n.does("switch") && o.bySpeaker()) && given.within(o.gist)
	switch {
	case concerns(n, o, given) && (isGiven(o.object().nounPhrase()) || isGiven(value) || mentioned):
		return true
	case len(findValues(former)) == 0 || len(value) == 0 || !valuesAgree(former, value):
		return false
	}
	related := topicOf(n.subject, n.front, n.predicate).minus(given).shared(o.gist) > 0
	ours := n.bySpeaker() && o.subject.any(token.isFirstPerson)
	return related || named && (ours || n.does("rename") || n.subject.first().in("it"))
}

// formerValue gives the words for a value that the clause says has given way.
func formerValue(r reading) phrase {
	var former phrase
	object, exchanged := headOf(r.object()), r.happened() && exchanges.begins(r.predicate)
	switch {
	case r.negated:
		return nil
	case exchanged && r.passive:
		former = r.subject
	case exchanged && (object.any(word("with", "for")) || !r.bySpeaker() || r.does("rename")):
		former = particles.without(object).nounPhrase()
	case r.changes && changeVerbs.begins(r.predicate), upOrDownFrom.occurs(r.words):
		former = r.object().from(len(r.object().until(word("from"))) + 1).nounPhrase()
	case r.does("prefer") && !object.first().in("to"):
		if former = object.after(preferenceLinks).nounPhrase(); former.first().is(baseForm) && len(former) > 1 {
			return nil
		}
	}
	if len(former) > 0 {
		return former
	}
	former = r.words.after(substitutions)
	for former.first().is(preposition) {
		former = former[1:]
	}
	return former.nounPhrase()
}
