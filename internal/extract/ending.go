package extract

import "slices"

// An ending is what a statement says is over.
type ending struct {
	words phrase
	thing topic
	// itself means that the thing is the statement's subject: "the demo was cancelled".
	itself bool
}

func findEnding(c clause) ending {
	words, itself := endedWords(c)
	if dependsOnContext(words) {
		return ending{}
	}
	return ending{words, topicOf(withoutDates(endingNoise.without(words))), itself}
}

func endedWords(c clause) (words phrase, itself bool) {
	head := headOf(c.predicate)
	switch noLonger := c.negated && lastingEnd.occurs(c.words); {
	case noLonger && c.passive && !c.bySpeaker():
		return slices.Concat(c.subject, head), true
	case noLonger:
		return slices.Concat(c.front, head), false
	case len(c.words.after(noMore)) > 0 && !c.words.after(noMore).first().in("than"):
		return headOf(c.words.after(noMore)), false
	case c.negated || !c.hasVerb():
		return nil, false
	case c.tense == past && bygones.begins(head) && !bygones.occurs(c.predicate.from(2)) && !c.predicate.at(len(head)).in("and"):
		return head.from(2), false
	case isPerson(c) && (c.passive && dismissals.begins(head) && !head.at(1).in("up") || c.happened() && jobLosses.begins(head)):
		return tokenise("job", 0), false
	case c.tense <= past && dismissingMe.prefix(head) == len(withoutDates(head)) && c.subject.any(token.isName):
		return tokenise("job", 0), false
	case c.happened() && head.begins("take", "me", "off"):
		return head[3:].nounPhrase(), false
	case isPerson(c) && c.happened() && c.does("graduate") && !withoutDates(head[1:]).hasContent():
		return tokenise("school", 0), false
	case isPerson(c) && c.holdsNow() && weariness.begins(head) && !head.any(token.isNumber) && !amountAttributes.has(head.last()):
		return head[weariness.prefix(head):], false
	case c.happened() && c.does("finish") && isPerson(c) && head.at(1).is(name|possessive|determiner):
		return head[1:].nounPhrase(), false
	case c.happened() && len(givenAway(head)) > 0:
		return givenAway(head), false
	case subjectIsOver(c, head):
		return c.subject, true
	case c.happened() && len(separable(head)) > 0:
		return separable(head), false
	}
	n := endingVerbs.prefix(head)
	object := head[n:].until(afterthoughts.has)
	switch {
	case n == 0, !c.happened() && !c.does("be"), object.first().is(preposition), isPassing(c, object):
		return nil, false
	case len(object) == 0 && resignations.has(c.verb()):
		return tokenise("job", 0), false
	}
	return object, false
}

// subjectIsOver recognises "was cancelled", "died" and "is over".
func subjectIsOver(c clause, head phrase) bool {
	wasEnded := c.passive && (endingVerbs.begins(head) || losses.begins(head)) && !isPassing(c, c.subject)
	if c.holdsNow() {
		atTimes := head.any(isQualifier) && !forever.occurs(head) // "The shop is closed on Mondays."
		return wasEnded && !atTimes || overNow.prefix(head) == len(head) && (c.passive || len(head) > 1)
	}
	return c.happened() && !c.bySpeaker() && (wasEnded || demises.begins(head) || c.does("end") && !head.at(1).in("up"))
}

// isPassing tells "I dropped my phone" and "we closed the deal" from "I dropped my course" and "we closed our shop".
func isPassing(c clause, object phrase) bool {
	if commitments.occurs(object) || forever.occurs(c.words) {
		return false
	}
	switch c.verb().lemma {
	case "close", "pause":
		return true
	case "leave":
		return !object.first().isName()
	}
	return mishaps.has(c.verb()) && !c.subject.first().in("we") && object.first().is(determiner|possessive)
}

// givenAway gives X in "gave my X to …" and "swapped the X for …".
func givenAway(predicate phrase) phrase {
	thing := predicate.from(1).nounPhrase()
	rest := predicate.from(2 + len(thing))
	lent := rest.any(word("to", "for")) || temporary.occurs(rest) && !namesOneDay(clause{words: rest})
	owned := thing.first().is(possessive) || thing.first().in("the") && exchanges.has(predicate.first())
	if !disposals.begins(phrase{predicate.first(), predicate.at(1 + len(thing))}) || !owned || lent {
		return nil
	}
	return thing
}

// separable gives X in "gave X up", "gave X back" and "let X go".
func separable(predicate phrase) phrase {
	object := predicate.from(1).until(func(t token) bool { return t.is(preposition) || t.in("back", "away", "go") })
	if !partingVerbs.begins(phrase{predicate.first(), predicate.at(1 + len(object))}) || dependsOnContext(object) {
		return nil
	}
	return object
}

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
	return n.sameSubject(o) || n.bySpeaker() && (ofThing || !o.hasVerb())
}

// reverses finds one statement denying what the other affirms, or taking up again what the other ended.
func reverses(n, o reading) bool {
	if !n.sameSubject(o) || !isDefinite(n.clause) || dependsOnContext(n.object()) || dependsOnContext(o.object()) {
		return false
	}
	if e := o.ending; len(e.thing) > 0 && !e.itself && !n.denies() && n.isStanding() && resumptions.occurs(n.words) {
		return e.thing.within(n.topic)
	}
	if got := topicOf(withoutDates(n.object().nounPhrase())); n.happened() && !n.negated && o.does("have") && o.denies() && o.holdsNow() {
		lacked := topicOf(headOf(o.object()))
		return (n.does("get") || n.does("buy")) && len(got) > 0 && got.within(lacked) && lacked.within(got) && !n.object().any(word("for"))
	}
	if n.happened() && !n.negated && n.does("start") && o.negated && o.holdsNow() { // "I've started drinking coffee."
		begun, denied := topicOf(withoutDates(headOf(n.object()))), topicOf(o.front, headOf(o.predicate))
		return len(begun) > 0 && begun.within(denied) && denied.within(begun)
	}
	hedged := mentalVerbs.has(n.verb()) || exceptions.occurs(o.words) || exceptions.occurs(n.words)
	if n.denies() == o.denies() || !n.does(o.verb().lemma) || hedged || !n.holdsNow() || !o.holdsNow() {
		return false
	}
	said := func(r reading) topic { return topicOf(r.front, endingNoise.without(headOf(r.predicate))) }
	denied, affirmed := said(n), said(o)
	if o.denies() {
		denied, affirmed = affirmed, denied
	}
	return len(denied) > 0 && denied.within(affirmed) && (affirmed.within(denied) || n.denies() && len(n.object()) > 0 || n.changes)
}

// dependsOnContext reports whether p has a word such as "it", whose meaning another turn need not share.
func dependsOnContext(p phrase) bool {
	p = headOf(p)
	from, to := contextWords.find(p)
	return from >= 0 && !timeWords.has(p.at(to))
}
