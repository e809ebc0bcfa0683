package extract

// asserts reports whether the speaker puts the clause forward as true.
func asserts(c clause) bool {
	words := c.words
	head := words.until(func(t token) bool { return t.is(conjunction) && t.word != "and" || t.word == "," && c.hasVerb() })
	switch {
	case isQuestion(words), conditions.begins(words), doubts.occurs(words), words.any(func(t token) bool { return t.is(speech) }):
		return false
	case c.tense == imperative:
		return standingOrders.occurs(head) && !encouragements.begins(c.predicate) || lastingOrders.occurs(words) ||
			deliverables.occurs(head) && head.any(func(t token) bool { return optionOf(t) != "" }) && !head.any(func(t token) bool { return t.is(determiner|number) && t.word != "the" })
	case c.tense == conditional:
		return lastingOrders.occurs(words) && !conditions.occurs(words) || c.verb().lemma == "prefer" || wouldRather.occurs(head)
	case c.tense == future && (conditions.occurs(words) || hedges.begins(words)):
		return false
	case wishVerbs.begins(c.predicate), fictions.occurs(head):
		return false
	}
	return !isHearsay(c)
}

// isHearsay reports whether the clause relays a belief, or the words of a source that may be wrong.
func isHearsay(c clause) bool {
	if c.words.at(len(c.front)).word == ":" && c.front.at(0).is(name) && c.subject.any(token.isFirstPerson) {
		return true
	}
	if accordingTo.occurs(c.words) {
		return !authorities.occurs(c.words.after(accordingTo).nounPhrase())
	}
	return speechVerbs.has(c.verb()) && !authorities.occurs(c.subject) && (findVerb(c.object().bare().from(1)) >= 0 || len(c.object()) == 0 || c.verb().lemma == "say" || c.verb().lemma == "think")
}
