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

func (c clause) verb() token { return c.predicate.first() }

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

// isSo reports whether the clause says that its subject is something, now.
func (c clause) isSo() bool { return c.does("be") && c.holdsNow() && !c.negated }

func (c clause) happened() bool { return c.tense == past || c.tense == perfect }

// parse finds the parts of one clause. What it cannot parse is verbless, with every word in its subject.
func parse(words phrase) clause {
	c := clause{words: words}
	p := fillers.without(words).trimmed()
	c.front = p[:frontLength(p)]
	p = p[len(c.front):].trimmed()
	verb := findVerb(p)
	if i := p.upTo(5).index(speakers.has); verb < 0 && i > 0 && len(c.front) == 0 && findVerb(p[i:]) > 0 {
		c.front, p = p[:i], p[i:]
		verb = findVerb(p)
	}
	if verb < 0 && speakers.has(p.first()) && p.at(1).isContent() && !p[1].is(name|code|number) {
		verb = 1 // What follows "I" is a verb, listed or not.
	}
	if i := hiddenVerb(p, verb); i >= 0 {
		p[i], verb = asVerb(p[i], p.at(i+1)), i
	}
	if verb < 0 {
		c.subject = p
		return c
	}
	c.readSubject(p[:verb].trimmed())
	c.readVerbs(p[verb:])
	if relayed, ok := c.relayed(); ok {
		return relayed
	}
	c.findDeed()
	c.straighten()
	c.uncleave()
	c.turnToSpeaker()
	return c
}

// frontLength measures an adverbial that precedes the subject.
func frontLength(p phrase) int {
	if colon := p[:min(len(p), 5)].index(word(":")); colon > 0 && findVerb(p[colon+1:]) > 0 {
		return colon
	}
	first := p.first()
	fronted := first.is(preposition) || first.in("when", "whenever")
	if !fronted && !timeWords.has(first) && !isCalendarWord(first) && !first.is(number) {
		return 0
	}
	for i := 1; i < len(p); i++ {
		t, before := p[i], p[i-1]
		continues := t.in("'s") || before.is(preposition|determiner|conjunction) || timeWords.has(t)
		startsSubject := t.is(pronoun|determiner|possessive) && !continues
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

// hiddenVerb finds what stands for "is" in a clause with no other verb: an 's, or the colon of "Deadline: 5 May".
func hiddenVerb(p phrase, verb int) int {
	head := p.until(ofClass(punctuation | conjunction))
	if verb >= 0 && verb < len(head) {
		return -1
	}
	for i := len(head) - 2; i > 0; i-- {
		next := head[i+1]
		isState := i+2 == len(head) && states[next.word] != ""
		if head[i].in("'s") && (next.is(number|participle|gerund|adverb|name|code) || isCalendarWord(next) || isState) {
			return i
		}
	}
	colon := p.index(word(":"))
	labelled := func(attributes table) bool { return attributes.ends(p[:colon]) }
	if verb < 0 && colon > 0 && slices.ContainsFunc([]table{openAttributes, namedAttributes, amountAttributes, dateAttributes}, labelled) {
		return colon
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

// readSubject leaves out the adverbs before the verb, and notes a negation among them.
func (c *clause) readSubject(p phrase) {
	for p.last().is(adverb) || p.last().in("all", "both") {
		c.negated = c.negated || negations.has(p.last())
		p = p[:len(p)-1]
	}
	if n := len(p); n >= 2 && negations.prefix(p[n-2:]) == 2 {
		c.negated, p = true, p[:n-2]
	}
	c.subject = p
}
