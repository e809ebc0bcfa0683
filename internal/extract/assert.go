package extract

// asserts reports whether the speaker puts the clause forward as true.
func asserts(c clause) bool {
	words := c.words
	head := words.until(func(t token) bool { return t.is(conjunction) && t.word != "and" || t.word == "," && c.hasVerb() })
	switch {
	case isQuestion(words), conditions.begins(words), doubts.occurs(words), words.any(func(t token) bool { return t.is(speech) }):
		return false
	case c.tense == imperative:
		return standingOrders.occurs(head) && !pleasantries.has(c.verb()) || lastingOrders.occurs(words)
	case c.tense == conditional:
		return c.predicate.at(0).word == "rather" || c.verb().lemma == "prefer" || wouldRather.occurs(head)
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
	return speechVerbs.has(c.verb()) && !authorities.occurs(c.subject) && (findVerb(c.object().bare().from(1)) >= 0 || c.verb().lemma == "say" || c.verb().lemma == "think")
}

// isWorthKeeping drops small talk: a clause must say something particular about someone or something identifiable.
func isWorthKeeping(c clause) bool {
	substance, particular := 0, false
	for i, t := range c.words {
		addressed := t.is(name) && c.words.at(i+1).word == "" && (c.words.at(i-1).word == "," || interjections.has(c.words.at(i-1))) || t.is(name) && i == 0 && c.words.at(1).word == ","
		if t.isContent() && !addressed && !pleasantries.has(t) && !interjections.has(t) {
			substance++
			particular = particular || t.is(name|code|number) && t.word != "one" || isCalendarWord(t)
		}
	}
	personal := c.words.any(token.isFirstPerson)
	switch subject := c.subject.at(0); {
	case substance == 0 || len(c.words) > longestClause:
		return false
	case !isEnglish(c.words):
		return true
	case c.tense == imperative:
		return true
	case secondPerson.occurs(c.subject), secondPerson.occurs(c.words) && !particular && (substance < 3 || !personal):
		return false
	case !c.hasVerb():
		return substance >= 2 && (particular || personal || changes.occurs(c.words) || standingOrders.occurs(c.words) || preferring.occurs(c.words))
	case len(c.subject) == 0:
		return particular || personal || substance >= 2 || changeVerbs.begins(c.predicate) || endingVerbs.begins(c.predicate)
	case c.bySpeaker():
		return true
	case subject.is(pronoun) && subject.word != "there" || len(c.subject) == 1 && subject.is(determiner):
		return particular && substance >= 2
	}
	return particular || personal || substance >= 3 || substance == 2 && !pleasantries.occurs(c.object())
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

// isFinding reports whether an agent's clause is a result of its own, rather than advice or talk about the user.
func isFinding(c clause) bool {
	if !c.hasVerb() || c.tense >= future || secondPerson.occurs(c.words) || boilerplate.occurs(c.words) || relations.occurs(c.subject) {
		return false
	}
	if c.bySpeaker() || c.subject.any(token.isFirstPerson) && c.subject[0].word != "our" {
		return c.happened() && findingVerbs.begins(c.predicate) && len(findValues(c.words)) > 0
	}
	return !c.subject[0].is(pronoun) && !pleasantries.occurs(c.object().nounPhrase()) && len(findValues(c.words)) > 0 ||
		c.subject[0].word == "the" && states[c.predicate.last().word] != ""
}
