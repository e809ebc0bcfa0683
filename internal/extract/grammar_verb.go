package extract

// findVerb gives the index of the verb that agrees with the subject, or -1. Many nouns are spelled as verbs,
// so a first guess yields to a likelier one. The verb of a relative clause is passed over.
func findVerb(p phrase) int {
	best, relative := -1, false
	for i, t := range p {
		newPhrase := t.is(punctuation|conjunction) || t.is(determiner|possessive) && !p.at(i-1).is(preposition)
		switch {
		case opensInnerClause(p, i):
			if best >= 0 {
				return best
			}
			relative = true
		case best == 0 && p[0].is(gerund) && !t.is(punctuation|auxiliary|thirdPerson|pastForm): // "Having a dog is …"
		case best >= 0 && newPhrase:
			return best
		case !canBeVerb(p, i):
		case relative:
			relative = t.is(auxiliary) && p.at(i+1).is(participle|gerund)
		case t.is(auxiliary) && best >= 0 && !yields(p, best, i):
			return best
		case t.is(auxiliary):
			return i
		case best < 0 || yields(p, best, i):
			best = i
		}
	}
	return best
}

func opensInnerClause(p phrase, i int) bool {
	t, before := p[i], p.at(i-1)
	if i == 0 || before.is(preposition) {
		return false
	}
	return t.is(pronoun) && !before.in("and") || relativeOpeners.has(t) && !before.is(conjunction) && !p.at(i+1).is(gerund)
}

// canBeVerb tests agreement with the word before.
func canBeVerb(p phrase, i int) bool {
	t, next := p[i], p.at(i+1)
	if t.is(name) || next.in("'s") || !t.is(auxiliary|baseForm|thirdPerson|pastForm|participle|gerund) {
		return false
	}
	subject := p[:i]
	for subject.last().is(adverb) || len(subject) > 1 && subject.last().in("all", "both") {
		subject = subject[:len(subject)-1]
	}
	if n := len(subject); subject.at(n-2).in("no") && subject.last().in("longer") {
		subject = subject[:n-2]
	}
	before, nounLike := subject.last(), nounLikeVerbs.has(t)
	demonstrative := before.in("this", "that", "these", "those")
	switch {
	case len(subject) == 0:
		return !t.is(thirdPerson) || t.is(auxiliary) || !nounLike || p.at(1).is(determiner)
	case t.is(auxiliary):
		return !before.in("to") && !t.in("be", "being") && (!before.is(determiner|possessive) || demonstrative || t.lemma == "be")
	case before.is(determiner) && (!demonstrative || nounLike), before.is(possessive | preposition | auxiliary):
		return false
	case before.is(conjunction) && !relativeOpeners.has(before):
		return false
	case t.is(pastForm) && (!t.is(baseForm) || !nounLike):
		return true
	case t.is(thirdPerson):
		counted := before.is(number) && !subject.at(len(subject)-2).isContent()
		return !speakers.has(before) && !counted && (next.word != "" || !nounLike)
	case t.is(baseForm):
		return before.is(pronoun|plural|conjunction) || isPlural(subject) && (!nounLike || next.is(preposition|determiner|number))
	}
	return false
}

func isPlural(subject phrase) bool {
	head := subject.nounPhrase()
	return head.last().is(plural) && !head.last().is(name) || head.last().in("staff", "police") || subject.at(len(head)).word == "and"
}

// yields reports whether the possible verb at i is better read as part of the subject of the verb at j.
func yields(p phrase, i, j int) bool {
	t, next, later := p[i], p[i+1], p[j]
	nounLike, laterNounLike := nounLikeVerbs.has(t), nounLikeVerbs.has(later)
	switch {
	case p.at(i - 1).is(pronoun), t.lemma == "say", objectOpeners.has(next) && !t.is(gerund):
		return false
	case later.is(auxiliary):
		return true
	case i == 0 && t.is(gerund): // "Shipping takes …"
		agrees := later.is(thirdPerson) && (!laterNounLike || j <= 2 && j+1 < len(p))
		return !next.is(number) && (agrees || changeVerbs.has(later))
	case i == 0 && t.is(baseForm): // "Book club meets …"
		return nounLike && j <= 4 || j <= 2 && !laterNounLike && later.is(thirdPerson|baseForm)
	case !nounLike || t.is(pastForm):
		return false
	case j == i+1: // "Incident alerts post …"
		return t.is(thirdPerson) || !laterNounLike
	}
	return !laterNounLike && !later.is(participle)
}

// readVerbs follows auxiliaries to the main verb, and notes tense, voice and negation on the way.
func (c *clause) readVerbs(p phrase) {
	c.tense = c.tenseOf(p)
	for p[0].is(auxiliary) || p[0].lemma == "get" && p.at(1).is(participle) {
		rest := p[1:]
		for rest.first().is(adverb) || rest.begins("much", "rather") || negations.begins(rest) {
			c.negated = c.negated || negations.begins(rest)
			rest = rest[max(1, negations.prefix(rest)):]
		}
		next := rest.first()
		switch aux := p[0].lemma; {
		case aux == "have" && next.word == "got" && !rest.at(1).is(participle):
			rest = append(phrase{p[0]}, rest[1:]...)
			c.predicate = rest
			return
		case aux == "have" && (next.is(participle) || next.word == "been"):
			c.shift(present, perfect)
		case aux == "be" && next.is(gerund):
			c.shift(perfect, progressive)
			c.shift(present, progressive)
		case aux == "be" && next.word == "being":
		case (aux == "be" || aux == "get") && next.is(participle):
			c.passive = true
		case aux != "be" && aux != "have" && next.is(baseForm|auxiliary):
		case aux != "be" && aux != "have" && next.isContent() && !next.is(number|name) && (aux != "do" || c.negated): // An unlisted verb.
		default:
			c.predicate = append(phrase{p[0]}, rest...)
			return
		}
		p = rest
	}
	c.predicate = p
}

func (c *clause) shift(from, to tense) {
	if c.tense == from {
		c.tense = to
	}
}

// tenseOf reads the first word of a verb group. With no subject, a plain verb is a request unless diaries use it.
func (c *clause) tenseOf(p phrase) tense {
	verb := p.first()
	switch {
	case p.begins("should", "be") && (c.subject.first().in("it") || identifiers.has(c.subject.last())) && len(findValues(p[2:].upTo(2))) > 0:
		return present // "It should be 4471" corrects a value.
	case verb.in("will", "shall"):
		return future
	case verb.in("would", "could", "might", "may", "should"):
		return conditional
	case verb.in("been"):
		return perfect
	case verb.in("am", "is", "are", "have", "must", "can", "cost"):
		return present
	case verb.in("was", "were"), verb.in("let") && len(c.subject) > 0 && p.any(word("go")),
		verb.in("read") && len(c.subject) > 0 && pastTimes.occurs(c.words):
		return past
	case verb.is(pastForm) && !verb.in("read", "let"), verb.is(participle) && !verb.is(baseForm):
		return past
	case verb.is(gerund):
		return progressive
	case len(c.subject) > 0, verb.is(thirdPerson), diaryVerbs.has(verb), verb.in("do") && (liking.has(p.at(2)) || diaryVerbs.has(p.at(2))):
		return present
	}
	return imperative
}
