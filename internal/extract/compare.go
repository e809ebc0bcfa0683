package extract

import (
	"slices"
	"strings"
)

// changesSetting finds two values of one kind for what is the same thing in other words.
func changesSetting(n, o reading) bool {
	a, b := n.setting, o.setting
	if a.kind == "" || b.kind == "" || !isDefinite(n.clause) && !a.changed || !isDefinite(o.clause) || isAddition(o.clause) && !temporary.occurs(o.words) {
		return false
	}
	announced := a.changed || n.changes || isAnotherVersion(a, b)
	if !interchangeable(a, b, n) || a.sameValue(b) || verbsDiffer(a.verb, b.verb, announced) {
		return false
	}
	if !announced && (!a.exclusive || !b.exclusive || len(a.thing) == 0 && !a.isMeasure()) {
		return false
	}
	return sameThing(a, b, announced)
}

// isAnotherVersion recognises "runs Postgres 16" after "is on Postgres 13".
func isAnotherVersion(a, b setting) bool {
	isVersion := func(s setting) bool { return len(s.value) == 2 && s.value[1].is(number) && len(s.thing) > 0 && (s.verb.word == "" || s.verb.lemma == "use") }
	return isVersion(a) && isVersion(b) && a.value[0].word == b.value[0].word
}

// verbsDiffer reports whether the verbs name different measures of a thing, as "opens" and "closes" do.
func verbsDiffer(a, b token, announced bool) bool {
	if a.word == "" || b.word == "" || termOf(a).stem == termOf(b).stem || paying.has(a) && paying.has(b) {
		return false
	}
	return !announced || !generalVerbs.has(a) && !generalVerbs.has(b)
}

// interchangeable reports whether one value can stand in the other's place.
func interchangeable(a, b setting, n reading) bool {
	calendar := func(s setting) bool { return s.kind == kindDate || s.kind == kindDay }
	switch {
	case a.isLoose() && b.isLoose() && !(a.exclusive && b.exclusive && a.kind == b.kind):
		named := a.value.any(token.isName) && b.value.any(token.isName)
		sameVerb := a.verb.lemma == b.verb.lemma && a.link == b.link
		switch {
		case a.changed:
			return named || len(a.thing) == 0 && a.value.last().lemma == b.value.last().lemma || len(a.thing) > 0 && (b.kind != kindOpen || b.exclusive || b.verb.word != "")
		case isAnotherVersion(a, b), productKind(a.value) != "" && productKind(a.value) == productKind(b.value):
			return true
		case !n.changes || a.accumulates() || b.accumulates():
			return false
		}
		parallel := a.value.last().lemma == b.value.last().lemma && a.link != "" && b.link != ""
		return named && (sameVerb || b.exclusive || a.exclusive) || parallel || sameVerb && (insteadWord.occurs(n.words) || len(a.thing) > 0 && (a.verb.word != "" || a.link != ""))
	case a.kind == b.kind:
		return true
	case a.changed || n.changes:
		return calendar(a) && calendar(b) || a.kind == kindAmount && b.value.at(0).is(number) && !calendar(b) && (a.changed || n.corrects || b.kind != "duration" && b.kind != kindTime) ||
			a.kind == kindTime && b.kind == kindDay && len(b.value) > 1 && a.changed || a.kind == kindDay && b.kind == "frequency" || a.changed && a.isLoose() && b.kind == kindOpen
	}
	return false
}

func (s setting) accumulates() bool {
	return accumulating.has(s.verb) && s.link != "for" || len(s.thing) == 0 && s.verb.word != "" && !settledVerbs.has(s.verb)
}

// isLoose reports whether only the wording, and not a unit or a form, tells what the value is.
func (s setting) isLoose() bool {
	return s.kind == kindName || s.kind == kindOpen || s.kind == kindPlace
}

// productKind tells what a well-known product is for, whatever its model number.
func productKind(p phrase) string {
	if kind := products[p.bare().sense()]; kind != "" || !p.last().is(number) {
		return kind
	}
	return products[p.bare().at(0).word]
}

func (s setting) sameValue(other setting) bool { return valuesAgree(s.value, other.value) }

// valuesAgree reports whether two values may be one, written more or less fully: "$50" and "50", "Vera" and "Vera Lind".
func valuesAgree(a, b phrase) bool {
	if a.at(0).is(number) || months.occurs(a) || !a.any(token.isContent) {
		x, y := Sense(a.String()), Sense(b.String())
		return x == y || (withoutMarks.Replace(x) == y || x == withoutMarks.Replace(y))
	}
	x, y := topicOf(a), topicOf(b)
	return x.nests(y) && !slices.Concat(a, b).any(token.isNumber) || x.within(y) && y.within(x)
}

