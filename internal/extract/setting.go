package extract

import (
	"cmp"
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
	if c.bySpeaker() || c.subject.at(0).word == "there" {
		s.thing = nil
	}
	if !lightVerbs.has(c.verb()) {
		s.verb = c.verb()
	}
	switch {
	case c.negated || c.tense >= future && !changes.occurs(c.words) || !c.hasVerb() || planVerbs.begins(c.predicate) && head.at(1).is(baseForm):
		return s, false
	case head.until(token.isNumber).any(func(t token) bool { return t.is(auxiliary) }) || mentalVerbs.has(c.verb()) || c.bySpeaker() && (c.verb().lemma == "need" || c.passive && topicLinks.has(head.at(0))):
		return s, false
	case (changeVerbs.begins(c.predicate) || directions.occurs(head) && !journeys.has(c.verb())) && (c.happened() || c.tense == progressive || c.verb().lemma == "be") && s.readChange(head):
		return s, true
	case c.tense == present, c.tense >= future, c.tense == progressive && (lastingActivities.has(c.verb()) || changes.occurs(c.words)),
		c.happened() && reportedFigures.begins(c.predicate), c.tense == perfect && tallies.has(c.verb()) && approximations.strip(head).at(0).is(number):
		return s, s.readState(c, head)
	}
	return s, false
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
	to := head.index(func(t token) bool { return t.word == "to" || t.word == "until" || t.word == "into" })
	if to < 0 || head.at(to+1).is(baseForm) && !nounLikeVerbs.has(head.at(to+1)) {
		return false
	}
	if acted := particles.without(head[:to].until(func(t token) bool { return t.word == "from" || t.word == "by" })); acted.any(token.isContent) {
		s.thing = acted
	}
	s.verb, s.changed, s.exclusive = token{}, true, true
	rest := head[to+1:]
	if values := findValues(rest); len(values) > 0 && (values[0].kind != kindName || values[0].to == len(rest.nounPhrase())) && values[0].from <= len(rest.nounPhrase()) {
		s.take(rest, values[0])
	} else {
		s.take(rest, value{kindOpen, 0, len(rest.nounPhrase())})
	}
	if s.kind == kindName || s.kind == kindOpen {
		s.exclusive = false
	}
	s.scope = withoutDates(s.scope)
	return s.value.any(token.isContent)
}

// readState reads the value of a clause in the present.
func (s *setting) readState(c clause, head phrase) bool {
	values := findValues(head)
	typed := slices.IndexFunc(values, func(v value) bool {
		return v.kind != kindName && v.kind != kindYear && !beginnings.occurs(head[max(0, v.from-2):v.from])
	})
	isCopula := c.verb().lemma == "be" || copulas.begins(c.predicate)
	noun := headNoun(c.subject)
	whole := value{kindOpen, min(len(head), max(0, copulas.prefix(c.predicate)-1)), len(head)}
	s.exclusive = true
	if acted := head.nounPhrase(); typed >= 0 && len(s.thing) == 0 && c.verb().lemma != "have" && !isCopula && isRoutine(c, acted) {
		if n := len(acted.until(func(t token) bool { return t.word == "every" || t.word == "each" })); n <= values[typed].from {
			s.thing = acted[:n]
			s.take(head[n:], value{values[typed].kind, values[typed].from - n, values[typed].to - n})
			return true
		}
	}
	switch located := locatives.has(head.at(0)) && len(head) > 1 || head.at(0).word == "to" && !head.at(1).is(baseForm); {
	case isCopula && (openAttributes.ends(c.subject.nounPhrase()) && !noun.is(plural) || c.subject.any(func(t token) bool { return t.word == "favourite" || t.word == "preferred" })):
		whole.to = whole.from + len(head.from(whole.from).until(func(t token) bool { return isQualifier(t) && t.start != head.at(0).start || t.word == "in" }))
		s.take(head, whole)
		s.exclusive = !pleasantries.has(s.value.last()) && !s.value.at(0).is(participle|gerund)
	case typed >= 0 && (values[typed].from <= 6 || isCopula):
		if differences.occurs(head[:values[typed].from]) && values[typed].kind == kindAmount {
			return false
		}
		s.take(head, values[typed])
		oneOfMany := c.bySpeaker() && articles.has(head.at(0)) && head[:values[typed].from].any(token.isContent) && !labels.has(head.at(1))
		if oneOfMany || typed > 0 && values[0].kind == kindName && isCopula && values[0].from <= 1 {
			s.exclusive = false
		}
	case placingVerbs.has(c.verb()) && !located && len(s.thing) == 0 && (locatives.has(head.at(len(head.nounPhrase()))) || head.at(len(head.nounPhrase())).word == "to" && c.subject.at(0).word == "we") && isAnything(head.nounPhrase()):
		s.thing = head.nounPhrase()
		head = head[len(s.thing):]
		fallthrough
	case located && (isCopula || placingVerbs.has(c.verb())) && len(s.thing) > 0 && len(head[1:].nounPhrase()) > 0:
		s.take(head, value{kindPlace, 1, 1 + len(head[1:].nounPhrase())})
		s.verb = token{}
		s.exclusive = (s.value.any(token.isName) || s.value.at(0).is(determiner|possessive) && s.value.at(0).word != "a") && (!isPerson(c) || c.verb().lemma != "be")
	case isCopula && states[head.at(whole.from).word] != "" && !head.at(whole.from+1).isContent():
		s.take(head, value{kindState + " " + states[head.at(whole.from).word], whole.from, whole.from + 1})
	case c.passive && states[c.verb().word] != "":
		s.take(c.predicate[:1+len(head)], value{kindState + " " + states[c.verb().word], 0, 1})
		s.verb = token{}
	case len(values) > 0 && values[0].kind == kindName:
		s.take(head, values[0])
		direct := len(head[whole.from:max(whole.from, values[0].from)].bare()) == 0 && !head.at(values[0].to).isContent() && head.at(values[0].to).word != "'s"
		gadget := isCopula && gadgets.has(noun) && articles.has(head.at(0)) && values[0].to <= len(head.nounPhrase())
		s.exclusive = gadget || direct && (isCopula && (namedAttributes.has(noun) || s.value.last().is(code) && !articles.has(head.at(0))) || namings.has(c.verb()) && !c.bySpeaker() || c.verb().lemma == "use" && head.at(values[0].to).word == "for")
	default:
		from := len(head.until(func(t token) bool { return !t.is(preposition) }))
		s.take(head, value{kindOpen, from, from + len(head[from:].nounPhrase())})
		s.exclusive = c.passive && namings.has(c.verb())
	}
	if copulas.begins(c.predicate) {
		s.verb = token{}
	}
	return s.value.any(func(t token) bool { return t.isContent() || states[t.word] != "" })
}

