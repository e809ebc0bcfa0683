package extract

import (
	"slices"
	"strings"
)

// A claim gives an attribute of a subject a value.
type claim struct {
	subject, attribute string
	value              phrase
	// kind is the type of the value, or one of the standings below, where that decides what it contradicts.
	kind string
	// meaning stands for the value's words when several wordings mean one thing.
	meaning string
	// keyed means that any other value contradicts it. Other claims are left to the judge.
	keyed bool
}

// How a claim stands towards others of its attribute.
const (
	kindHolder   = "holder"   // names who holds a role over its subject
	kindNew      = "new"      // is announced as taking the place of the one before
	kindMove     = "move"     // tells of a change of home
	kindPresumed = "presumed" // gives way to a later claim, but displaces none
)

func (k claim) sense() string {
	if k.meaning != "" {
		return k.meaning
	}
	return Sense(k.value.String())
}

// findClaims returns what a clause says about attributes, the most telling first.
func findClaims(c clause, speaker string) []claim {
	planned := planVerbs.begins(c.predicate) && !attending.begins(c.predicate) && !c.holdsNow()
	if planned || c.tense == future && !changes.occurs(c.words) {
		return nil
	}
	who := identify(c, speaker)
	claims := slices.Concat(feelingClaims(c, who, speaker), holderClaims(c, speaker), personalClaims(c, who, speaker), noveltyClaims(c, who, speaker))
	if s, ok := findSetting(c); ok {
		claims = append(claims, s.claim(speaker))
	}
	if !isDefinite(c) {
		for i := range claims {
			claims[i].keyed = false
		}
	}
	return claims
}

// isDefinite reports whether the subject would pick out the same one if it were said again.
func isDefinite(c clause) bool {
	switch first := c.subject.first(); {
	case c.bySpeaker(), c.tense == imperative, !c.hasVerb(), first.in("there"):
		return true
	case first.is(pronoun | conjunction), !c.subject.hasContent():
		return false
	case first.is(possessive) && !first.isFirstPerson(), first.is(determiner) && !definites.has(first):
		return false
	case c.subject.any(token.isName):
		return true
	default:
		return !looseTies.has(c.subject.last()) && (first.is(possessive) || vagueNouns.without(c.subject).hasContent())
	}
}

// isPerson reports whether the subject can be someone: the speaker, a relation, or a bare name.
func isPerson(c clause) bool {
	last := c.subject.last()
	switch {
	case c.bySpeaker(), last.in("i"), relations.has(last):
		return true
	case !last.is(name) || last.is(code):
		return false
	}
	acronym := len(c.subject) == 1 && last.isShouted()
	return c.subject.first().is(name) && !acronym || relations.occurs(c.subject)
}

// isPersonal reports whether an attribute is one that only the person concerned should be believed about.
func isPersonal(attribute string) bool {
	ruled := slices.ContainsFunc(personalRules, func(r personalRule) bool { return r.attribute == attribute })
	return ruled || Area(attribute) != "" || strings.HasPrefix(attribute, attributeFeeling)
}
