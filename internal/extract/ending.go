package extract

import "slices"

// isStanding reports whether a statement tells of something that goes on until it is ended.
func (r reading) isStanding() bool {
	return r.holdsNow() || !r.hasVerb() || r.tense == imperative || r.happened() && (acquisitions.begins(r.predicate) && !r.object().at(0).is(preposition) || len(r.claims) > 0)
}

func (r reading) denies() bool { return r.negated || r.object().at(0).word == "no" }

// concerns reports whether older is about newer's subject, or about the thing itself.
func concerns(n, o reading, thing topic) bool {
	if n.sameSubject(o) {
		return true
	}
	subject := topicOf(o.subject)
	return n.bySpeaker() && subject.shared(thing) > 0 && !subject.minus(thing).hasKin() || n.bySpeaker() && !o.hasVerb()
}

// ends finds "I quit X", "X was cancelled" and "I no longer do X", where older tells of X.
func ends(n, o reading) bool {
	ended, itself := endedThing(n)
	thing := topicOf(withoutDates(endingNoise.without(ended)))
	if len(thing) == 0 || dependsOnContext(ended) || !o.isStanding() || o.denies() || endingVerbs.begins(o.predicate) && o.happened() {
		return false
	}
	if o.claims != nil && o.claims[0].meaning == "likes" && !liking.begins(n.predicate) {
		return false
	}
	if itself {
		owned := o.bySpeaker() || o.verb().lemma == "have" || thing.nests(topicOf(o.subject)) && !(isPerson(n.clause) && n.subject.last().is(name) && !n.negated) || thing.within(topicOf(o.setting.value))
		return o.holdsNow() && owned && o.isAbout(ended, thing)
	}
	names := topicOf(slices.DeleteFunc(slices.Clone(ended), func(t token) bool { return !t.isName() }))
	head := endingNoise.without(withoutDates(ended)).trimmed().last()
	byName := len(names) > 0 && thing.marked().within(o.topic) && len(thing.minus(o.topic)) <= 1 && (head.isName() || commitments.has(head) || classNouns.has(head)) && (n.verb().lemma != "work" || o.claim(attributeEmployer) != nil)
	return (o.isAbout(ended, thing) || byName && (!n.negated || !o.bySpeaker()) && names.within(o.gist)) && concerns(n, o, thing)
}

// isAbout reports whether the statement is chiefly of that thing. A toaster oven is not a toaster, nor a new one the old.
func (r reading) isAbout(words phrase, thing topic) bool {
	head := words.bare().nounPhrase().last()
	i := r.words.index(func(t token) bool { return t.lemma == head.lemma })
	next := r.words.at(i + 1)
	modifies := i >= 0 && r.words[i].start != r.verb().start && !head.is(name) && next.isContent() && next.start != r.verb().start &&
		!next.is(participle|number|name) && !timeWords.has(next) && !classNouns.has(next) && !commitments.has(next)
	return thing.within(r.gist) && !modifies && !(formers.occurs(words) && newness.occurs(r.words))
}

// endedThing gives the words for what a clause says is over, and whether that is its own subject.
func endedThing(r reading) (thing phrase, itself bool) {
	head := headOf(r.predicate)
	n := endingVerbs.prefix(head)
	object := head[n:].until(func(t token) bool { return afterthoughts.has(t) })
	switch {
	case r.negated && lastingEnd.occurs(r.words) && r.passive && !r.bySpeaker():
		return slices.Concat(r.subject, head), true
	case r.negated && lastingEnd.occurs(r.words):
		return slices.Concat(r.front, head), false
	case r.words.begins("no", "more"):
		return headOf(r.words[2:]), false
	case r.negated || !r.hasVerb():
		return nil, false
	case bygones.begins(head) && r.tense == past && !bygones.occurs(r.predicate.from(2)) && r.predicate.at(len(head)).word != "and":
		return head[2:], false
	case r.happened() && (r.passive && n > 0 && !isPassing(r, r.subject) || demises.begins(head) || head.begins("end") && head.at(1).word != "up") && !r.bySpeaker(), r.holdsNow() && (r.passive && n > 0 && !isPassing(r, r.subject) || overNow.prefix(head) == len(head) && (r.passive || len(head) > 1)):
		return r.subject, true
	case r.happened() && len(separable(head)) > 0:
		return separable(head), false
	case n == 0 || !r.happened() && r.verb().lemma != "be" || object.at(0).is(preposition) || dependsOnContext(object.nounPhrase()):
		return nil, false
	case isPassing(r, object):
		return nil, false
	case len(object) == 0 && resignations.has(r.verb()):
		return tokenise("job", 0), false
	}
	return object, false
}

// isPassing tells "I dropped my phone" and "we closed the deal" from "I dropped my course" and "we closed our shop".
func isPassing(r reading, object phrase) bool {
	if commitments.occurs(object) || forever.occurs(r.words) {
		return false
	}
	switch r.verb().lemma {
	case "close", "pause":
		return true
	case "leave":
		return !object.at(0).isName()
	}
	return mishaps.has(r.verb()) && r.subject.at(0).word != "we" && object.at(0).is(determiner|possessive)
}

// separable gives X in "gave X up", "gave X back" and "let X go".
func separable(predicate phrase) phrase {
	object := predicate.from(1).until(func(t token) bool { return t.is(preposition) || t.word == "back" || t.word == "away" || t.word == "go" })
	if !partingVerbs.begins(phrase{predicate.at(0), predicate.at(1 + len(object))}) || dependsOnContext(object) {
		return nil
	}
	return object
}

