package extract

import "slices"

// A tense places a clause in time, or outside it.
type tense int

const (
	verbless tense = iota
	present
	progressive
	perfect
	past
	future
	conditional
	imperative
)

// A clause is a phrase with its subject and verb found. Fillers such as "really" are in words alone.
type clause struct {
	words   phrase
	front   phrase // an adverbial before the subject: "In staging"
	subject phrase // empty when the speaker left out "I"
	// predicate begins at the main verb. In a passive, that is the participle.
	predicate        phrase
	tense            tense
	negated, passive bool
}

func (c clause) verb() token { return c.predicate.at(0) }

// does reports whether the main verb is a form of that one.
func (c clause) does(verb string) bool { return c.verb().lemma == verb }

func (c clause) object() phrase { return c.predicate.from(1) }

func (c clause) hasVerb() bool { return c.tense != verbless }

// bySpeaker reports whether the subject is "I" or "we", said or understood.
func (c clause) bySpeaker() bool {
	return c.hasVerb() && c.tense != imperative && (len(c.subject) == 0 || len(c.subject) <= 2 && speakers.has(c.subject[0]))
}

// holdsNow reports whether the clause describes a present state or habit.
func (c clause) holdsNow() bool { return c.tense == present || c.tense == progressive }

func (c clause) happened() bool { return c.tense == past || c.tense == perfect }

func parse(words phrase) clause {
	c := clause{words: words}
	p := fillers.without(words).trimmed()
	c.front = p[:frontLength(p)]
	p = p[len(c.front):].trimmed()
	verb := findVerb(p)
	if i := p.index(speakers.has); verb < 0 && i > 0 && i <= 4 && len(c.front) == 0 && findVerb(p[i:]) > 0 {
		c.front, p = p[:i], p[i:]
		verb = findVerb(p)
	}
	if i := contractedVerb(p, verb); i >= 0 {
		p[i], verb = asVerb(p[i], p.at(i+1)), i
	}
	if colon := p.index(func(t token) bool { return t.word == ":" }); verb < 0 && colon > 0 && isAttribute(p[:colon]) {
		p[colon], verb = asVerb(p[colon], token{}), colon
	}
	if verb < 0 {
		c.subject = p
		return c
	}
	c.subject = p[:verb].trimmed()
	for c.subject.last().is(adverb) || c.subject.last().word == "all" || c.subject.last().word == "both" {
		c.negated = c.negated || negations.has(c.subject.last())
		c.subject = c.subject[:len(c.subject)-1]
	}
	if n := len(c.subject); n >= 2 && negations.prefix(c.subject[n-2:]) == 2 {
		c.negated, c.subject = true, c.subject[:n-2]
	}
	c.readVerbs(p[verb:])
	if p[verb].word == "should" && c.verb().word == "be" && c.subject.at(0).word == "it" && len(findValues(c.object()[:min(2, len(c.object()))])) > 0 {
		c.tense = present // "It should be 4471" corrects a value.
	}
	if c.verb().word == "read" && c.tense == present && pastTimes.occurs(words) {
		c.tense = past
	}
	if speechVerbs.has(c.verb()) && authorities.has(c.subject.last()) {
		if relayed := parse(thatWord.strip(c.object())); len(relayed.subject) > 0 && relayed.hasVerb() {
			relayed.words = words
			return relayed
		}
	}
	c.straighten()
	return c
}

// isAttribute recognises the label of "Deadline: 5 May".
func isAttribute(label phrase) bool {
	return openAttributes.ends(label) || namedAttributes.ends(label) || amountAttributes.ends(label) || dateAttributes.ends(label)
}

// contractedVerb finds an 's that must be the verb, because the clause has no other.
func contractedVerb(p phrase, verb int) int {
	head := p.until(func(t token) bool { return t.is(punctuation | conjunction) })
	if verb >= 0 && verb < len(head) {
		return -1
	}
	for i := len(head) - 2; i > 0; i-- {
		if next := head[i+1]; head[i].word == "'s" && (next.is(number|participle|gerund|adverb|name|code) || isCalendarWord(next) || i+2 == len(head) && states[next.word] != "") {
			return i
		}
	}
	return -1
}

