package extract

import "slices"

// changesFigure finds two figures of one kind whose statements are about the same thing and differ in nothing that
// could tell two things apart.
func changesFigure(n, o reading) bool {
	if !n.tellsOfLevel() || !o.tellsOfLevel() && (!n.corrects || !o.happened()) || isAddition(o.clause) {
		return false
	}
	for _, a := range findMeasures(n) {
		for _, b := range findMeasures(o) {
			if a.kind == b.kind && !valuesAgree(a.value, b.value) && sameMeasure(a, b, n, o) {
				return true
			}
		}
	}
	return false
}

// changesOnlyQuantity finds two statements that are word for word the same, but for how much or how many.
func changesOnlyQuantity(n, o reading) bool {
	a, b := n.predicate, o.predicate
	running := n.holdsNow() || n.tense == perfect && tallies.has(n.verb())
	oneOfMany := a.at(1).in("a", "an") && !groupNouns.begins(a.from(2))
	sameStart := n.tense == o.tense && slices.Concat(n.front, n.subject).sense() == slices.Concat(o.front, o.subject).sense()
	parallel := sameStart && len(a) == len(b) && !n.negated && !o.negated
	if !running || oneOfMany || !parallel || !isDefinite(n.clause) || n.does("need") {
		return false
	}
	for _, v := range findValues(a) {
		quantity := a[v.from].is(number) && (units[a[v.to-1].lemma] != "" || v.kind == kindAmount && a.at(v.to).isContent())
		sameRest := a[:v.from].sense() == b[:v.from].sense() && a[v.from+1:].sense() == b[v.from+1:].sense()
		if quantity && sameRest && b[v.from].is(number) && !planVerbs.begins(a) {
			return !valuesAgree(a[v.from:v.to], b[v.from:v.to])
		}
	}
	return false
}

func sameMeasure(a, b measure, n, o reading) bool {
	ownA, ownB := a.about.minus(b.about), b.about.minus(a.about)
	shared := a.about.minus(ownA).minus(measureNouns)
	otherCount := len(a.counted) > 0 && len(b.counted) > 0 && a.counted.shared(b.counted) == 0
	otherOwner := len(ownA.marked()) > 0 || ownB.hasKin() || len(ownB.marked()) > 0 && len(shared.marked()) == 0 && !n.changes
	otherOne := n.subject.any(word("other")) || n.subject.from(1).any(ofClass(pronoun)) || aimsDiffer(n.subject, o.subject)
	if n.changes { // "The thyroid dose" is no rival of "my thyroid tablet".
		ownA = ownA.minus(measureNouns)
	}
	switch {
	case len(shared) == 0, otherOne, otherCount, otherOwner, otherPeriod(a.context, b.context):
		return false
	case !sharesBearer(n, o, a) && !sharesCount(n, o, a, b):
		return false
	case scopesDiffer(a.context, b.context), modifiersDiffer(a.context, b.context, ownA, ownB):
		return false
	}
	ownA, ownB = ownA.minus(measureNouns), ownB.minus(measureNouns)
	onlyVerb := ownA.within(topicOf(phrase{n.verb()}))
	if n.changes {
		plainlySame := len(shared) > 1 || n.bySpeaker() && isCopula(o.clause)
		return len(ownA) == 0 || len(ownA) == 1 && plainlySame && (onlyVerb || !n.hasVerb())
	}
	// Days and times of what someone does leave room for more, unless one statement gives the thing's own time.
	recurs := !a.value.first().is(number) || a.kind == kindTime || a.kind == kindDate
	if recurs && isPerson(n.clause) && isPerson(o.clause) && a.kind != kindFrequency {
		return false
	}
	if n.bySpeaker() && o.bySpeaker() {
		sameRate := a.counted.shared(b.counted) > 0 && rates.occurs(a.context) && rates.occurs(b.context)
		return len(ownA) == 0 && (len(ownB) == 0 || sameRate && ownB.within(topicOf(phrase{o.verb()})))
	}
	reworded := onlyVerb && n.bySpeaker() && a.counted.shared(b.counted) > 0 && (o.does("make") || o.does("do"))
	return (len(ownA) == 0 || reworded) && (len(ownB) <= 1 || len(shared) > 1 || reworded)
}

// sharesBearer reports whether the newer statement, with that measure, can be of what the older one's subject is.
// "The flat" is not "the deposit for the flat", nor is "I" Tom.
func sharesBearer(n, o reading, m measure) bool {
	head := headNoun(o.subject)
	switch {
	case o.bySpeaker(), !o.hasVerb():
		return true
	case isPerson(o.clause):
		return n.sameSubject(o)
	}
	generic := measureNouns.has(termOf(head)) || classNouns.has(head) || timeWords.has(head) || !head.isContent()
	// "We're at 950 members" is of the club, but "I'm at 900 words" is not of the word limit.
	if n.bySpeaker() && bounds.has(head) && isCopula(n.clause) {
		return false
	}
	ourCount := n.subject.first().in("we") && len(m.counted) > 0 || n.bySpeaker() && labels.has(token{word: m.kind})
	// "The ceramics opening" is when the ceramics exhibition opens, and "prescriptions take" what prescription requests take.
	sameDeed := n.changes && !isCopula(o.clause) && !o.does("have") && (n.does(o.verb().lemma) || m.about.has(termOf(o.verb())))
	return generic || ourCount || m.about.has(termOf(head)) || sameDeed && m.about.shared(topicOf(o.subject)) > 0
}

// sharesCount reports whether two measures count the same things of one subject, whatever its head:
// "the thesis is down to 30,000 words", after "my thesis draft is 41,000 words".
func sharesCount(n, o reading, a, b measure) bool {
	named := a.about.minus(a.counted).shared(topicOf(o.subject))
	sure := named > 1 || named == 1 && n.changes || n.corrects
	return sure && a.counted.shared(b.counted) > 0 && bounds.occurs(n.subject) == bounds.occurs(o.subject) && !isPerson(o.clause)
}

// aimsDiffer tells "my target weight" from "my weight".
func aimsDiffer(a, b phrase) bool {
	isAim := func(p phrase) bool { return aims.has(p.bare().first()) && p.bare().at(1).isContent() }
	return isAim(a) && !aims.occurs(b) && len(b) > 1 || isAim(b) && !aims.occurs(a) && len(a) > 1
}

// otherPeriod tells "a month" from "a year", and "in the morning" from "in the evening".
func otherPeriod(a, b phrase) bool {
	period := func(p phrase) topic {
		return topicOf(slices.DeleteFunc(slices.Clone(p), func(t token) bool { return !timeWords.has(t) }))
	}
	return !period(a).nests(period(b))
}
