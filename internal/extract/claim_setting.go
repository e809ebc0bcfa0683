package extract

import "slices"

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
	if i := takesEffect(head); i >= 0 {
		head = head[:i]
	}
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

// readChange reads "X moved to V" and "we raised X from U to V".
func (s *setting) readChange(head phrase) bool {
	to := head.index(word("to", "until", "till", "through", "into"))
	if to < 0 && rebookings.has(s.verb) {
		to = head.index(word("for"))
	}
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

// hasParticle tells "comes out on Friday" and "gets in at nine" from the plain verbs, which say nothing of their value.
func hasParticle(c clause) bool {
	particle := c.object().first().in("in", "out", "off", "up") && c.object().at(1).is(preposition) && !directions.begins(c.object())
	return particle && lightVerbs.has(c.verb()) && !isCopula(c) && !c.object().begins("up", "by")
}

func isCopula(c clause) bool { return c.does("be") || copulas.begins(c.predicate) }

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

// isLoose reports whether only the wording, and not a unit or a form, tells what the value is.
func (s setting) isLoose() bool {
	return s.kind == kindName || s.kind == kindOpen || s.kind == kindPlace
}