func asVerb(t, next token) token {
	t.word, t.lemma, t.class = "is", "be", auxiliary
	if next.is(participle) && (acquisitions.has(next) || endingVerbs.has(next) || changeVerbs.has(next)) {
		t.word, t.lemma = "has", "have"
	}
	return t
}

// straighten turns "Vera is my manager" into "my manager is Vera", so that both have one key.
func (c *clause) straighten() {
	role := c.object().until(func(t token) bool { return t.is(punctuation | conjunction) })
	if c.verb().lemma != "be" || !c.holdsNow() || c.negated || !c.subject.at(0).isName() || nameLength(c.subject) != len(c.subject) {
		return
	}
	head := role.nounPhrase()
	if role.at(0).is(possessive) && role[0].isFirstPerson() && (namedAttributes.has(head.last()) || role.at(1).word == "favourite") && !favourites.ends(role) ||
		role.at(0).word == "the" && len(head) == len(role) && namedAttributes.has(head.last()) && !offices.has(head.last()) {
		c.subject, c.predicate = role, slices.Concat(c.predicate[:1], c.subject)
	}
}

// frontLength measures an adverbial that precedes the subject.
func frontLength(p phrase) int {
	if colon := p[:min(len(p), 5)].index(func(t token) bool { return t.word == ":" }); colon > 0 && findVerb(p[colon+1:]) > 0 {
		return colon
	}
	first := p.at(0)
	fronted := first.is(preposition) || first.word == "when" || first.word == "whenever"
	if !fronted && !timeWords.has(first) && !isCalendarWord(first) && !first.is(number) {
		return 0
	}
	for i := 1; i < len(p); i++ {
		t, before := p[i], p[i-1]
		startsSubject := t.is(pronoun|determiner|possessive) && t.word != "'s" && !before.is(preposition|determiner|conjunction) && !timeWords.has(t)
		switch {
		case t.word == "," || startsSubject:
			return i
		case t.is(auxiliary) && first.is(preposition) && i > 2:
			return 2 + len(p[1:]) - len(p[1:].bare())
		case t.is(auxiliary), !fronted && !timeWords.has(t) && !isCalendarWord(t):
			return 0
		}
	}
	return 0
}

// findVerb gives the index of the verb that agrees with the subject, or -1.
func findVerb(p phrase) int {
	best, relative := -1, false
	for i, t := range p {
		before := p.at(i - 1)
		switch {
		case i > 0 && (t.is(pronoun) && !before.is(preposition) && before.word != "and" || relativeOpeners.has(t) && !before.is(conjunction|preposition) && !p.at(i+1).is(gerund)):
			if best >= 0 {
				return best
			}
			relative = true
		case best == 0 && p[0].is(gerund) && !t.is(punctuation|auxiliary|thirdPerson|pastForm):
		case best >= 0 && (t.is(punctuation|conjunction) || t.is(determiner|possessive) && !before.is(preposition)):
			return best
		case !canBeVerb(p, i):
		case relative:
			relative = p.at(i+1).is(participle|gerund) && t.is(auxiliary)
		case t.is(auxiliary):
			if best >= 0 && !yields(p, best, i) {
				return best
			}
			return i
		case best < 0 || yields(p, best, i):
			best = i
		}
	}
	return best
}

var (
	relativeOpeners = newTable(`that which who whom where when`)
	thatWord        = newTable(`that`)
	pastTimes       = newTable(`last ago yesterday recently just once`)
)

