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
	{"another answer to what or who this is", changesIdentity},
	{"another name for the same role or thing", reassigns},
	{"another quality on the same scale", changesQuality},
	{"another figure for the same measure", changesFigure},
	{"the same statement with another quantity", changesOnlyQuantity},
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
	adds := isAddition(n.clause) && !bygones.begins(n.predicate) && !sameOccasion(n, o)
	planned, ofFormer := n.tense == future && !n.changes, n.holdsNow() && formers.occurs(n.subject)
	if adds || planned || ofFormer || settingsDiffer(n, o) {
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
	links := func(r reading) string {
		idle := func(t token) bool { return !t.is(preposition|possessive) && !extents.has(t) }
		return slices.DeleteFunc(slices.Clone(r.predicate), idle).sense()
	}
	sameFrame := n.holdsNow() && o.holdsNow() && n.negated == o.negated && n.sameSubject(o) && n.does(o.verb().lemma)
	return sameFrame && len(n.topic) > 1 && slices.EqualFunc(n.topic, o.topic, sameTerm) && links(n) == links(o) && !isAddition(n.clause)
}

// sameOccasion reports whether both statements give a role for the same passing time: "on call this week".
func sameOccasion(n, o reading) bool {
	from, to := temporary.find(n.words)
	return from >= 0 && n.holder() != nil && !additions.occurs(n.words) && strings.Contains(o.words.sense(), n.words[from:to].sense())
}

// Restates reports whether two statements of one key give the same value, more or less fully: "Vera" and "Vera Lind".
func Restates(newer, older Statement) bool {
	a, b := tokenise(clip(newer.Value, longestField), 0), tokenise(clip(older.Value, longestField), 0)
	return !strings.HasPrefix(newer.Attribute, attributeFeeling) && valuesAgree(a, b) && !announces(newer)
}

// settingsDiffer reports whether two statements open by confining themselves differently: "At home, …" and "At work, …".
func settingsDiffer(n, o reading) bool {
	a, b := n.front.trimmed(), o.front.trimmed()
	confined := a.first().in("in", "at", "on", "for") && a.first().word == b.first().word
	return confined && n.holdsNow() && o.holdsNow() && a.sense() != b.sense() && !changes.occurs(a)
}

// Affects returns the areas of its subject's life that a statement may bring to an end.
func Affects(s Statement) []string {
	r, ok := read(s.Text)
	if !ok {
		return nil
	}
	var affected []string
	add := func(attribute string) {
		if area := Area(attribute); area != "" && !slices.Contains(affected, area) {
			affected = append(affected, area)
		}
	}
	for _, k := range r.claims {
		add(k.attribute)
	}
	for _, t := range r.ending.words {
		add(t.lemma)
	}
	return affected
}
