package extract

import "slices"

// ends finds "I quit X", "X was cancelled" and "I no longer do X", where older tells of X.
func ends(n, o reading) bool {
	e := n.ending
	stillLiked := len(o.claims) > 0 && o.claims[0].meaning == likes && !liking.begins(n.predicate)
	switch {
	case len(e.thing) == 0, !o.isStanding(), o.denies(), stillLiked, o.happened() && endingVerbs.begins(o.predicate):
		return false
	case n.does("give") && len(givenAway(headOf(n.predicate))) > 0 && !o.does("have") && !o.does("own"):
		return false // A phone number or a CV is given and kept.
	case outlasts(o, n):
		return false
	case n.does("finish") && !e.itself && o.tense != progressive:
		return false // Finishing ends the doing of a thing, not the having of it.
	case e.itself && n.negated && habitVerbs.has(n.verb()) && habitVerbs.has(o.verb()): // "Cheques are no longer accepted."
		return o.bySpeaker() && o.holdsNow() && len(topicOf(n.subject)) > 0 && topicOf(headOf(n.predicate)[1:], n.subject).within(o.gist)
	case !e.itself:
		ofSpeaker := (noMore.occurs(n.words) || n.object().first().in("me")) && n.words.any(word("me")) && o.bySpeaker()
		return (ofSpeaker || concerns(n, o, e.thing)) && (o.isAbout(e) || endsByName(n, o) || endsHabit(n, o))
	}
	// Someone's death ends the having of them, not all that is known of them.
	someone := isPerson(n.clause) && n.subject.last().is(name) && !n.negated
	had := o.bySpeaker() || o.does("have") || e.thing.within(topicOf(o.setting.value))
	return o.holdsNow() && o.isAbout(e) && (had || e.thing.nests(topicOf(o.subject)) && !someone)
}

// outlasts reports whether what ended is only one occasion, one of several or one part of what older tells of.
func outlasts(o, n reading) bool {
	if forever.occurs(n.words) {
		return false
	}
	head := headNoun(n.ending.words.bare())
	had := o.words.index(func(t token) bool { return t.lemma == head.lemma })
	several := o.words.at(had).is(plural) && o.words.at(had-1).is(number) && !head.is(plural)
	oneOccasion := n.does("cancel") && isHabit(o) && namesOneDay(n.clause) && !head.is(plural) && !subscriptions.has(head)
	onlyTheTool := n.does("sell") && pursuits.has(o.verb())
	flatBattery := n.does("die") && (gadgets.has(head) || products[head.word] != "")
	partOfTheDay := slices.ContainsFunc(findValues(n.object().after(timeLimits).upTo(2)), func(v value) bool { return v.kind == kindTime })
	return several || oneOccasion || onlyTheTool || flatBattery || partOfTheDay
}

// endsByName lets a name carry an ending whose other word the older statement lacks: "we no longer order from Kessler".
func endsByName(n, o reading) bool {
	e := n.ending
	names := topicOf(slices.DeleteFunc(slices.Clone(e.words), func(t token) bool { return !t.isName() }))
	head := endingNoise.without(withoutDates(e.words)).trimmed().last()
	whole := head.isName() || commitments.has(head) || classNouns.has(head) && !occasions.has(head)
	mentioned := len(names) > 0 && names.within(o.gist) && e.thing.marked().within(o.topic) && len(e.thing.minus(o.topic)) <= 1
	otherTie := n.negated && o.bySpeaker() || n.does("work") && o.claim(attributeEmployer) == nil
	return whole && mentioned && !otherTie
}

// endsHabit lets "stopped taking cheques" end "we accept cheques": a verb that general says nothing of its own.
func endsHabit(n, o reading) bool {
	e := n.ending
	if !generalVerbs.has(e.words.first()) || !e.words.first().is(gerund) || !habitVerbs.has(o.verb()) {
		return false
	}
	e.words = e.words[1:]
	e.thing = topicOf(withoutDates(e.words))
	return len(e.thing) > 0 && o.isAbout(e)
}

// isAbout reports whether the statement is chiefly of what ended. A toaster oven is not a toaster, nor a new one the old.
func (r reading) isAbout(e ending) bool {
	head := headNoun(e.words.bare())
	i := r.words.index(func(t token) bool { return t.lemma == head.lemma })
	isNoun := func(t token) bool { return t.isContent() && t.start != r.verb().start }
	next := r.words.at(i + 1)
	neutral := next.is(participle|number|name) || timeWords.has(next) || classNouns.has(next) || commitments.has(next)
	modifies := isNoun(r.words.at(i)) && !head.is(name) && isNoun(next) && !neutral
	return e.thing.within(r.gist) && !modifies && (!formers.occurs(e.words) || !newness.occurs(r.words))
}

// concerns reports whether older is about newer's subject, or about the thing itself.
func concerns(n, o reading, thing topic) bool {
	subject := topicOf(o.subject)
	ofThing := subject.shared(thing) > 0 && !subject.minus(thing).hasKin()
	owned := o.isSo() && o.subject.first().isFirstPerson() && gadgets.has(o.subject.last()) // "My bike is a Ribble."
	return n.sameSubject(o) || n.bySpeaker() && (owned || ofThing || !o.hasVerb())
}

// isHabit reports whether a statement tells of something that comes round again.
func isHabit(r reading) bool {
	p := r.predicate
	values := findValues(p)
	onlyATime := len(values) == 1 && values[0].kind == kindTime
	return onlyATime || frequencies.occurs(p) || p.any(func(t token) bool { return t.in("every", "each") || weekdays.has(t) && t.is(plural) })
}

// namesOneDay reports whether the clause says on which day it happened.
func namesOneDay(c clause) bool { return singleDays.occurs(c.words) || weekdays.occurs(c.words) }
