package extract

import (
	"slices"
	"time"
)

// Recalled is a hit of a recall: a fact, or a turn with the statements that it gave.
type Recalled struct {
	Statements []string
	At         time.Time
	Score      float64
}

const (
	// Contenders is how many of the best hits Prefer looks at.
	Contenders = 6
	// furthestBehind is how much lower than the best hit a newer one may score, and still go first.
	furthestBehind = 0.45
	// statementsCompared bounds the work for one long turn.
	statementsCompared = 6
)

// Prefer returns the index of the hit that should be shown first, given hits that are current and best first.
// It is 0 unless the question is about the present, and a later hit gives another answer about the same thing.
// Updates are worded indirectly, so likeness to the question alone usually puts the stale answer on top.
func Prefer(question string, hits []Recalled) int {
	q := tokenise(clip(question, longestField), 0)
	if len(hits) < 2 || !asksAboutNow(q) {
		return 0
	}
	asked, known := inquiry{q, topicOf(questionNoise.without(q))}, readings{}
	readAll := func(hit Recalled) (all []reading) {
		for _, text := range hit.Statements[:min(len(hit.Statements), statementsCompared)] {
			if r, ok := known.read(text); ok {
				all = append(all, r)
			}
		}
		return all
	}
	best := 0
	for i, hit := range hits[:min(len(hits), Contenders)] {
		if hit.At.After(hits[best].At) && hit.Score >= hits[0].Score-furthestBehind && asked.prefers(readAll(hit), readAll(hits[best])) {
			best = i
		}
	}
	return best
}

func asksAboutNow(q phrase) bool {
	return !retrospects.occurs(q) && !q.any(func(t token) bool { return year.MatchString(t.word) || months.has(t) && !t.is(auxiliary) })
}

// An inquiry is a question about the present.
type inquiry struct {
	words phrase
	topic topic
}

func (q inquiry) prefers(newer, older []reading) bool {
	if len(older) == 0 {
		return false
	}
	answer := slices.MaxFunc(older, func(a, b reading) int { return a.topic.shared(q.topic) - b.topic.shared(q.topic) })
	var mentioned topic
	for _, n := range newer {
		mentioned = append(mentioned, n.topic...)
	}
	// lost is what the question and the old answer share, and the newer hit lacks.
	lost := q.topic.minus(mentioned)
	lost = lost.minus(lost.minus(answer.topic))
	return answer.isStanding() && slices.ContainsFunc(newer, func(n reading) bool { return q.answersAnew(n, answer, lost) })
}

// answersAnew reports whether n may be a later answer to the question than o is.
func (q inquiry) answersAnew(n, o reading, lost topic) bool {
	if isAddition(n.clause) || n.tense == future && !n.changes {
		return false
	}
	rivals := topicOf(n.subject, n.front, n.setting.scope).marked().minus(o.topic).minus(q.topic)
	ended, _ := endedThing(n)
	changed := n.changes || len(ended) > 0 || n.happened() && acquisitions.begins(n.predicate)
	sameArea := slices.ContainsFunc(n.claims, func(a claim) bool {
		return slices.ContainsFunc(o.claims, func(b claim) bool { return Area(a.attribute) != "" && Area(a.attribute) == Area(b.attribute) })
	})
	shared := n.topic.shared(slices.Concat(o.topic, q.topic))
	switch {
	case len(lost.marked()) > 0 && (len(rivals) > 0 || !changed && shared == 0), rivals.hasKin() && len(lost.marked()) > 0:
		return false
	case rivals.hasKin() && q.words.any(token.isFirstPerson):
		return false
	case sameArea && n.sameSubject(o):
		return true
	case changed:
		return shared > 0 || n.sameSubject(o) && n.bySpeaker() && q.words.any(token.isFirstPerson)
	}
	parallel := modifiersDiffer(o.words, n.words, lost, n.topic.minus(o.topic)) || scopesDiffer(o.setting.scope, n.setting.scope) && len(lost) > 0
	otherKind := n.setting.kind != "" && o.setting.kind != "" && n.setting.kind != o.setting.kind && !(n.setting.isLoose() && o.setting.isLoose())
	return !parallel && !otherKind && (shared > 0 || n.setting.kind == o.setting.kind && o.setting.kind != "" && !o.setting.isLoose())
}

var (
	retrospects   = newTable(`did was were had ago used_to before previously originally earlier ever past history would could might`)
	questionNoise = newTable(`feel kind type name use like situation status long big`)
)
