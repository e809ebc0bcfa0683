package extract

import (
	"slices"
	"strings"
)

// Relation is how a newer statement bears on an older one.
type Relation int

// The relations that a judge can find.
const (
	Unrelated Relation = iota
	Same
	Replaces
)

// Verdict is a judge's finding.
type Verdict struct {
	Kind Relation
	// Reason is a fixed phrase that holds none of the user's words.
	Reason string
}

// rules are the grounds for a replacement, the surest first.
var rules = []struct {
	reason  string
	applies func(newer, older reading) bool
}{
	{"it says that this ended", ends},
	{"it names this value as the one given up", supplants},
	{"it says the opposite", reverses},
	{"it corrects this", corrects},
	{"another choice of the same kind", changesChoice},
	{"another value for an attribute that has one", contradictsClaim},
	{"another holder of the same role", changesHolder},
	{"another value of the same kind for the same thing", changesSetting},
}

// Pair is two statements, in order of their ValidFrom.
type Pair struct{ Newer, Older Statement }

// Judge says how the newer of each pair bears on the older, from their texts alone. It finds what keys cannot express:
// endings, corrections, and new values in other words. When in doubt it says Unrelated.
func Judge(pairs []Pair) []Verdict {
	verdicts, known := make([]Verdict, len(pairs)), readings{}
	for i, p := range pairs {
		n, asserted := known.read(p.Newer.Text)
		if o, ok := known.read(p.Older.Text); asserted && ok {
			verdicts[i] = judge(n, o)
		}
	}
	return verdicts
}

func judge(n, o reading) Verdict {
	if !strings.EqualFold(n.speaker, o.speaker) && n.isAttributed() && o.isAttributed() {
		return Verdict{}
	}
	if repeats(n, o) {
		return Verdict{Same, "the same statement in other words"}
	}
	if isAddition(n.clause) && !bygones.begins(n.predicate) && !sameOccasion(n, o) || n.tense == future && !n.changes || formers.occurs(n.subject) && n.holdsNow() {
		return Verdict{}
	}
	for _, rule := range rules {
		if rule.applies(n, o) {
			return Verdict{Replaces, rule.reason}
		}
	}
	return Verdict{}
}

// repeats reports whether two lasting statements have the same subject, verb and content, in the same order.
func repeats(n, o reading) bool {
	sameTerm := func(a, b term) bool { return a.stem == b.stem }
	links := func(r reading) phrase {
		return slices.DeleteFunc(slices.Clone(r.predicate), func(t token) bool { return !t.is(preposition|possessive) && t.word != "no" && t.word != "not" })
	}
	return n.holdsNow() && o.holdsNow() && n.negated == o.negated && n.sameSubject(o) && n.verb().lemma == o.verb().lemma &&
		len(n.topic) > 1 && slices.EqualFunc(n.topic, o.topic, sameTerm) && links(n).sense() == links(o).sense() && !isAddition(n.clause)
}

// sameOccasion reports whether both statements hold for the same passing time, such as "this week".
func sameOccasion(n, o reading) bool {
	from, to := temporary.find(n.words)
	return from >= 0 && !additions.occurs(n.words) && strings.Contains(o.words.sense(), n.words[from:to].sense()) && n.claims != nil && n.claims[0].kind == kindHolder
}

// Restates reports whether two statements of one key give the same value, more or less fully: "Vera" and "Vera Lind".
func Restates(a, b Statement) bool {
	return !strings.HasPrefix(a.Attribute, attributeFeeling) && valuesAgree(tokenise(clip(a.Value, longestField), 0), tokenise(clip(b.Value, longestField), 0)) &&
		!announces(a)
}

// contradictsClaim compares what two statements say of one person's home, work and the like.
func contradictsClaim(n, o reading) bool {
	for _, a := range n.claims {
		for _, b := range o.claims {
			if a.attribute == b.attribute && sameName(a.subject, b.subject) && isDefinite(n.clause) && excludes(a, b, n, o) {
				return true
			}
		}
	}
	return false
}

func excludes(a, b claim, n, o reading) bool {
	differs := !topicOf(a.value).nests(topicOf(b.value))
	switch a.attribute {
	case attributeHome:
		return differs && a.kind != kindPresumed && leavesHome(a, n, o)
	case attributeJob:
		return false
	case "diet":
		return differs && !(meats.has(a.value.at(0)) && meats.has(b.value.at(0))) && !(n.topic.has(term{stem: "fish"}) && b.value.at(0).word == "pescatarian")
	case attributeOccupation:
		return differs && !topicOf(b.value).within(n.topic) && (n.changes || a.value.last().lemma == b.value.last().lemma || n.claim(attributeEmployer) != nil || jobless.begins(b.value) || n.verb().lemma != "be")
	case attributeTown, attributeRegion, attributeAddress, attributeEmployer:
		return differs && (a.keyed || a.kind == kindNew) && (b.keyed || b.kind == kindNew) ||
			differs && a.attribute == attributeEmployer && (n.changes || n.happened())
	}
	if b.kind == kindPresumed {
		return differs && a.keyed
	}
	if a.kind == kindNew {
		return differs && b.kind != kindHolder && (b.keyed || b.kind == "" || b.kind == kindNew)
	}
	return a.kind == "" && b.kind == "" && (differs && a.meaning == "" || a.meaning != b.meaning) && (a.keyed == b.keyed || n.changes)
}

// leavesHome reports whether the newer account of a home is of another home, rather than more about the same one.
func leavesHome(home claim, n, o reading) bool {
	oldTown, newTown := o.claim(attributeTown), n.claim(attributeTown)
	if oldTown != nil && topicOf(oldTown.value).within(n.topic) {
		return false
	}
	if home.kind == kindMove || n.changes {
		return newTown != nil || home.value.begins("in", "with") || oldTown == nil && o.claim(attributeRegion) == nil || n.claim(attributeRegion) != nil && home.kind == kindMove
	}
	company := func(r reading) bool { return r.object().at(0).word == "with" || r.object().at(0).word == "alone" }
	dwelling := func(r reading) string {
		from, _ := dwellings.find(r.object())
		return termOf(r.object().at(from)).stem
	}
	return company(n) && company(o) && n.object().at(0).word != o.object().at(0).word ||
		dwelling(n) != "" && dwelling(o) != "" && dwelling(n) != dwelling(o) && (oldTown == nil || newTown != nil)
}

// changesHolder compares who holds a role, however the thing and the role are worded.
func changesHolder(n, o reading) bool {
	isHolder := func(k claim) bool { return k.kind == kindHolder }
	i, j := slices.IndexFunc(n.claims, isHolder), slices.IndexFunc(o.claims, isHolder)
	if i < 0 || j < 0 || sameName(n.claims[i].meaning, o.claims[j].meaning) {
		return false
	}
	held := func(r reading, k claim) topic {
		return topicOf(r.front, genericRoles.without(tokenise("of "+k.subject+" "+k.attribute, 0))).minus(topicOf(tokenise(r.speaker, 0)))
	}
	a, b := held(n, n.claims[i]), held(o, o.claims[j])
	handed := n.changes || n.happened()
	extra := slices.Concat(a.minus(b), b.minus(a))
	return a.shared(b) > 0 && (len(extra) == 0 || handed && a.nests(b) && len(extra.marked()) == 0) && (handed || n.claims[i].attribute == o.claims[j].attribute || genericRoles.has(token{word: n.claims[i].attribute}) && n.claims[i].attribute != "owner" && o.claims[j].attribute != "owner")
}

var formers = newTable(`old former previous ex last`)

var genericRoles = newTable(`owner manager handler keeper lead leader head tech_lead team_lead`)
