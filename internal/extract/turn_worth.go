package extract

// isWorthKeeping drops small talk: a clause must say something particular about someone or something identifiable.
func isWorthKeeping(c clause) bool {
	substance, particular := weigh(c.words)
	personal := c.words.any(func(t token) bool { return t.isFirstPerson() && t.word != "us" })
	switch {
	case substance == 0 || isStalling(c.words) || len(c.words) > longestClause:
		return false
	case !isEnglish(c.words), c.tense == imperative:
		return true
	case isChatter(c), secondPerson.occurs(c.words) && !particular && (substance < 3 || !personal):
		return false
	case len(c.subject) == 0 && len(standingClaims(c, "")) > 0, !c.hasVerb() && newPosts.occurs(c.words) && particular:
		return true // "Gone vegan", "first week at Oxbow done"
	case c.verb().is(auxiliary) && len(c.object()) == 0:
		return false
	case !c.hasVerb():
		stance := changes.occurs(c.words) || standingOrders.occurs(c.words) || preferring.occurs(c.words)
		figure := c.words.any(token.isNumber)
		pointed := stance || personal || particular && (substance >= 3 || figure)
		return pointed && substance >= 2 && !c.subject.first().is(conjunction)
	case c.tense == future:
		return hasFigure(c.words) || changes.occurs(c.words) || particular && !c.bySpeaker()
	case changeVerbs.begins(c.predicate) && particular,
		c.happened() && c.bySpeaker() && (endingVerbs.begins(c.predicate) || dismissals.begins(c.predicate)):
		return true
	case len(c.subject) == 0:
		reports := substance >= 2 && (c.tense != present || c.negated) && !praise.has(c.verb())
		return particular || personal || reports || diaryVerbs.has(c.verb())
	case c.bySpeaker():
		return particular || tellsOfSpeaker(c, substance)
	}
	return tellsOfAnother(c, substance, particular, personal)
}

// tellsOfSpeaker drops "I'm doing my best" and "I can use that", which need the conversation to mean anything.
func tellsOfSpeaker(c clause, substance int) bool {
	if abilities.occurs(c.words[:min(3, len(c.words))]) && !c.negated && !skills.has(c.verb()) {
		return false
	}
	told, _ := weigh(c.object())
	if told == 0 && len(c.object()) > 0 && !c.passive && c.tense != present {
		return false
	}
	return substance > 2 || !dependsOnContext(c.object())
}

func tellsOfAnother(c clause, substance int, particular, personal bool) bool {
	subject := c.subject.first()
	praises := praise.occurs(c.object().nounPhrase()) || praise.has(c.verb())
	switch {
	case subject.word == "there":
		return c.words.any(token.isNumber) || substance >= 2 && !praises && (particular || personal)
	case subject.is(pronoun|conjunction) && len(c.subject) == 1, pointers.has(subject), subject.is(possessive) && !subject.isFirstPerson():
		return particular && substance >= 2 && !praises
	case personal:
		return true
	}
	told, _ := weigh(c.object())
	if told == 0 && praises && (c.does("be") || c.does("look") || c.tense == progressive) {
		return false
	}
	return particular || changes.occurs(c.words) || substance >= 2 && subject.word == "the" || substance >= 3 && !praise.occurs(c.object())
}

// weigh counts the words that are more than politeness, and looks for a name, a number or a date among them.
func weigh(p phrase) (substance int, particular bool) {
	for i, t := range p {
		before, after := p.at(i-1), p.at(i+1)
		setOff := before.in(",") || interjections.has(before) || i == 0 && after.in(",")
		addressed := t.is(name) && after.in("", ",") && setOff
		counts := t.in("one") && after.isContent() && !pleasantries.has(after)
		if t.isContent() && !addressed && (counts || !pleasantries.has(t)) && !interjections.has(t) {
			substance++
			particular = particular || t.is(name|code|number) && (t.word != "one" || after.isContent()) || isCalendarWord(t)
		}
	}
	return substance, particular
}

// isChatter recognises talk about the conversation itself, or about the listener.
func isChatter(c clause) bool {
	reacts := c.bySpeaker() && reactions.begins(c.predicate) && !c.object().at(2).is(number)
	return reacts || secondPerson.occurs(c.subject) || chatter.begins(fillers.without(c.words))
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
// about the user. The less that its turn looks like a report, the more the clause itself must.
func isFinding(c clause, turn Turn) bool {
	ofUser := secondPerson.occurs(c.words) || relations.occurs(c.subject)
	if ofUser || !c.hasVerb() || c.tense >= future || len(c.words) > longestClause/2 || boilerplate.occurs(c.words) {
		return false
	}
	brief, working := len(turn.Text) <= briefTurn, turn.Role == "tool" || turn.Agent != "" || turn.Name != ""
	subject := c.subject.first()
	switch {
	case c.bySpeaker() || c.subject.any(token.isFirstPerson) && subject.word != "our":
		return c.happened() && findingVerbs.begins(c.predicate) && (brief || len(findValues(c.words)) > 0)
	case subject.is(pronoun), pointers.has(subject), praise.occurs(c.object().nounPhrase()):
		return false
	case brief:
		return len(findValues(c.words)) > 0 || subject.word == "the"
	}
	return working && (hasFigure(c.words) || c.words.any(ofClass(code)))
}

// isStalling recognises "one sec" and "testing 1 2 3".
func isStalling(p phrase) bool {
	small := func(t token) bool { return t.is(number) && len(t.lemma) == 1 || t.word == "123" }
	return !p.any(func(t token) bool { return t.isContent() && !stalling.has(t) && !small(t) || t.is(auxiliary) })
}
