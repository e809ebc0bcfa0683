package extract

import (
	"slices"
	"strings"
)

// changesHolder compares who holds a role, however the thing and the role are worded.
func changesHolder(n, o reading) bool {
	a, b := n.holder(), o.holder()
	if a == nil || b == nil || sameName(a.meaning, b.meaning) {
		return false
	}
	held := func(r reading, k *claim) topic {
		// "of" keeps the first word from being read as the start of a sentence.
		words := genericRoles.without(tokenise("of "+k.subject+" "+k.attribute, 0))
		return topicOf(r.front, words).minus(topicOfWords(r.speaker))
	}
	x, y := held(n, a), held(o, b)
	extra := slices.Concat(x.minus(y), y.minus(x))
	if n.changes || n.happened() {
		head := headNoun(tokenise(a.subject, 0))
		otherThing := !y.has(termOf(head)) && (!classNouns.has(head) || occasions.has(head)) && y.within(topicOfWords(a.subject))
		return x.shared(y) > 0 && x.nests(y) && len(extra.marked()) == 0 && !otherThing
	}
	bothLead := genericRoles.has(token{word: a.attribute}) && a.attribute != roleOwner && b.attribute != roleOwner
	return len(x) > 0 && len(extra) == 0 && (a.attribute == b.attribute || bothLead)
}

func (r reading) holder() *claim {
	return r.findClaim(func(k claim) bool { return k.kind == kindHolder })
}

// reassigns finds a statement that gives a thing another name in a sentence of another shape, and says nothing else:
// "Sam walks our dog now", after "our dog walker is Jen".
func reassigns(n, o reading) bool {
	old := o.setting
	byAgent := o.passive && old.link == "by"
	isSole := old.exclusive || old.link == "with" && isCopula(o.clause) || isSoleName(o) || byAgent
	moves := n.changes || n.happened() && (successions.begins(n.predicate) || directions.occurs(n.predicate))
	named := isSole && isNamed(old.value) && len(old.thing) > 0 && (!isPerson(o.clause) || old.link == "")
	standsNow := n.holdsNow() && !n.bySpeaker() && !byAgent
	if n.negated || !named || !moves && !standsNow {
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
