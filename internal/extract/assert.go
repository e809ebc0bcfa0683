package extract

import "slices"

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

// isWorthKeeping drops small talk: a clause must say something particular about someone or something identifiable.
func isWorthKeeping(c clause) bool {
	substance, particular := weigh(c.words)
	personal := c.words.any(token.isFirstPerson)
	subject := c.subject.at(0)
	switch {
	case substance == 0 || len(c.words) > longestClause:
		return false
	case !isEnglish(c.words), c.tense == imperative:
		return true
	case isChatter(c), secondPerson.occurs(c.words) && !particular && (substance < 3 || !personal):
		return false
	case !c.hasVerb():
		stance := changes.occurs(c.words) || standingOrders.occurs(c.words) || preferring.occurs(c.words)
		return substance >= 2 && !subject.is(conjunction) && (stance || personal || particular && (substance >= 3 || c.words.any(token.isNumber)))
	case c.tense == future:
		return slices.ContainsFunc(findValues(c.words), func(v value) bool { return v.kind != kindName }) || changes.occurs(c.words) || particular && !c.bySpeaker()
	case len(c.subject) == 0:
		return particular || personal || substance >= 2 && (c.tense != present || c.negated) || diaryVerbs.has(c.verb()) || changeVerbs.begins(c.predicate) || endingVerbs.begins(c.predicate)
	case c.bySpeaker():
		return true
	case subject.is(pronoun|conjunction) && len(c.subject) == 1 || pointers.has(subject):
		return particular && substance >= 2 && !pleasantries.occurs(c.object().nounPhrase()) || subject.word == "there" && (personal && substance >= 2 || c.words.any(token.isNumber))
	}
	praise, _ := weigh(c.object())
	return personal || (praise > 0 || !c.object().any(token.isContent) || c.verb().lemma != "be" && c.verb().lemma != "look") &&
		(particular || substance >= 2 && subject.word == "the" || substance >= 3 && !pleasantries.occurs(c.object()) || changes.occurs(c.words))
}

// weigh counts the words that are more than politeness, and looks for a name, a number or a date among them.
func weigh(p phrase) (substance int, particular bool) {
	for i, t := range p {
		before, after := p.at(i-1), p.at(i+1)
		addressed := t.is(name) && (after.word == "" || after.word == ",") && (before.word == "," || interjections.has(before) || i == 0 && after.word == ",")
		if t.isContent() && !addressed && !pleasantries.has(t) && !interjections.has(t) {
			substance++
			particular = particular || t.is(name|code|number) && t.word != "one" || isCalendarWord(t)
		}
	}
	return substance, particular
}

// isChatter recognises talk about the conversation itself, or about the listener.
func isChatter(c clause) bool {
	return secondPerson.occurs(c.subject) || chatter.begins(fillers.without(c.words)) || c.bySpeaker() && reactions.begins(c.predicate)
}

// isEnglish guesses whether the grammar rules apply. What they cannot read is kept whole.
func isEnglish(p phrase) bool {
	foreign := 0
	for _, t := range p {
		switch {
		case foreignGrammar.has(t) && !t.is(name):
			foreign += 2
		case t.is(function|baseForm|thirdPerson|pastForm|gerund) && !t.is(punctuation):
			foreign--
		case len(t.word) > 0 && t.word[0] >= 0xCD && !t.is(punctuation):
			foreign += len(t.word) / 5
		}
	}
	return foreign < 2
}

// isFinding reports whether an agent's clause is a result of its own, rather than advice, general knowledge or talk
// about the user. A brief turn is given the benefit of the doubt.
func isFinding(c clause, brief bool) bool {
	if !c.hasVerb() || c.tense >= future || len(c.words) > longestClause/2 || secondPerson.occurs(c.words) || boilerplate.occurs(c.words) || relations.occurs(c.subject) {
		return false
	}
	values := findValues(c.words)
	if c.bySpeaker() || c.subject.any(token.isFirstPerson) && c.subject.at(0).word != "our" {
		return c.happened() && findingVerbs.begins(c.predicate) && (len(values) > 0 || brief)
	}
	if c.subject.at(0).is(pronoun) || pointers.has(c.subject.at(0)) || pleasantries.occurs(c.object().nounPhrase()) {
		return false
	}
	figure := c.words.any(func(t token) bool { return t.is(code) }) || slices.ContainsFunc(values, func(v value) bool { return v.kind != kindName && v.kind != kindYear })
	return figure || brief && (len(values) > 0 || c.subject.at(0).word == "the")
}
