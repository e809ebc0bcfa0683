package extract

import (
	"slices"
	"time"
)

// Recalled is a hit of a recall: a fact, or a turn with the current statements that it gave.
type Recalled struct {
	Statements []string
	At         time.Time
	Score      float64
	// ByUser marks a turn of the user's.
	ByUser bool
}

const (
	// Contenders is how many of the best hits Prefer looks at.
	Contenders = 8
	// A later hit needs leastScore if it tells of a change, and otherwise relevantScore.
	leastScore, relevantScore = 0.2, 0.3
	// clearOfRest is the share of a later hit's score that any third hit must stay under, for the two to stand alone.
	clearOfRest = 0.7
	// statementsCompared bounds the work for one long turn.
	statementsCompared = 6
)

// Prefer returns the index of the hit that should be shown first, given hits that are best first.
// It is 0 unless the question is about the present, and a later hit gives another answer about the same thing,
// or the best hit asserts no answer while an earlier one does.
// Updates are worded indirectly, so likeness to the question alone usually puts the stale answer on top.
func Prefer(question string, hits []Recalled) int {
	words := tokenise(clip(question, longestField), 0)
	if len(hits) < 2 || !asksAboutNow(words) {
		return 0
	}
	q := inquiry{topicOf(questionNoise.without(words)), words.any(token.isFirstPerson), readings{}}
	hits = hits[:min(len(hits), Contenders)]
	best := 0
	for i, hit := range hits[1:] {
		alone := !slices.ContainsFunc(hits, func(third Recalled) bool {
			return third.Score > hit.Score*clearOfRest && !third.At.Equal(hit.At) && !third.At.Equal(hits[0].At)
		})
		later := hit.At.After(hits[best].At) && hit.Score >= leastScore && q.updates(hit, hits[best], alone)
		if later || best == 0 && alone && hit.At.Before(hits[0].At) && q.misleads(hits[0], hit) {
			best = i + 1
		}
	}
	return best
}

func asksAboutNow(q phrase) bool {
	dated := q.any(func(t token) bool { return year.MatchString(t.word) || months.has(t) && !t.is(auxiliary) })
	return !dated && !retrospects.occurs(q) && (!q.at(1).is(pastForm) || q.at(1).is(baseForm))
}

// An inquiry is a question about the present.
type inquiry struct {
	topic     topic
	aboutSelf bool
	known     readings
}

func (q inquiry) read(hit Recalled) (all []reading) {
	for _, text := range hit.Statements[:min(len(hit.Statements), statementsCompared)] {
		if r, ok := q.known.read(text); ok {
			all = append(all, r)
		}
	}
	return all
}

// answer is the statement of a hit that has most to do with the question.
func (q inquiry) answer(hit Recalled) (reading, bool) {
	all := q.read(hit)
	if len(all) == 0 {
		return reading{}, false
	}
	return slices.MaxFunc(all, func(a, b reading) int { return a.topic.shared(q.topic) - b.topic.shared(q.topic) }), true
}

// updates asks for little evidence when the two hits stand alone, and for a value of the same kind when they do not.
func (q inquiry) updates(later, earlier Recalled, alone bool) bool {
	old, ok := q.answer(earlier)
	if !ok {
		return false
	}
	newer := q.read(later)
	// lost is what the question and the old answer share, and the later hit lacks.
	lost := q.topic.minus(q.topic.minus(old.topic))
	for _, n := range newer {
		lost = lost.minus(n.topic)
	}
	return slices.ContainsFunc(newer, func(n reading) bool {
		switch {
		case !old.isStanding() && !n.corrects, q.isOfAnother(n, old, lost):
			return false
		case alone && n.tellsOfChange():
			return true
		case alone && later.Score >= relevantScore:
			return n.topic.shared(slices.Concat(old.topic, q.topic)) > 0 || sameKind(n, old) || sharesArea(n, old)
		}
		return len(lost) == 0 && answersAlike(n, old)
	})
}

// misleads reports whether the best hit only sounds like an answer, being a supposition, hearsay or about someone else,
// while an earlier hit gives one.
func (q inquiry) misleads(top, earlier Recalled) bool {
	old, ok := q.answer(earlier)
	if !ok || !old.isStanding() || old.topic.shared(q.topic) == 0 && len(old.claims) == 0 {
		return false
	}
	n, ok := q.answer(top)
	if !ok || n.topic.shared(q.topic) == 0 {
		return top.ByUser && old.topic.shared(q.topic) > 0 && n.setting.kind == "" && !slices.ContainsFunc(q.read(top), reading.tellsOfChange)
	}
	return q.topic.within(old.topic) && topicOf(n.subject).minus(q.topic).minus(old.topic).hasKin()
}

func (r reading) tellsOfChange() bool {
	transaction := acquisitions.begins(r.predicate) || exchanges.has(r.verb()) || handovers.has(r.verb())
	return r.changes || len(r.ending.words) > 0 || r.happened() && transaction
}

// isOfAnother reports whether n is plainly about another person, thing, attribute or occasion than the old answer.
func (q inquiry) isOfAnother(n, o reading, lost topic) bool {
	rivals := topicOf(n.subject, n.front, n.setting.scope).marked().minus(o.topic).minus(q.topic)
	switch {
	case isAddition(n.clause), n.tense == future && !n.changes, rivals.hasKin() && (q.aboutSelf || len(lost.marked()) > 0):
		return true
	case len(lost.marked()) > 0 && len(rivals) > 0:
		return true
	case n.tellsOfChange(), sharesArea(n, o):
		return false
	}
	a, b := n.setting, o.setting
	otherKind := a.kind != "" && b.kind != "" && a.kind != b.kind && (!a.isLoose() || !b.isLoose()) && n.sameSubject(o)
	otherThing := modifiersDiffer(possessives.without(o.words), possessives.without(n.words), lost, n.topic.minus(o.topic))
	return otherKind || otherThing || len(lost) > 0 && scopesDiffer(b.scope, a.scope)
}

func answersAlike(n, o reading) bool {
	related := n.speaker == o.speaker && n.gist.shared(o.gist) > 0 && (n.changes || n.sameSubject(o))
	return sharesArea(n, o) || sameKind(n, o) && related
}

func sameKind(n, o reading) bool {
	return n.setting.kind == o.setting.kind && n.setting.kind != "" && n.setting.kind != kindOpen
}

func sharesArea(n, o reading) bool {
	return n.sameSubject(o) && slices.ContainsFunc(n.claims, func(a claim) bool {
		area := Area(a.attribute)
		return area != "" && a.kind != kindPresumed && o.findClaim(func(b claim) bool { return Area(b.attribute) == area }) != nil
	})
}

var (
	retrospects   = newTable(`did was were had ago used_to before previously originally earlier ever past history would could might`)
	possessives   = newTable(`'s`)
	questionNoise = newTable(`feel kind type name use like situation status long big`)
)