// isRoutine reports whether the object of "we send the newsletter on Fridays" is the thing that has the value.
func isRoutine(c clause, object phrase) bool {
	return isAnything(object) && c.tense == present && (object.at(0).word == "the" || c.subject.at(0).word == "we" && c.verb().lemma == "do")
}

// take makes v the value, and the rest of p its scope.
func (s *setting) take(p phrase, v value) {
	s.kind, s.value = v.kind, p[v.from:v.to]
	if link := p[:v.from].until(token.isContent).index(func(t token) bool { return t.is(preposition) }); link >= 0 {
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

// claim names the setting as an attribute of a subject. Whatever could narrow the value is part of the attribute.
func (s setting) claim(speaker string) claim {
	k := claim{subject: speaker, value: s.value, kind: s.kind, keyed: s.exclusive}
	owner, noun := splitOwner(s.thing)
	var words []string
	switch {
	case len(owner) > 0 && len(noun) > 0:
		k.subject = nameOf(owner, speaker)
		noun = newness.without(noun)
		words = append(words, cmp.Or(attributeNames[strings.ToLower(noun.String())], usualWords(noun)))
	case len(s.thing) > 0:
		k.subject = nameOf(s.thing, speaker)
	}
	if s.verb.word != "" {
		words = append(words, s.verb.lemma)
	}
	if len(words) == 0 || !impliesKind(noun.last(), s.kind) {
		words = append(words, s.kind)
	}
	if scope := approximations.without(s.scope).sense(); s.scope.any(token.isContent) {
		words = append(words, "("+scope+")")
	}
	k.attribute = strings.Join(words, " ")
	// What someone does at some time, or has some number of, leaves room for more.
	if len(s.thing) == 0 && !exclusiveMeasures.has(s.verb) || s.verb.lemma == "use" || strings.HasPrefix(s.kind, kindState) {
		k.keyed = false
	}
	return k
}

// Unqualified is an extracted attribute without the words that narrow it: "rent" for "rent (month)".
func Unqualified(attribute string) string {
	name, _, _ := strings.Cut(attribute, " (")
	return name
}

func impliesKind(noun token, kind string) bool {
	switch kind {
	case kindOpen:
		return true
	case kindName:
		return namedAttributes.has(noun)
	case kindDate:
		return dateAttributes.has(noun)
	}
	return kind == kindAmount && amountAttributes.has(noun)
}

// splitOwner divides "my rent", "Vera's rent" and "the rent of the flat" into owner and noun.
func splitOwner(p phrase) (owner, noun phrase) {
	for i := len(p) - 1; i > 0; i-- {
		if p[i].word == "'s" {
			return p[:i], p[i+1:]
		}
	}
	if n := len(p.nounPhrase()); (p.at(n).word == "of" || p.at(n).word == "for" || p.at(n).word == "at") && p[n+1:].any(token.isContent) {
		return p[n+1:], p[:n].bare()
	}
	if p.at(0).isFirstPerson() && (!p.last().is(name) || namedAttributes.has(p.last())) {
		return p[:1], p[1:]
	}
	return nil, nil
}
