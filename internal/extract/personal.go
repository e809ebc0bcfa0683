package extract

import "slices"

const (
	attributeDiet    = "diet"
	attributePartner = "partner"
)

// A personalRule reads an attribute's value from what follows one of its verbs.
type personalRule struct {
	attribute string
	verbs     table
	// accepts tests the noun phrase after the verb.
	accepts func(phrase) bool
	keyed   bool
}

func isNamed(p phrase) bool { return p.last().is(name|code|number) && p.any(token.isName) }

func isSchool(p phrase) bool { return isNamed(p) && schools.occurs(p) }

func isAge(p phrase) bool {
	return p.first().is(number) && len(p.first().lemma) <= 2 && (len(p) == 1 || p.last().in("old"))
}

// isQualifier reports whether the word begins a phrase that narrows a value: "for work", "on Sundays".
func isQualifier(t token) bool { return t.in("for", "on", "when", "at") }

// personalClaims reads the attributes of a person that the rules know by many wordings.
func personalClaims(c clause, who, speaker string) []claim {
	if c.negated || c.tense == future || c.tense == conditional {
		return nil
	}
	return slices.Concat(homeClaims(c, who, speaker), workClaims(c, who), ruledClaims(c, who), gadgetClaims(c, who),
		partingClaims(c, speaker), standingClaims(c, who))
}

func ruledClaims(c clause, who string) (claims []claim) {
	aboutPerson := c.tense == imperative || isPerson(c) && products[c.subject.sense()] == ""
	if !aboutPerson || c.happened() && !onsets.has(c.verb()) {
		return nil
	}
	for _, rule := range personalRules {
		n := rule.verbs.prefix(c.predicate)
		value := c.predicate[n:].nounPhrase().bare()
		if n == 0 || !rule.accepts(value) {
			continue
		}
		rest := c.predicate[n:].from(len(c.predicate[n:].nounPhrase())).until(token.isPunctuation)
		qualified := rest.any(isQualifier)
		if gadgets.has(token{word: rule.attribute}) && forWork.occurs(slices.Concat(c.front, rest)) {
			continue // What one drives at work is not one's own.
		}
		k := claim{subject: who, attribute: rule.attribute, value: value, keyed: rule.keyed && !qualified}
		if isAge(value) {
			k.meaning = value.first().lemma
		}
		claims = append(claims, k)
	}
	return claims
}

// gadgetClaims reads "I have a Kestrel bike", which may be one of several.
func gadgetClaims(c clause, who string) []claim {
	owned := c.object().nounPhrase()
	if !c.does("have") || !c.holdsNow() || !articles.has(owned.first()) || !gadgets.has(owned.last()) || !owned.any(token.isName) {
		return nil
	}
	return []claim{{subject: who, attribute: owned.last().lemma, value: owned[1 : len(owned)-1], kind: kindPresumed}}
}

// partingClaims reads "Tom and Lena split up", which is news of both.
func partingClaims(c clause, speaker string) (claims []claim) {
	one := c.subject.until(word("and"))
	other := c.subject.from(len(one) + 1)
	if !c.happened() || !partings.begins(c.predicate) || len(other) == 0 && !isPerson(c) {
		return nil
	}
	for _, person := range []phrase{one, other} {
		if len(person) > 0 {
			claims = append(claims, claim{subject: nameOf(person, speaker), attribute: attributePartner, value: c.predicate[:1]})
		}
	}
	return claims
}

// standingClaims reads a word that rules out others of its kind: "vegan", "married".
func standingClaims(c clause, who string) []claim {
	said := c.predicate.until(token.isPunctuation)
	switch {
	case c.does("eat") && c.holdsNow() && meats.has(said.at(1)):
		return []claim{{subject: who, attribute: attributeDiet, value: said[1:2]}}
	case c.passive && (c.tense != past || c.words.any(word("got"))):
	case c.does("be") && c.holdsNow(), onsets.has(c.verb()):
		said = said.from(1).bare()
	default:
		return nil
	}
	attribute, next := standings[said.first().word], said.at(1)
	if attribute == "" || next.in("in") || next.isContent() && !timeWords.has(next) {
		return nil
	}
	return []claim{{subject: who, attribute: attribute, value: said[:1]}}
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

// excludes reports whether a, of the newer statement, rules out b, of the older, for the same subject and attribute.
func excludes(a, b claim, n, o reading) bool {
	if a.meaning != "" && b.meaning != "" {
		return a.kind == "" && a.meaning != b.meaning && (a.keyed == b.keyed || n.changes || n.happened() || n.bySpeaker() && o.does("find"))
	}
	if topicOf(a.value).nests(topicOf(b.value)) {
		return false
	}
	firm := func(k claim) bool { return k.keyed || k.kind == kindNew }
	switch a.attribute {
	case attributeHome:
		return a.kind != kindPresumed && leavesHome(a, n, o)
	case attributeTown, attributeRegion, attributeAddress:
		return firm(a) && firm(b)
	case attributeJob:
		return false // Its occupation and its employer are compared apart.
	case attributeEmployer:
		return firm(a) && firm(b) || n.changes || n.happened()
	case attributeOccupation:
		return leavesOccupation(a, b, n)
	case attributeDiet:
		eatsFish := a.value.first().in("fish") && b.value.first().in("pescatarian")
		return !eatsFish && (!meats.has(a.value.first()) || !meats.has(b.value.first()))
	}
	switch {
	case b.kind == kindPresumed:
		return a.keyed
	case a.kind == kindNew:
		return b.kind != kindHolder && (firm(b) || b.kind == "")
	}
	return a.kind == "" && b.kind == "" && (a.keyed == b.keyed || n.changes)
}
