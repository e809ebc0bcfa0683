package extract

// asserts reports whether the speaker puts the clause forward as true.
func asserts(c clause) bool {
	words := c.words
	head := words.until(func(t token) bool { return t.is(conjunction) && t.word != "and" || t.word == "," && c.hasVerb() })
	switch {
	case isQuestion(words), conditions.begins(words), doubts.occurs(words), words.any(ofClass(speech)):
		return false
	case c.tense == imperative:
		return standingOrders.occurs(head) && !encouragements.begins(c.predicate) || lastingOrders.occurs(words) || setsStyle(head)
	case c.tense == conditional:
		return lastingOrders.occurs(words) && !conditions.occurs(words) || c.does("prefer") || wouldRather.occurs(head)
	case c.tense == future && (conditions.occurs(words) || hedges.begins(words)):
		return false
	case wishVerbs.begins(c.predicate), fictions.occurs(head), isInvented(c):
		return false
	}
	return !isHearsay(c)
}

// isHearsay reports whether the clause relays a belief, or the words of a source that may be wrong.
func isHearsay(c clause) bool {
	if c.words.at(len(c.front)).word == ":" && c.front.first().is(name) && c.subject.any(token.isFirstPerson) {
		return true
	}
	if accordingTo.occurs(c.words) {
		return !authorities.occurs(c.words.after(accordingTo).nounPhrase())
	}
	reports := c.does("say") || c.does("think") || len(c.object()) == 0 || findVerb(c.object().bare().from(1)) >= 0
	return speechVerbs.has(c.verb()) && reports && !authorities.occurs(c.subject)
}

// setsStyle recognises "keep answers short", which is of all answers, unlike "write a short answer".
func setsStyle(request phrase) bool {
	counted := request.any(func(t token) bool { return t.is(determiner|number) && !t.in("the") })
	return !counted && deliverables.occurs(request) && request.any(isOption)
}

// isInvented recognises "In my novel, I live in Paris". What is said of the work's own characters is kept.
func isInvented(c clause) bool {
	return c.front.first().in("in") && inventions.ends(c.front.trimmed()) && c.bySpeaker() && !authoring.has(c.verb())
}
