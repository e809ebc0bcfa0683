package extract

import "slices"

// changesChoice finds two preferences that cannot both be met: "aisle seats", then "window seats".
func changesChoice(n, o reading) bool {
	if !n.sameSubject(o) || !n.chooses() || !o.chooses() && !(n.changes && liking.begins(o.predicate)) || n.negated || o.negated {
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
		if scopesDiffer(x[at+1:], y[i+1:]) {
			return false
		}
		restA, restB := topicOf(withoutOptions(x)), topicOf(withoutOptions(y))
		return len(restA.minus(restB).marked()) == 0 && (restA.shared(restB) > 0 && !modifiersDiffer(x, y, restA.minus(restB), restB.minus(restA)) || len(restA) == 0 || len(restB) == 0 && n.changes)
	}
	// "I prefer X for Y" has one X, and "I take my tea …" one ending.
	sameUse := n.verb().lemma == "prefer" && o.verb().lemma == "prefer" && (topicOf(x.after(purposes)).shared(topicOf(y.after(purposes))) > 0 ||
		len(x.nounPhrase()) > 1 && x.nounPhrase().last().lemma == y.nounPhrase().last().lemma)
	sameServing := x.at(0).word == "my" && y.at(0).word == "my" && x.at(1).lemma == y.at(1).lemma && servings.has(x.at(1))
	return (sameUse || sameServing) && len(onlyA) > 0 && len(onlyB) > 0
}

// chooses reports whether the statement picks one option, as a liking among many does not.
func (r reading) chooses() bool {
	switch {
	case r.tense == imperative, wouldRather.occurs(r.words), !r.hasVerb() && standingOrders.occurs(r.words):
		return true
	case r.happened():
		return r.verb().lemma == "switch"
	case r.verb().lemma == "like" || r.verb().lemma == "take" || r.verb().lemma == "drink":
		return r.object().at(0).word == "my" || r.object().at(0).word == "the" || r.changes || deliverables.occurs(r.object())
	case r.verb().lemma == "be":
		return r.object().nounPhrase().last().word == "person" || choosing.occurs(r.words)
	}
	return r.tense == conditional && r.changes || r.holdsNow() && (preferring.has(r.verb()) || r.changes && r.verb().lemma == "use")
}

// chosen is what a preference asks for, without what it turns down.
func (r reading) chosen() phrase {
	p := r.object()
	if !r.bySpeaker() && !isPerson(r.clause) {
		p = slices.Concat(r.subject, p)
	}
	if head := p.until(token.isPunctuation); head.any(func(t token) bool { return optionOf(t) != "" }) && len(head) > 1 {
		p = head
	}
	p = slices.Concat(p, r.front)
	if from, _ := rejections.find(p); from >= 0 {
		return p[:from]
	}
	return p
}

func withoutOptions(p phrase) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token) bool { return optionOf(t) != "" || choiceWords.has(t) })
}

// optionOf gives the option that a word stands for, or "".
func optionOf(t token) string {
	if option := optionWords[t.word]; option != "" {
		return option
	}
	if alternatives[t.lemma] != "" {
		return t.lemma
	}
	return ""
}

func excludeEachOther(a, b token) bool {
	x, y := optionOf(a), optionOf(b)
	return x != "" && x != y && alternatives[x] == alternatives[y]
}