// supplants finds "from X to Y", "Y instead of X" and "Y, not X", where older gave X.
func supplants(n, o reading) bool {
	former := formerValue(n)
	given := topicOf(former)
	if len(given) == 0 || former.at(0).is(gerund) && !o.verb().is(gerund) && o.verb().lemma != former.at(0).lemma || !given.within(o.topic) || !o.isStanding() || o.denies() || given.shared(topicOf(formerValue(o))) > 0 {
		return false
	}
	if len(topicOf(n.subject, n.front).marked().minus(o.topic)) > 0 && len(topicOf(o.subject, o.front).marked().minus(n.topic)) > 0 {
		return false
	}
	// A common word or a figure could be anything's, so the two must share more than that.
	related := topicOf(n.subject, n.front, n.predicate).minus(given).shared(o.gist) > 0
	stated := slices.ContainsFunc([]phrase{o.object().nounPhrase(), o.setting.value}, func(p phrase) bool { return len(topicOf(p)) == len(given) && topicOf(p).within(given) })
	return related && len(findValues(former)) > 0 && len(o.setting.value) > 0 && valuesAgree(former, o.setting.value) || concerns(n, o, given) && (former.any(token.isName) && given.within(o.gist) || stated) ||
		former.any(token.isName) && given.within(topicOf(o.setting.value)) && (n.bySpeaker() && o.subject.any(token.isFirstPerson) || n.verb().lemma == "rename" || n.subject.at(0).word == "it")
}

// formerValue gives the words for a value that the clause says has given way.
func formerValue(r reading) phrase {
	var former phrase
	switch object := headOf(r.object()); {
	case r.negated:
		return nil
	case r.happened() && exchanges.begins(r.predicate) && r.passive:
		former = r.subject
	case r.happened() && exchanges.begins(r.predicate) && (exchangeLinks.occurs(object) || !r.bySpeaker() || r.verb().lemma == "rename"):
		former = particles.without(object).nounPhrase()
	case r.changes && changeVerbs.begins(r.predicate) || upOrDownFrom.occurs(r.words):
		former = r.object().after(fromWord).nounPhrase()
	case r.verb().lemma == "prefer" && object.at(0).word != "to":
		if former = object.after(preferenceLinks).nounPhrase(); former.at(0).is(baseForm) && former.at(1).word != "" {
			return nil
		}
	}
	if len(former) > 0 {
		return former
	}
	former = r.words.after(substitutions)
	for former.at(0).is(preposition) {
		former = former[1:]
	}
	return former.nounPhrase()
}

// reverses finds one statement denying what the other affirms, in either order.
func reverses(n, o reading) bool {
	if !n.sameSubject(o) || !isDefinite(n.clause) || dependsOnContext(n.object()) || dependsOnContext(o.object()) {
		return false
	}
	said := func(r reading) topic { return topicOf(r.front, endingNoise.without(headOf(r.predicate))) }
	if ended, itself := endedThing(o); len(ended) > 0 && !itself && !n.denies() && n.isStanding() && resumptions.occurs(n.words) {
		thing := topicOf(withoutDates(endingNoise.without(ended)))
		return len(thing) > 0 && thing.within(n.topic)
	}
	if n.denies() == o.denies() || mentalVerbs.has(n.verb()) || exceptions.occurs(o.words) || exceptions.occurs(n.words) || !n.holdsNow() || !o.holdsNow() {
		return false
	}
	denied, affirmed := said(n), said(o)
	if o.denies() {
		denied, affirmed = affirmed, denied
	}
	return len(denied) > 0 && denied.within(affirmed) && n.verb().lemma == o.verb().lemma && (affirmed.within(denied) || n.denies() && len(n.object()) > 0 || n.changes)
}

// dependsOnContext reports whether p has a word such as "it", whose meaning another turn need not share.
func dependsOnContext(p phrase) bool {
	p = headOf(p)
	from, to := contextWords.find(p)
	return from >= 0 && !timeWords.has(p.at(to))
}

var (
	contextWords = newTable(`it them this that these those him there`)
	acquisitions = newTable(`buy get adopt join start sign_up subscribe enrol enroll take_up book switch move order rent`)
	demises      = newTable(`die come_off split_up break_up pass_away close_down shut_down expire fold disband fall_through be_over`)
	// mishaps end a commitment, but only befall a possession: "I dropped my phone".
	mishaps      = newTable(`drop stop kick dump remove`)
	commitments  = newTable(`job role position company team club band gym course class membership subscription plan habit school university shop business`)
	forever = newTable(`for_good indefinitely permanently`)
	partingVerbs = newTable(`give_up give_back give_away let_go pack_in shut_down turn_off switch_off pay_off`)
	overNow      = newTable(`be_over be_history be_no_more go`)
	exceptions   = newTable(`except apart_from as_much as_often as_frequently`)
	resignations = newTable(`resign retire`)
	// afterthoughts begin the part of an ending that says when or why, not what.
	afterthoughts   = newTable(`after because since last to ago`)
	endingNoise     = newTable(`old be have do use need own for_good indefinitely altogether entirely anymore longer membership subscription ago`)
	resumptions     = newTable(`again back resume restart rejoin`)
	exchanges       = newTable(`rename replace swap trade exchange ditch drop`)
	exchangeLinks   = newTable(`with for`)
	upOrDownFrom    = newTable(`up_from down_from`)
	fromWord        = newTable(`from`)
	preferenceLinks = newTable(`over to than`)
)
