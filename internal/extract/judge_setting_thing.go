package extract

import "slices"

// about gives the terms that say which thing has the value, and all the terms beside the value.
func (s setting) about() (core, all topic) {
	scope := topicOf(approximations.without(s.scope)).minus(periods)
	var verb topic
	if !generalVerbs.has(s.verb) {
		verb = topicOf(phrase{s.verb})
	}
	if core = topicOf(s.thing); len(core) == 0 {
		core = scope
	} else if last := s.thing.last(); particles.has(last) {
		core = append(core, term{stem: last.word, marks: true})
	} else if s.thing.any(word("other")) {
		core = append(core, term{stem: "other", marks: true})
	}
	all = slices.Concat(core, scope.minus(core), verb.minus(core))
	if s.isLoose() && len(s.value.bare()) > 1 && !s.value.last().isName() {
		all = append(all, topicOf(s.value[len(s.value)-1:]).minus(all)...)
	}
	if kind := productKind(s.value); kind != "" {
		all = append(all, termOf(token{lemma: kind}))
	}
	if len(core) == 0 {
		return all, all
	}
	return core, all
}

// A side is one of two settings, with what it says that the other does not.
type side struct {
	setting
	core, all topic
	// own is the terms that the other side lacks, and ownCore those of them that say which thing is meant.
	own, ownCore topic
}

func sides(x, y setting) (a, b side) {
	a.setting, b.setting = x, y
	a.core, a.all = x.about()
	b.core, b.all = y.about()
	a.own, a.ownCore = a.all.minus(b.all), a.core.minus(b.all).minus(measureNouns)
	b.own, b.ownCore = b.all.minus(a.all), b.core.minus(a.all).minus(measureNouns)
	return a, b
}

func (s side) words() phrase { return slices.Concat(s.thing, s.scope) }

// spoken reports whether the thing is only implied by the speaker's words around the value, which are looser than a subject.
func (s side) spoken() bool { return len(s.thing) == 0 }

// sameThing decides whether two settings are of one thing. An older one may say more than a newer. A newer one that
// says more is a special case of the older, unless it announces a change.
func sameThing(newer, older setting, announced bool) bool {
	a, b := sides(newer, older)
	elliptical := announced && a.spoken() // "We close at 7 now", after "The shop closes at 5".
	sharesName := a.all.marked().shared(b.all) > 0
	switch {
	case !overlap(a, b, elliptical), contrast(a, b), (a.own.hasKin() || b.own.hasKin()) && !sharesName:
		return false
	case a.addsHead(), b.addsHead() && !elliptical:
		return false
	case !announced:
		verbs := topicOf(phrase{a.verb, b.verb})
		return len(a.own.minus(verbs).minus(measureNouns)) == 0 && (len(b.own.marked()) == 0 || sharesName)
	}
	onlyFuller := len(b.own) == 0 && len(b.all) > 1 && !environments.occurs(a.words())
	mostlyShared := len(a.ownCore) == 0 || len(a.core)-len(a.ownCore) > 1
	if first := a.thing.bare().first(); len(b.own) == 0 && !b.spoken() && a.ownCore.has(termOf(first)) && !first.is(name) {
		return false // "The guest wifi password" is not "the wifi password".
	}
	return (len(a.own.marked()) == 0 || onlyFuller) && (mostlyShared || a.spoken() || b.spoken())
}

// overlap reports whether each side mentions the other's thing, by more than a word such as "price".
func overlap(a, b side, elliptical bool) bool {
	identical := len(a.own) == 0 && (len(b.own) == 0 || a.changed && len(a.core) > 1 && a.core.equals(b.core))
	implied := elliptical && len(a.own) == 0 && len(b.own.marked()) == 0
	return (identical || a.all.minus(measureNouns).shared(b.all) > 0) && a.core.shared(b.all) > 0 && (implied || b.core.shared(a.all) > 0)
}

// contrast finds words that differ in the same place, as "staging" and "production" do.
func contrast(a, b side) bool {
	otherFavourite := a.thing.any(word("favourite")) && len(a.ownCore)+len(b.ownCore) > 0
	return otherFavourite || len(a.own.marked()) > 0 && len(b.own.marked()) > 0 ||
		scopesDiffer(a.scope, b.scope) || modifiersDiffer(a.words(), b.words(), a.own, b.own)
}

// addsHead reports whether the thing is another than the one it mentions, as "car insurance" is not "car".
func (s side) addsHead() bool {
	head := headNoun(s.thing)
	return len(s.thing) > 0 && s.ownCore.has(termOf(head)) && !head.is(name) && !classNouns.has(head)
}

// scopesDiffer finds one preposition with two different objects: "for uploads" and "for downloads".
func scopesDiffer(a, b phrase) bool {
	for i, t := range a {
		j := slices.IndexFunc(b, func(u token) bool { return u.word == t.word })
		if !t.is(preposition|determiner) || j < 0 || t.word == "the" {
			continue
		}
		if x, y := topicOf(a[i+1:].nounPhrase()), topicOf(b[j+1:].nounPhrase()); !x.nests(y) {
			return true
		}
	}
	return false
}

// modifiersDiffer finds a shared word with different neighbours: "read timeout" and "write timeout".
func modifiersDiffer(a, b phrase, onlyA, onlyB topic) bool {
	for i, t := range a {
		j := slices.IndexFunc(b, func(u token) bool { return t.isContent() && u.lemma == t.lemma })
		for _, step := range []int{-1, 1} {
			if j >= 0 && onlyA.has(termOf(a.at(i+step))) && onlyB.has(termOf(b.at(j+step))) {
				return true
			}
		}
	}
	return false
}
