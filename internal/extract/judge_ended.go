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
	if n := len(words); weekdays.has(words.last()) && !words.last().is(plural) && words.at(n-2).in("on", "last") && c.happened() {
		words = words[:n-2] // The day on which it ended.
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
	case losesJob(c, head):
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

// losesJob recognises "I was laid off", "I lost my job" and "Norvik let me go".
func losesJob(c clause, head phrase) bool {
	dismissed := c.passive && dismissals.begins(head) && !head.at(1).in("up")
	dismisses := c.tense <= past && dismissingMe.prefix(head) == len(withoutDates(head)) && c.subject.any(token.isName)
	return dismisses || isPerson(c) && (dismissed || c.happened() && jobLosses.begins(head))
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
