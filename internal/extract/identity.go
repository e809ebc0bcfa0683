package extract

import (
	"slices"
	"strings"
)

// An identity says what or who one particular thing is: "the site foreman is Gethin", or the other way round.
type identity struct{ thing, value phrase }

func findIdentity(r reading) (id identity, ok bool) {
	if !r.does("be") || !r.holdsNow() || r.negated || len(r.subject) == 0 {
		return id, false
	}
	id = identity{r.subject, headOf(r.object())}
	if nameLength(r.subject) == len(r.subject) && (id.value.first().in("the") || id.value.first().in("our") && offices.occurs(id.value)) {
		id = identity{id.value, r.subject}
	}
	head := headNoun(id.thing)
	vague := vagueNouns.has(head) && !id.isSpecific() || oneOfSeveral.occurs(id.thing)
	particular := id.thing.first().in("the", "my", "our") && !head.is(plural|name) && !vague && !relations.has(head)
	id.thing, id.value = slices.Concat(id.thing, r.front), id.value.nounPhrase()
	return id, particular && id.value.hasContent() && !praise.occurs(id.value)
}

// names reports whether the value is a name, and not an adjective with a capital such as "Italian".
func (id identity) names() bool {
	value := id.value.bare()
	return nameLength(value) == len(value) && !isDescription(value)
}

// isSpecific tells "the site foreman" from "the film", which means another one in the next conversation.
func (id identity) isSpecific() bool { return len(topicOf(id.thing)) > 1 }

// changesIdentity finds two answers to what one thing is. Two names exclude each other. Two descriptions may both
// be true, so they need an admitted error, or a thing such as "the meeting point" that is only its value.
func changesIdentity(n, o reading) bool {
	a, ok := findIdentity(n)
	b, also := findIdentity(o)
	if !ok || !also || valuesAgree(a.value, b.value) || a.value.any(token.isNumber) && !a.names() {
		return false
	}
	x, y, head := topicOf(a.thing), topicOf(b.thing), headNoun(a.thing)
	shortened := n.changes && termOf(head) == termOf(headNoun(b.thing)) && len(y.minus(x).marked()) == 0
	admitted := n.corrects && !weakCorrections.occurs(n.words)
	sameForm := articles.has(a.value.first()) == articles.has(b.value.first())
	switch {
	case len(x) == 0 || !x.within(y) || !y.within(x) && !shortened:
		return false
	case a.names() && b.names():
		makes := a.value.first().in("a", "an") && sameForm
		return n.changes || makes || a.isSpecific() || slots.has(head) || professions.has(head) || offices.has(head)
	}
	definite := a.value.first().in("the") && a.isSpecific()
	reclassed := n.corrects && len(a.value) == 2 && len(b.value) == 2 && a.value[0].in("a", "an") && a.names() == b.names()
	renamed := handles.has(head) && isBareWord(a.value) && isBareWord(b.value)
	return sameForm && (admitted || reclassed || renamed || a.names() == b.names() && slots.has(head) && (n.changes || definite))
}

// isBareWord reports whether p is one word that could be a handle in lower case: "trunk", but not "protected" or "slow".
func isBareWord(p phrase) bool {
	return len(p) == 1 && !p[0].is(participle|gerund) && !isDescription(p) && states[p[0].word] == "" && qualities[p[0].word] == ""
}

// changesQuality finds one subject with two qualities of one scale: "my hair is long", then "my hair is short".
func changesQuality(n, o reading) bool {
	quality := func(r reading) string {
		said := headOf(r.object()).bare()
		if !r.does("be") || !r.holdsNow() || r.negated || len(r.front) > 0 || len(said) != 1 || !isDefinite(r.clause) {
			return ""
		}
		return said[0].word
	}
	if a, b := n.object().nounPhrase(), o.object().nounPhrase(); n.holdsNow() && o.holdsNow() && n.sameSubject(o) && isTrait(n, a) && isTrait(o, b) {
		a, b = a.bare(), b.bare()
		return !scopesDiffer(n.object(), o.object()) && a[1].word == b[1].word && a[0].word != b[0].word && qualities[a[0].word] == qualities[b[0].word]
	}
	a, b := quality(n), quality(o)
	return a != b && qualities[a] != "" && qualities[a] == qualities[b] && n.sameSubject(o) && (n.changes || qualities[a] == "sex" || qualities[a] == "hand")
}

// isTrait recognises a quality with a noun that its subject has one of: "is a blue belt", "has long hair".
func isTrait(r reading, object phrase) bool {
	said := object.bare()
	sole := r.does("be") || r.does("have") && len(said) == len(object) && !said.last().is(plural) && isPerson(r.clause)
	return sole && !r.negated && len(said) == 2 && qualities[said[0].word] != ""
}

// reassigns finds a statement that gives a thing another name in a sentence of another shape, and says nothing else:
// "Sam walks our dog now", after "our dog walker is Jen".
func reassigns(n, o reading) bool {
	old := o.setting
	byAgent := o.passive && old.link == "by"
	isSole := old.exclusive || old.link == "with" && isCopula(o.clause) || isSoleName(o) || byAgent
	moves := n.changes || n.happened() && (successions.begins(n.predicate) || directions.occurs(n.predicate))
	if !moves && (!n.holdsNow() || n.bySpeaker() || byAgent) || n.negated || !isSole || !isNamed(old.value) || len(old.thing) == 0 || isPerson(o.clause) && old.link != "" {
		return false
	}
	said, thing := slices.Concat(n.front, n.subject, headOf(n.predicate)), topicOf(old.thing)
	i := said.index(func(t token) bool { return t.isName() && !thing.has(termOf(t)) })
	if i < 0 || topicOf(old.value).shared(n.topic) > 0 {
		return false
	}
	rest := topicOf(withoutDates(slices.Concat(said[:i], said[i+nameLength(said[i:]):])))
	verb, agent := topicOf(phrase{n.verb()}), termOf(headNoun(old.thing))
	performs := len(verb) > 0 && strings.HasPrefix(headNoun(old.thing).word, verb[0].stem) // A walker walks.
	if performs {
		rest = append(rest, agent)
	}
	if !thing.within(rest) || len(rest.minus(thing).minus(verb)) > 0 {
		return false
	}
	if link := said.at(i - 1); n.bySpeaker() {
		return link.in("to") && successions.begins(n.predicate) || link.word == old.link && link.is(preposition) || link.in("as")
	}
	if byAgent {
		return i == len(n.front) && termOf(n.verb()) == termOf(o.verb())
	}
	return old.link == "" && (performs && i == len(n.front) || moves && said.any(word("as")))
}

func isSoleName(r reading) bool {
	id, ok := findIdentity(r)
	return ok && id.names() && id.isSpecific()
}
