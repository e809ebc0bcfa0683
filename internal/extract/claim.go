package extract

import "slices"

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
	claims := slices.Concat(feelingClaims(c, who, speaker), holderClaims(c, speaker), personalClaims(c, who, speaker),
		noveltyClaims(c, who, speaker))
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
