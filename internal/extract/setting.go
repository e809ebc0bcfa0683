package extract

import (
	"slices"
	"strings"
)

// A setting is a clause that gives a thing one typed value: a price, a date, a place, a state.
type setting struct {
	thing phrase // what has the value
	verb  token  // zero when it adds nothing to the kind, as "is" does
	kind  string
	value phrase
	link  string // the preposition before the value
	// scope is the rest of the clause, which may narrow where the value holds: "in staging", "on weekdays".
	scope phrase
	// grain tells how finely a place is given. A thing is in a town, on a street and on a floor at once.
	grain string
	// changed means that the clause tells of a change to this value.
	changed bool
	// exclusive means that the wording leaves no room for a second value.
	exclusive bool
}

// Kinds of value that the verb gives, not the value's own form.
const (
	kindPlace = "location"
	kindState = "state"
	kindOpen  = "value"
)

func findSetting(c clause) (setting, bool) {
	head := headOf(c.object())
	s := setting{thing: c.subject, scope: c.front}
	if c.bySpeaker() || c.subject.first().word == "there" {
		s.thing = nil
	}
	if !lightVerbs.has(c.verb()) || hasParticle(c) {
		s.verb = c.verb()
	}
	switch {
	case !setsAnything(c, head):
		return s, false
	case tellsOfNewValue(c, head) && s.readChange(head):
		return s, true
	case tellsOfPresentValue(c, head):
		return s, s.readState(c, head)
	}
	return s, false
}

// setsAnything rules out denials, plans, needs, feelings, and values that belong to a clause within the clause.
func setsAnything(c clause, head phrase) bool {
	planned := c.tense >= future && !changes.occurs(c.words) || planVerbs.begins(c.predicate) && head.at(1).is(baseForm)
	embeds := mentalVerbs.has(c.verb()) || head.until(token.isNumber).any(ofClass(auxiliary))
	felt := c.bySpeaker() && (c.does("need") || c.passive && topicLinks.has(head.first()))
	return c.hasVerb() && !c.negated && !planned && !embeds && !felt
}

func tellsOfNewValue(c clause, head phrase) bool {
	shifts := changeVerbs.begins(c.predicate) || directions.occurs(head) && !journeys.has(c.verb())
	return shifts && (c.happened() || c.tense == progressive || c.does("be"))
}

func tellsOfPresentValue(c clause, head phrase) bool {
	switch c.tense {
	case progressive:
		return lastingActivities.has(c.verb()) || changes.occurs(c.words)
	case perfect:
		return reportedFigures.begins(c.predicate) || tallies.has(c.verb()) && approximations.strip(head).first().is(number)
	case past:
		return reportedFigures.begins(c.predicate)
	default:
		return true
	}
}

// headOf is a predicate without the remarks that follow it.
func headOf(p phrase) phrase {
	for i, t := range p {
		joins := t.word == "and" && weekdays.has(p.at(i+1)) || t.word == "." && abbreviations.has(p.at(i-1))
		if t.is(punctuation|conjunction) && !joins || substitutions.begins(p[i:]) {
			return p[:i]
		}
	}
	return p
}

// readChange reads "X moved to V" and "we raised X from U to V".
func (s *setting) readChange(head phrase) bool {
	to := head.index(word("to", "until", "into"))
	if next := head.at(to + 1); to < 0 || next.is(baseForm) && !nounLikeVerbs.has(next) {
		return false
	}
	if acted := particles.without(head[:to].until(word("from", "by"))); acted.hasContent() {
		if acted.first().in("their", "his", "her") && s.thing.hasContent() { // "The design team moved their standup."
			acted = slices.Concat(s.thing, phrase{apostrophe}, acted[1:])
		}
		s.thing = acted
	}
	rest := head[to+1:]
	goal := value{kindOpen, 0, len(rest.nounPhrase())}
	if values := findValues(rest); len(values) > 0 && values[0].from <= goal.to && (values[0].kind != kindName || values[0].to == goal.to) {
		goal = values[0]
	}
	s.take(rest, goal)
	if !seasonally.begins(s.scope) {
		s.scope = withoutDates(s.scope)
	}
	s.verb, s.changed, s.exclusive = token{}, true, !s.isLoose()
	return s.value.hasContent()
}

// readState reads the value of a clause in the present, by the first of these forms that fits.
func (s *setting) readState(c clause, head phrase) bool {
	if n := copulas.prefix(c.predicate); n > 0 {
		head, s.verb = head.from(n-1), token{}
	}
	s.exclusive = true
	if !s.readWhole(c, head) && !s.readFigure(c, head) && !s.readPlace(c, head) && !s.readCondition(c, head) && !s.readName(c, head) {
		from := len(head.until(func(t token) bool { return !t.is(preposition) }))
		s.take(head, value{kindOpen, from, from + len(head[from:].nounPhrase())})
		s.exclusive = c.passive && namings.has(c.verb())
	}
	return s.value.hasContent() || s.kind == kindFrequency || states[s.value.first().word] != ""
}

// hasParticle tells "comes out on Friday" and "gets in at nine" from the plain verbs, which say nothing of their value.
func hasParticle(c clause) bool {
	return lightVerbs.has(c.verb()) && !isCopula(c) && c.object().first().in("in", "out", "off") && c.object().at(1).is(preposition)
}

func isCopula(c clause) bool { return c.does("be") || copulas.begins(c.predicate) }

