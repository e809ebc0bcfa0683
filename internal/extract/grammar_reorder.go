package extract

import "slices"

// straighten turns "Vera is my manager" into "my manager is Vera", so that both have one key.
func (c *clause) straighten() {
	if !c.isSo() || len(c.subject) == 0 {
		return
	}
	role := c.object().until(ofClass(punctuation | conjunction))
	head, first := role.nounPhrase(), role.first()
	named, mine := nameLength(c.subject) == len(c.subject), first.is(possessive) && first.isFirstPerson()
	definite := first.in("the") && len(head) == len(role) && (!offices.has(head.last()) || len(role) > 2)
	sole := namedAttributes.has(head.last()) && (mine || definite)
	favourite := mine && role.at(1).in("favourite") && !favourites.ends(role) && !c.subject.any(ofClass(function))
	if favourite || named && (sole || len(role) == 1 && first.in("home")) {
		c.subject, c.predicate = role, slices.Concat(c.predicate[:1], c.subject)
	}
}

// uncleave turns "black is how I take my coffee" into "I take my coffee black".
func (c *clause) uncleave() {
	n := clefts.prefix(c.object())
	if !c.isSo() || n == 0 || !c.subject.hasContent() && len(c.front) == 0 {
		return
	}
	if rest := c.object()[n:].until(token.isPunctuation); speakers.has(rest.first()) && rest.at(1).is(baseForm) {
		c.front, c.subject, c.predicate = nil, rest[:1], slices.Concat(rest[1:], c.front, c.subject)
	}
}

// turnToSpeaker reads "they made me manager" as "I was made manager".
func (c *clause) turnToSpeaker() {
	if len(c.subject) != 1 || !c.subject[0].in("they") || !c.happened() || !c.object().first().in("me") {
		return
	}
	passive := slices.Concat(c.predicate[:1], c.predicate[2:])
	if n := promotions.prefix(passive); n > 0 && professions.has(headNoun(passive[n:])) || dismissals.begins(passive) {
		c.subject, c.predicate, c.passive = nil, passive, true
	}
}

// relayed reads "the doctor says my pulse is 60" as what the doctor says.
func (c clause) relayed() (clause, bool) {
	if !speechVerbs.has(c.verb()) || !authorities.has(c.subject.last()) {
		return clause{}, false
	}
	said := c.object()
	if said.first().in("that") {
		said = said[1:]
	}
	inner := parse(said)
	inner.words = c.words
	return inner, len(inner.subject) > 0 && inner.hasVerb()
}

// findDeed reads "we had to move the date" as "we moved the date", and "I got the date moved" as "the date was moved".
func (c *clause) findDeed() {
	if c.tense != past || c.negated || c.passive {
		return
	}
	if n := lightStarts.prefix(c.predicate); n > 0 && (changeVerbs.begins(c.predicate[n:]) || endingVerbs.begins(c.predicate[n:])) {
		c.predicate = c.predicate[n:]
		return
	}
	thing := c.object().nounPhrase()
	if done := thing.last(); c.does("get") && len(thing) > 2 && thing[0].in("the", "my", "our") && done.is(participle) && changeVerbs.has(done) {
		c.subject, c.predicate, c.passive = thing[:len(thing)-1], c.predicate[len(thing):], true
	}
}
