package extract

import "slices"

// changesChoice finds two preferences that cannot both be met: "aisle seats", then "window seats".
func changesChoice(n, o reading) bool {
	chose := o.chooses() || n.changes && liking.begins(o.predicate)
	if !n.sameSubject(o) || !n.chooses() || !chose || n.negated || o.negated {
		return false
	}
	x, y := n.chosen(), o.chosen()
	a, b := topicOf(x), topicOf(y)
	onlyA, onlyB := a.minus(b), b.minus(a)
	if scopesDiffer(withoutOptions(x), withoutOptions(y)) {
		return false
	}
	for at, t := range x {
		i := y.index(func(u token) bool { return excludeEachOther(t, u) })
		if i < 0 || !onlyA.has(termOf(t)) || !onlyB.has(termOf(y[i])) {
			continue
		}
		if scopesDiffer(x[at+1:], y[i+1:]) || qualifyOtherThings(x.at(at+1), y.at(i+1)) {
			return false
		}
		restA, restB := topicOf(withoutOptions(x)), topicOf(withoutOptions(y))
		sameMatter := restA.shared(restB) > 0 && !modifiersDiffer(x, y, restA.minus(restB), restB.minus(restA))
		return len(restA.minus(restB).marked()) == 0 && (sameMatter || len(restA) == 0 || len(restB) == 0 && n.changes)
	}
	// "I prefer X for Y" has one X, and "I take my tea …" one ending.
	samePurpose := topicOf(x.after(purposes)).shared(topicOf(y.after(purposes))) > 0
	sameHead := len(x.nounPhrase()) > 1 && headNoun(x).lemma == headNoun(y).lemma
	sameUse := n.does("prefer") && o.does("prefer") && (samePurpose || sameHead)
	sameServing := isServing(x) && isServing(y) && x[1].lemma == y[1].lemma
	return (sameUse || sameServing) && len(onlyA) > 0 && len(onlyB) > 0
}

// chooses reports whether the statement picks one option, as a liking among many does not.
func (r reading) chooses() bool {
	switch {
	case r.tense == imperative, wouldRather.occurs(r.words), !r.hasVerb() && standingOrders.occurs(r.words):
		return true
	case r.predicate.begins("want", "to") && !r.predicate.at(2).in("be"):
		return false
	case r.happened():
		return r.does("switch")
	case r.does("like") || r.does("take") || r.does("drink"):
		return r.object().first().in("my", "the") || r.changes || deliverables.occurs(r.object())
	case r.does("work") && !isPerson(r.clause):
		return choosing.begins(r.object())
	case r.does("be"):
		return r.object().nounPhrase().last().word == "person" || choosing.occurs(r.words)
	}
	return r.tense == conditional && r.changes || r.holdsNow() && (preferring.has(r.verb()) || r.changes && r.does("use"))
}

// chosen is what a preference asks for, without what it turns down.
func (r reading) chosen() phrase {
	p := r.object()
	if isOption(r.verb()) && wouldRather.occurs(r.words) { // "I'd rather fly."
		p = r.predicate
	}
	if !r.bySpeaker() && !isPerson(r.clause) {
		p = slices.Concat(r.subject, p)
	}
	if head := p.until(token.isPunctuation); head.any(isOption) && len(head) > 1 {
		p = head
	}
	p = slices.Concat(p, r.front)
	if from, _ := rejections.find(p); from >= 0 {
		return p[:from]
	}
	return p
}

func withoutOptions(p phrase) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token) bool { return isOption(t) || choiceWords.has(t) })
}

// qualifyOtherThings reports whether the nouns after two options are of different matters: "short emails", "long books".
func qualifyOtherThings(a, b token) bool {
	nouns := a.is(plural) && b.is(plural) && termOf(a).stem != termOf(b).stem
	return nouns && !excludeEachOther(a, b) && (!deliverables.has(a) || !deliverables.has(b))
}

// isServing tells "my coffee black" and "my coffee with milk" from "my coffee to work".
func isServing(p phrase) bool {
	return p.first().in("my") && servings.has(p.at(1)) && (!p.at(2).is(preposition) || additives.occurs(p))
}
