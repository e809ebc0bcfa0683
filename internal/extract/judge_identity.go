package extract

import "slices"

// An identity says what or who one particular thing is: "the site foreman is Gethin", or the other way round.
type identity struct{ thing, value phrase }

func findIdentity(r reading) (id identity, ok bool) {
	if !r.isSo() || len(r.subject) == 0 {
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
	refilled := a.names() == b.names() && slots.has(head) && (n.changes || definite)
	return sameForm && (admitted || reclassed || renamed || refilled)
}

// isBareWord reports whether p is one word that could be a handle in lower case: "trunk", but not "protected" or "slow".
func isBareWord(p phrase) bool {
	return len(p) == 1 && !p[0].is(participle|gerund) && !isDescription(p) && states[p[0].word] == "" && qualities[p[0].word] == ""
}
