package extract

import (
	"slices"
	"strings"
)

// changesSetting finds two values of one kind for what is the same thing in other words.
func changesSetting(n, o reading) bool {
	a, ok := findSetting(n.clause)
	if !ok || !isDefinite(n.clause) && !a.changed || !isDefinite(o.clause) {
		return false
	}
	b, ok := findSetting(o.clause)
	if !ok || isAddition(o.clause) || !interchangeable(a, b, n) || a.sameValue(b) {
		return false
	}
	announced := a.changed || n.changes
	if a.verb.word != "" && b.verb.word != "" && termOf(a.verb).stem != termOf(b.verb).stem && !(announced && a.kind == kindAmount) {
		return false
	}
	if !announced && (!a.exclusive || !b.exclusive || len(a.thing) == 0 && !a.isMeasure()) {
		return false
	}
	return sameThing(a, b, announced)
}

// interchangeable reports whether one value can stand in the other's place.
func interchangeable(a, b setting, n reading) bool {
	loose := func(s setting) bool { return s.kind == kindName || s.kind == kindOpen || s.kind == kindPlace }
	calendar := func(s setting) bool { return s.kind == kindDate || s.kind == kindDay }
	switch {
	case loose(a) && loose(b) && !(a.exclusive && b.exclusive && a.kind == b.kind):
		product := products[a.value.sense()]
		sameVerb := a.verb.lemma == b.verb.lemma && a.kind == b.kind
		switched := a.changed && (b.kind != kindOpen || b.exclusive || b.verb.word != "")
		return switched || sameVerb && (n.corrects && !weakCorrections.occurs(n.words) || insteadWord.occurs(n.words) ||
			n.changes && a.verb.word != "" && !accumulating.has(a.verb) && (a.kind == kindName || len(a.thing) > 0) || product != "" && product == products[b.value.sense()])
	case a.kind == b.kind:
		return true
	case a.changed || n.corrects:
		return calendar(a) && calendar(b) || a.kind == kindAmount && b.value[0].is(number) && !calendar(b) || a.kind == kindTime && b.kind == kindDay && len(b.value) > 1 ||
			a.changed && loose(a) && b.kind == kindOpen
	}
	return false
}

func (s setting) sameValue(other setting) bool {
	if s.value.at(0).is(number) || s.kind == kindDate || !s.value.any(token.isContent) {
		figure := func(s setting) string { return withoutSymbols.Replace(Sense(s.value.String())) }
		return figure(s) == figure(other)
	}
	return topicOf(s.value).nests(topicOf(other.value))
}

// isMeasure reports whether the value is a quantity, which a habit has one of, unlike its days and places.
func (s setting) isMeasure() bool {
	return s.value[0].is(number) && s.kind != kindDate && s.kind != kindTime || s.kind == "frequency" || s.verb.lemma == "prefer" ||
		s.kind == kindTime && s.verb.word != ""
}

// about gives the terms that say which thing has the value, and all the terms beside the value.
func (s setting) about() (core, all topic) {
	all = topicOf(s.thing, approximations.without(s.scope), phrase{s.verb})
	if product := products[s.value.sense()]; product != "" {
		all = append(all, term{stem: product})
	}
	if len(s.thing) > 0 {
		return topicOf(s.thing), all
	}
	if core = all.minus(topicOf(phrase{s.verb})); len(core) == 0 && exclusiveMeasures.has(s.verb) {
		return all, all
	}
	return core.minus(periods), all
}

// sameThing decides whether two settings are of one thing. Words that only one has are tolerated;
// words that differ in the same place, as "staging" and "production" do, are not.
func sameThing(a, b setting, announced bool) bool {
	coreA, allA := a.about()
	coreB, allB := b.about()
	onlyA, onlyB := allA.minus(allB), allB.minus(allA)
	newInA, newInB := coreA.minus(allB), coreB.minus(allA)
	sharesName := allA.marked().shared(allB) > 0
	switch {
	case len(newInA) == len(coreA) || len(newInB) == len(coreB):
		return false
	case len(newInA) > 0 && len(newInB) > 0, len(onlyA.marked()) > 0 && len(onlyB.marked()) > 0, scopesDiffer(a.scope, b.scope):
		return false
	case (onlyA.hasKin() || onlyB.hasKin()) && !sharesName, addsHead(a, newInA), addsHead(b, newInB):
		return false
	case announced:
		return len(onlyA.marked()) == 0 && (len(newInA) == 0 || len(coreA)-len(newInA) > 1 || len(a.thing) == 0 || amountAttributes.has(headNoun(a.thing)) && len(coreA) > 1 && !newInA.has(termOf(a.thing.bare()[0])))
	}
	verbs := topicOf(phrase{a.verb, b.verb})
	return len(onlyA.marked()) == 0 && (len(onlyB.marked()) == 0 || sharesName) && (len(newInA) == 0 || len(coreA)-len(newInA) > 1) &&
		(len(onlyA.minus(verbs)) == 0 || len(onlyB.minus(verbs)) == 0)
}

// addsHead reports whether the thing is another than the one it mentions, as "car insurance" is not "car".
func addsHead(s setting, extra topic) bool {
	head := headNoun(s.thing)
	return len(s.thing) > 0 && extra.has(termOf(head)) && !measureNouns.has(head) && !head.is(name)
}

// scopesDiffer finds one preposition with two different objects: "for uploads" and "for downloads".
func scopesDiffer(a, b phrase) bool {
	for i, t := range a {
		j := slices.IndexFunc(b, func(u token) bool { return u.word == t.word })
		if !t.is(preposition|determiner) || j < 0 {
			continue
		}
		if x, y := topicOf(a[i+1:].nounPhrase()), topicOf(b[j+1:].nounPhrase()); !x.nests(y) {
			return true
		}
	}
	return false
}

var (
	withoutSymbols = strings.NewReplacer("$", "", "€", "", "£", "", "euro", "", "dollar", "", "am", "", "pm", "")
	insteadWord    = newTable(`instead`)
	// accumulating verbs take many objects at once, so "now" adds one.
	accumulating = newTable(`like love enjoy speak play own know collect support accept integrate offer sell include cover follow teach grow read watch eat`)
	// measureNouns name the value itself, so "the demo date" is "the demo".
	measureNouns = newTable(`deadline date time day price cost fee dose dosage length duration size count number amount rate slot location venue version request`)
	periods      = topicOf(tokenise("week month year hour morning evening night", 0))
)
