package extract

import "slices"

const (
	roleOwner  = "owner"
	roleKeeper = "keeper" // has it for now
)

// A holding is one party's role over a thing.
type holding struct {
	thing, holder phrase
	role          string
}

// holderClaims reads who owns, runs or approves a thing, from either end: "X owns Y", "Y belongs to X".
func holderClaims(c clause, speaker string) []claim {
	if c.negated || c.tense >= future {
		return nil
	}
	h := findHolding(c)
	first := h.thing.first()
	indefinite := first.is(determiner|number) && !first.in("the")
	operates := c.does("run") && (h.thing.any(token.isNumber) || races.occurs(h.thing)) // "The API runs 4 replicas."
	if h.role == "" || !h.thing.hasContent() || first.is(preposition) || indefinite || operates || !isParty(h.holder) {
		return nil
	}
	k := claim{subject: nameOf(h.thing, speaker), attribute: h.role, value: h.holder, kind: kindHolder}
	k.meaning = Sense(nameOf(h.holder, speaker))
	particular := c.passive || first.is(determiner|possessive) || h.thing.any(token.isName)
	k.keyed = particular && !c.bySpeaker() && len(c.front) == 0 && h.role != roleKeeper && !c.does("buy")
	return []claim{k}
}

func isParty(p phrase) bool {
	group := organisationWords.has(p.last()) || p.last().in("squad", "department")
	return group || p.any(token.isName) || relations.occurs(p) || p.first().isFirstPerson()
}

// heldPart is p without the remarks that may follow a thing or its holder.
func heldPart(p phrase) phrase {
	return p.until(func(t token) bool {
		return t.is(punctuation|conjunction) || t.in("from") || timeWords.has(t) && !t.is(name)
	})
}

func findHolding(c clause) holding {
	subject, object := c.subject, heldPart(c.object())
	if c.bySpeaker() && len(subject) == 0 {
		subject = tokenise("I", 0)
	}
	for _, verbs := range holdingVerbs {
		holds := verbs.holds.begins(c.predicate) && c.holdsNow()
		switch {
		case verbs.towards.begins(c.predicate) && (c.holdsNow() || c.tense == perfect || changeVerbs.has(c.verb())):
			return holding{subject, heldPart(c.predicate.after(verbs.towards)).nounPhrase(), verbs.role}
		case holds && c.passive && object.first().in("by"):
			return holding{subject, object[1:].nounPhrase(), verbs.role}
		case holds && !c.passive:
			return holding{heldPart(c.predicate.after(verbs.holds)), subject, verbs.role}
		case verbs.takes.begins(c.predicate) && !c.passive && (c.happened() || c.tense == progressive):
			return holding{heldPart(c.predicate.after(verbs.takes)), subject, verbs.role}
		}
	}
	switch to := object.index(word("to")); {
	case to > 0 && handovers.has(c.verb()) && c.happened():
		return holding{particles.without(object[:to]), object[to+1:].nounPhrase(), roleOwner}
	case c.does("take") && c.happened() && !c.passive && object.last().in("over"):
		return holding{object[:len(object)-1], subject, roleOwner}
	case c.does("buy") && c.happened() && object.first().in("the"):
		return holding{object.nounPhrase(), subject, roleOwner}
	case c.does("have") && c.holdsNow() && isPerson(c) && object.first().in("the", "my", "our") && !hadByMany.begins(object[1:]):
		return holding{object, subject, roleKeeper}
	case c.does("be") && c.holdsNow():
		return holdingAfterIs(c, subject, object)
	}
	return holding{}
}

// holdingAfterIs reads "is with Joan", "is on call", "is Joan's", "is mine" and "is the owner of X".
func holdingAfterIs(c clause, subject, object phrase) holding {
	title, apostrophe := object.nounPhrase(), object.index(word("'s"))
	sole := !title.first().is(possessive) && !title.first().in("a", "an")
	switch {
	case object.first().in("with") && !isPerson(c):
		return holding{subject, object[1:].nounPhrase(), roleKeeper}
	case object.begins("on", "call"):
		return holding{object[1:], subject, roleKeeper}
	case apostrophe > 0 && !isOwnHome(subject) && object.first().is(name) && !relations.occurs(object) && !professions.occurs(object):
		return holding{slices.Concat(subject, object[apostrophe+1:]), object[:apostrophe], roleOwner}
	case object.first().in("mine", "ours"):
		return holding{subject, object[:1], roleOwner}
	case sole && offices.has(title.last()) && object.at(len(title)).in("of", "for", "at", "on"):
		return holding{object[len(title)+1:], subject, newness.without(title.bare()).String()}
	}
	return holding{}
}
