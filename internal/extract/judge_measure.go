package extract

import "slices"

// A measure is the one figure of a statement, with the words that say what it measures. It asks nothing of the grammar,
// so it serves where two wordings of one thing have different subjects, or no verb.
type measure struct {
	kind    string
	value   phrase
	counted topic // the noun after a bare number
	// context is the clause without its figure, and about its terms.
	context phrase
	about   topic
}

// findMeasures returns the figures of a statement, but for one that has given way. Two of a kind make it return none.
func findMeasures(r reading) (found []measure) {
	p := slices.Concat(r.front, r.subject, headOf(r.predicate))
	if r.changes && !hasFigure(p) { // "Raised my goal, 9,000 a day"
		p = slices.Concat(r.front, r.subject, r.predicate)
	}
	for _, v := range findValues(p) {
		before := p.at(v.from - 1)
		afterVerb := v.from - len(r.front) - len(r.subject)
		aside := r.hasVerb() && (afterVerb < 0 || afterVerb > furthestFigure+2)
		difference := comparatives.begins(p[v.to:]) || before.in("by") && v.kind != kindDate
		former := r.changes && before.in("from", "since", "starting")
		if !v.isFigure() || aside || difference || former {
			continue
		}
		m := measure{kind: v.kind, value: p[v.from:v.to], context: slices.Concat(p[:v.from], p[v.to:])}
		if r.changesAnother() && afterVerb > 0 {
			m.context = slices.Delete(m.context, len(r.front), len(r.front)+len(r.subject))
		}
		if v.kind == kindAmount && !timeWords.has(p.at(v.to)) {
			m.counted = topicOf(p[v.to:].upTo(1))
		}
		named := slices.DeleteFunc(slices.Clone(m.context), func(t token) bool {
			idle := generalVerbs.has(t) || lightVerbs.has(t) || r.changes && changeVerbs.has(t)
			return t.start == r.verb().start && idle || approximations.has(t) || timeWords.has(t) && !environments.has(t)
		})
		m.about = topicOf(named)
		if last := r.subject.last(); particles.has(last) {
			m.about = append(m.about, term{stem: last.word, marks: true})
		}
		if hasParticle(r.clause) {
			m.about = append(m.about, term{stem: r.object().first().word, marks: true})
		}
		if slices.ContainsFunc(found, func(other measure) bool { return other.kind == m.kind }) {
			return nil
		}
		found = append(found, m)
	}
	return found
}

// changesAnother reports whether the subject only made the change: "the doctor raised my dose".
func (r reading) changesAnother() bool {
	return r.setting.changed && len(r.subject) > 0 && len(r.setting.thing) > 0 && r.setting.thing[0].start != r.subject[0].start
}

// tellsOfLevel reports whether a figure in the statement is how things stand, rather than one event, plan or item among many.
func (r reading) tellsOfLevel() bool {
	oneOfMany := r.object().first().in("a", "an") && r.object().at(1).isContent() && !r.object().at(1).is(number) &&
		!groupNouns.begins(r.object().from(1)) && (!isCopula(r.clause) || !labels.has(r.object().at(1)))
	switch {
	case r.negated, r.tense >= future, planVerbs.begins(r.predicate), mentalVerbs.has(r.verb()), r.bySpeaker() && r.does("need"):
		return false
	case !r.hasVerb():
		return r.corrects || directions.begins(r.words) || r.words.first().in("new")
	case r.tense == perfect && (r.does("be") || r.does("have") || r.does("own")) && r.object().any(word("for")):
		return true // How long something has lasted.
	case r.happened():
		shifts := changeVerbs.occurs(r.predicate.upTo(3)) || r.passive && r.tense == perfect
		towards := r.setting.changed || shifts && r.object().any(word("to"))
		return r.corrects || towards || changes.occurs(r.words) && !beginnings.occurs(r.words) || lastingOrders.occurs(r.words)
	}
	lasting := r.tense == present || r.changes || lastingActivities.has(r.verb()) || rates.occurs(r.predicate)
	return lasting && isDefinite(r.clause) && !oneOfMany
}