// isMeasure reports whether the value is one that a habit has one of, unlike its days and places.
func (s setting) isMeasure() bool {
	return s.value.at(0).is(number) && s.kind != kindDate && s.kind != kindTime || s.kind == "frequency" || s.verb.lemma == "prefer" ||
		s.verb.lemma == "use" || s.kind == kindTime && s.verb.word != ""
}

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
	} else if s.thing.at(1).word == "other" {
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

// sameThing decides whether two settings are of one thing. Words that only one has are tolerated;
// words that differ in the same place, as "staging" and "production" do, are not.
func sameThing(a, b setting, announced bool) bool {
	coreA, allA := a.about()
	coreB, allB := b.about()
	onlyA, onlyB := allA.minus(allB), allB.minus(allA)
	newInA, newInB := coreA.minus(allB).minus(measureNouns), coreB.minus(allA).minus(measureNouns)
	sharesName := allA.marked().shared(allB) > 0
	// A speaker's own words around a value are looser than the subject of a clause.
	spoken := len(a.thing) == 0 || len(b.thing) == 0
	switch {
	case allA.minus(measureNouns).shared(allB) == 0 && (len(onlyA) > 0 || len(onlyB) > 0 || len(allA) == 0):
		return false
	case coreA.shared(allB) == 0 || coreB.shared(allA) == 0 && !(announced && len(a.thing) == 0 && len(onlyA) == 0 && len(onlyB.marked()) == 0):
		return false
	case len(onlyA.marked()) > 0 && len(onlyB.marked()) > 0, (onlyA.hasKin() || onlyB.hasKin()) && !sharesName:
		return false
	case scopesDiffer(a.scope, b.scope), modifiersDiffer(slices.Concat(a.thing, a.scope), slices.Concat(b.thing, b.scope), onlyA, onlyB):
		return false
	case a.thing.any(func(t token) bool { return t.word == "favourite" }) && len(newInA)+len(newInB) > 0, addsHead(a, newInA), addsHead(b, newInB) && !(announced && len(a.thing) == 0):
		return false
	case announced:
		return (len(onlyA.marked()) == 0 || len(onlyB) == 0 && !environments.occurs(slices.Concat(a.thing, a.scope)) && len(allB) > 1) &&
			(len(newInA) == 0 || len(coreA)-len(newInA) > 1 || spoken) && (len(newInA) == 0 || len(newInB) == 0 || spoken || allA.shared(allB) > 1)
	}
	verbs := topicOf(phrase{a.verb, b.verb})
	return len(onlyA.minus(verbs).minus(measureNouns)) == 0 && (len(onlyB.marked()) == 0 || sharesName)
}

// addsHead reports whether the thing is another than the one it mentions, as "car insurance" is not "car".
func addsHead(s setting, extra topic) bool {
	head := headNoun(s.thing)
	return len(s.thing) > 0 && extra.has(termOf(head)) && !head.is(name) && !classNouns.has(head)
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

// corrects finds an admitted error followed by the same sentence with another value, in any tense.
func corrects(n, o reading) bool {
	if !n.corrects || !n.sameSubject(o) || !n.hasVerb() || n.verb().lemma != o.verb().lemma || n.negated != o.negated || dependsOnContext(n.subject) {
		return false
	}
	x, y := headOf(n.object()), headOf(o.object())
	a, b := topicOf(n.front, x), topicOf(o.front, y)
	onlyA, onlyB := a.minus(b), b.minus(a)
	if len(onlyA) == 0 || len(onlyB) == 0 || max(len(x), len(y)) > gistLength || planVerbs.begins(n.predicate) && x.at(1).is(baseForm) {
		return false
	}
	sure := !weakCorrections.occurs(n.words)
	u, v := findValues(x), findValues(y)
	typed := len(u) > 0 && len(v) > 0 && u[0].kind == v[0].kind && (len(onlyA) <= u[0].to-u[0].from || len(onlyA.marked()) == len(onlyA))
	parallel := x.at(0).is(preposition) && x.at(0).word == y.at(0).word || a.shared(b) > 0
	return typed && (sure || n.holdsNow() && !accumulating.has(n.verb()) && (u[0].kind != kindName || !n.bySpeaker())) && (parallel || !n.bySpeaker()) ||
		sure && len(onlyA) <= 2 && (len(u) == 0) == (len(v) == 0) && !typed && (parallel || !n.bySpeaker())
}

var withoutMarks = strings.NewReplacer("$", "", "€", "", "£", "", "euro", "", "dollar", "", "am", "", "pm", "")