// readWhole reads an attribute that has one value of any form: "my favourite colour is mustard yellow".
func (s *setting) readWhole(c clause, head phrase) bool {
	open := openAttributes.ends(c.subject.nounPhrase()) && !headNoun(c.subject).is(plural)
	if !isCopula(c) || !open && !c.subject.any(word("favourite", "preferred")) {
		return false
	}
	whole := head.until(func(t token) bool { return t.in("in") || isQualifier(t) && t.start != head[0].start })
	s.take(head, value{kindOpen, 0, len(whole)})
	judged := isDescription(whole) && !tongues.ends(c.subject) && !gradings.ends(c.subject)
	s.exclusive = !judged && !pleasantries.has(whole.last()) && !whole.first().is(participle|gerund)
	return true
}

// furthestFigure is how many tokens may part a verb from its figure.
const furthestFigure = 6

// readFigure reads a quantity, a date or a time.
func (s *setting) readFigure(c clause, head phrase) bool {
	values := findValues(head)
	i := slices.IndexFunc(values, func(v value) bool {
		return v.isFigure() && !beginnings.occurs(head[max(0, v.from-2):v.from])
	})
	if i < 0 || values[i].from > furthestFigure && !isCopula(c) {
		return false
	}
	v, before := values[i], head[:values[i].from]
	if acted := head.nounPhrase().until(word("every", "each")); len(s.thing) == 0 && len(acted) <= v.from && isRoutine(c, acted) {
		s.thing = acted
		s.take(head[len(acted):], value{v.kind, v.from - len(acted), v.to - len(acted)})
		return true
	}
	if !isDifference(head, v) {
		s.take(head, v)
	}
	oneOfMany := c.bySpeaker() && articles.has(head.first()) && before.hasContent() && !labels.has(head.at(1))
	afterName := i > 0 && isCopula(c) && values[0].kind == kindName && values[0].from <= 1
	s.exclusive = !oneOfMany && !afterName
	return true
}

// isRoutine reports whether the object of "we send the newsletter on Fridays" is the thing that has the value.
func isRoutine(c clause, object phrase) bool {
	definite := object.first().in("the") || c.subject.first().in("we") && c.does("do")
	return definite && object.hasContent() && c.tense == present && !c.does("have") && !isCopula(c)
}

// readPlace reads "the key is in the shed" and "we keep docs in Notion".
func (s *setting) readPlace(c clause, head phrase) bool {
	thing, where := s.thing, head
	if len(thing) == 0 && placingVerbs.has(c.verb()) {
		thing = head.nounPhrase()
		where = head[len(thing):]
	}
	sent := where.first().in("to") && !where.at(1).is(baseForm) && (len(s.thing) > 0 || c.subject.first().in("we"))
	place := where.from(1).nounPhrase()
	if !locatives.has(where.first()) && !sent || !isCopula(c) && !placingVerbs.has(c.verb()) || !thing.hasContent() || len(place) == 0 {
		return false
	}
	s.thing, s.verb = thing, token{}
	s.take(where, value{kindPlace, 1, 1 + len(place)})
	definite := place.any(token.isName) || len(place) == 1 && !isCopula(c) && strings.Contains(place[0].word, "-") ||
		place.first().is(determiner|possessive) && !place.first().in("a")
	s.exclusive = definite && (!isPerson(c) || !c.does("be")) && !vicinities.has(where.first()) && !isDescription(place)
	s.grain = grainOf(where.first(), place)
	return true
}

// grainOf is empty for a plain name, such as a town's or a service's.
func grainOf(link token, place phrase) string {
	switch {
	case place.last().in("floor"):
		return "floor"
	case isStreet(place) && place.any(token.isName):
		return "street"
	case !place.any(token.isName):
		return "spot"
	case link.in("at"):
		return "venue"
	}
	return ""
}

// readCondition reads a state that has opposites: "the flag is off", "the invoice is paid".
func (s *setting) readCondition(c clause, head phrase) bool {
	switch {
	case isCopula(c) && states[head.first().word] != "" && !head.at(1).isContent() && !head.at(1).is(determiner|possessive):
	case c.passive && states[c.verb().word] != "":
		head, s.verb = c.predicate[:1+len(head)], token{}
	default:
		return false
	}
	s.take(head, value{kindState + " " + states[head.first().word], 0, 1})
	return true
}

// readName reads a name, which excludes others only where the wording says so: "my dentist is X", "we use X for billing".
func (s *setting) readName(c clause, head phrase) bool {
	values := findValues(head)
	if len(values) == 0 || values[0].kind != kindName || isCopula(c) && isDescription(head) && !tongues.ends(c.subject) {
		return false
	}
	v, noun := values[0], headNoun(c.subject)
	s.take(head, v)
	next, described := head.at(v.to), articles.has(head.first())
	direct := len(head[:v.from].bare()) == 0 && !next.isContent() && !next.in("'s")
	gadget := gadgets.has(noun) && described && v.to <= len(head.nounPhrase())
	identifies := namedAttributes.has(noun) || s.value.last().is(code) && !described
	s.exclusive = isCopula(c) && (gadget || direct && identifies) ||
		direct && (namings.has(c.verb()) && !c.bySpeaker() || c.does("use") && next.in("for"))
	return true
}

// take makes v the value, and the rest of p its scope.
func (s *setting) take(p phrase, v value) {
	s.kind, s.value = v.kind, p[v.from:v.to]
	if link := p[:v.from].until(token.isContent).index(ofClass(preposition)); link >= 0 {
		s.link = p[link].word
	}
	before := p[:v.from]
	for before.last().is(preposition|determiner) || before.last().lemma == v.kind || approximations.has(before.last()) {
		before = before[:len(before)-1]
	}
	s.scope = slices.Concat(s.scope, before, p[v.to:])
}

// headNoun is the word that a noun phrase is about: "budget" in "the budget for the launch".
func headNoun(p phrase) token { return p.nounPhrase().last() }

// withoutDates drops the words that say when a change was made.
func withoutDates(p phrase) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token) bool { return timeWords.has(t) || months.has(t) })
}