// canBeVerb tests agreement with the word before.
func canBeVerb(p phrase, i int) bool {
	t := p[i]
	if t.is(name) || p.at(i+1).word == "'s" || !t.is(auxiliary|baseForm|thirdPerson|pastForm|participle|gerund) {
		return false
	}
	for i > 0 && (p[i-1].is(adverb) || p[i-1].word == "longer" || p[i-1].word == "no" && p[i].word == "longer" || i > 1 && (p[i-1].word == "all" || p[i-1].word == "both")) {
		i--
	}
	before := p.at(i - 1)
	demonstrative := before.word == "this" || before.word == "that" || before.word == "these" || before.word == "those"
	switch {
	case i == 0:
		return !t.is(thirdPerson) || t.is(auxiliary) || !nounLikeVerbs.has(t) || p.at(1).is(determiner)
	case t.is(auxiliary):
		return before.word != "to" && t.word != "be" && t.word != "being" && (!before.is(determiner|possessive) || demonstrative || t.lemma == "be")
	case before.is(determiner) && !(demonstrative && !nounLikeVerbs.has(t)), before.is(possessive | preposition | auxiliary):
		return false
	case before.is(conjunction) && !relativeOpeners.has(before):
		return false
	case t.is(pastForm) && (!t.is(baseForm) || !nounLikeVerbs.has(t)):
		return true
	case t.is(thirdPerson):
		return !speakers.has(before) && (!before.is(number) || p.at(i-2).isContent()) && (i+1 < len(p) || !nounLikeVerbs.has(t))
	case t.is(baseForm):
		return before.is(pronoun|plural|conjunction) || isPlural(p[:i]) && (!nounLikeVerbs.has(t) || p.at(i+1).is(preposition|determiner|number))
	}
	return false
}

func isPlural(subject phrase) bool {
	head := subject.nounPhrase()
	return head.last().is(plural) && !head.last().is(name) || subject.at(len(head)).word == "and"
}

// yields reports whether the possible verb at i is better read as part of the subject of the verb at later.
func yields(p phrase, i, later int) bool {
	t, next := p[i], p[i+1]
	switch {
	case p.at(i - 1).is(pronoun), t.lemma == "say", objectOpeners.has(next) && !t.is(gerund):
		return false
	case i == 0 && t.is(gerund):
		return p[later].is(auxiliary) || !next.is(number) && (p[later].is(thirdPerson) && (!nounLikeVerbs.has(p[later]) || later+1 < len(p) && later <= 2) || changeVerbs.has(p[later]))
	case p[later].is(auxiliary):
		return true
	case i == 0 && t.is(baseForm):
		return later <= 4 && (nounLikeVerbs.has(t) || later <= 2 && !nounLikeVerbs.has(p[later])) && (p[later].is(thirdPerson|baseForm) || nounLikeVerbs.has(t))
	case !nounLikeVerbs.has(t) || t.is(pastForm):
		return false
	}
	return later == i+1 && t.is(thirdPerson) || !nounLikeVerbs.has(p[later]) && (!p[later].is(participle) || later == i+1)
}

// readVerbs follows auxiliaries to the main verb, and notes tense, voice and negation on the way.
func (c *clause) readVerbs(p phrase) {
	c.tense = simpleTense(p[0], len(c.subject) > 0)
	if c.tense == imperative && (diaryVerbs.has(p[0]) || p[0].word == "can" || p[0].word == "do" && (liking.has(p.at(2)) || diaryVerbs.has(p.at(2)))) {
		c.tense = present
	}
	for p[0].is(auxiliary) || p[0].lemma == "get" && p.at(1).is(participle) {
		rest := p[1:]
		for rest.at(0).is(adverb) || rest.begins("much", "rather") || negations.begins(rest) {
			c.negated = c.negated || negations.begins(rest)
			rest = rest[max(1, negations.prefix(rest)):]
		}
		next := rest.at(0)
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
		case aux != "be" && aux != "have" && next.word != "" && (next.is(baseForm|auxiliary) || !next.is(function|number|name) && (aux != "do" || c.negated)):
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

func simpleTense(verb token, hasSubject bool) tense {
	switch verb.word {
	case "will", "shall":
		return future
	case "would", "could", "might", "may", "should":
		return conditional
	case "was", "were", "did", "had":
		return past
	case "been":
		return perfect
	case "am", "is", "are", "have", "must", "cost":
		return present
	}
	switch {
	case verb.is(pastForm|participle) && (!verb.is(baseForm) || verb.is(pastForm) && verb.word != "read" && verb.word != "let"):
		return past
	case verb.is(gerund):
		return progressive
	case hasSubject || verb.is(thirdPerson):
		return present
	}
	return imperative
}
