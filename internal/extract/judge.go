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

// A reading is a statement as the judge sees it, recovered from its text alone.
type reading struct {
	clause
	speaker, who string
	claims       []claim
	setting setting
	// topic is all that it mentions, with the attributes that its wording implies.
	topic topic
	// corrects and changes mean that it says so itself.
	corrects, changes bool
}

var withoutNotices = strings.NewReplacer(correctionMark, "", updateMark, "")

func read(s Statement) (reading, bool) {
	speaker, words := attributed(withoutNotices.Replace(s.Text))
	all := sentences(words)
	if len(all) != 1 || all[0].question || len(words) > 2*longestClause {
		return reading{}, false
	}
	r := reading{clause: parse(unwrap(split(all[0].words)[0].words)), speaker: speaker}
	r.who, r.claims, r.topic = identify(r.clause, speaker), findClaims(r.clause, speaker), topicOf(words)
	if s, ok := findSetting(r.clause); ok {
		r.setting = s
	}
	for _, k := range r.claims {
		r.topic = append(r.topic, topicOf(tokenise(impliedTopics[k.attribute], 0))...)
	}
	r.corrects = strings.Contains(s.Text, correctionMark) || corrections.occurs(words)
	r.changes = r.corrects || strings.Contains(s.Text, updateMark) || changes.occurs(r.words) || r.happened() && (changeVerbs.begins(r.predicate) || reportedFigures.begins(r.predicate) && r.bySpeaker())
	return r, asserts(r.clause)
}

// isAttributed reports whether it matters who said it.
func (r reading) isAttributed() bool {
	return r.speaker != defaultUser || r.bySpeaker() || r.words.any(token.isFirstPerson)
}

// sameSubject takes "Vera" for "Vera Lind", but not "Ana" for "Ana's sister".
func (r reading) sameSubject(other reading) bool { return sameName(r.who, other.who) }

func sameName(a, b string) bool {
	a, b = keyPart(a), keyPart(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, extends := strings.CutPrefix(b, a+" ")
	return a == b || extends && !strings.ContainsAny(rest, " '0123456789") && !strings.Contains(a, "'")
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

// Judge says how newer bears on older, from their texts alone. It finds what keys cannot express: endings, corrections,
// and new values in other words. When in doubt it says Unrelated.
func Judge(newer, older Statement) Verdict {
	n, ok := read(newer)
	if !ok {
		return Verdict{}
	}
	o, ok := read(older)
	if !ok || !strings.EqualFold(n.speaker, o.speaker) && n.isAttributed() && o.isAttributed() {
		return Verdict{}
	}
	if repeats(n, o) || restates(newer, older) {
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

// restates reports whether two values of one key are the same value, written more or less fully.
func restates(newer, older Statement) bool {
	return newer.Single && older.Single && Key(newer.Subject, newer.Attribute) == Key(older.Subject, older.Attribute) &&
		!strings.HasPrefix(newer.Attribute, attributeFeeling) && valuesAgree(tokenise(newer.Value, 0), tokenise(older.Value, 0))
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
		return differs && !(meats.has(a.value[0]) && meats.has(b.value[0])) && !(n.topic.has(term{stem: "fish"}) && b.value[0].word == "pescatarian")
	case attributeOccupation:
		return differs && (n.changes || a.value.last().lemma == b.value.last().lemma || n.claim(attributeEmployer) != nil || jobless.has(b.value[0]) || n.verb().lemma != "be")
	case attributeTown, attributeRegion, attributeAddress, attributeEmployer:
		return differs && (a.keyed || a.kind == kindNew) && (b.keyed || b.kind == kindNew) ||
			differs && a.attribute == attributeEmployer && (n.changes || n.happened())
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
	return company(n) && company(o) && n.object()[0].word != o.object()[0].word ||
		dwelling(n) != "" && dwelling(o) != "" && dwelling(n) != dwelling(o) && (oldTown == nil || newTown != nil)
}

func (r reading) claim(attribute string) *claim {
	if i := slices.IndexFunc(r.claims, func(k claim) bool { return k.attribute == attribute }); i >= 0 {
		return &r.claims[i]
	}
	return nil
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

// impliedTopics are the words by which a later statement may refer to an attribute: "I quit my job".
var impliedTopics = map[string]string{
	attributeEmployer: "job work company", attributeOccupation: "job work", attributeHome: "home", "car": "car", "bike": "bike",
	"school": "school", "bank": "bank", "manager": "manager",
}
