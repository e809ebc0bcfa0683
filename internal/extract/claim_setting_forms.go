package extract

import (
	"slices"
	"strings"
)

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

// readWhole reads an attribute that has one value of any form: "my favourite colour is mustard yellow".
func (s *setting) readWhole(c clause, head phrase) bool {
	open := openAttributes.ends(c.subject.nounPhrase()) && (!headNoun(c.subject).is(plural) || headNoun(c.subject).in("pronouns"))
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
	places := (locatives.has(where.first()) || sent) && (isCopula(c) || placingVerbs.has(c.verb()))
	if !places || !thing.hasContent() || len(place) == 0 {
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
	case c.passive && states[c.verb().word] != "" && (!head.first().in("by") || !head.at(1).is(name) || !c.does("do")):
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
