package extract

import "strings"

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
		sure := a.keyed == b.keyed || n.changes || n.happened() || n.bySpeaker() && o.does("find")
		return a.kind == "" && a.meaning != b.meaning && sure
	}
	if topicOf(a.value).nests(topicOf(b.value)) || a.value.first().is(number) && valuesAgree(a.value, b.value) {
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
		return firm(a) && firm(b) || a.kind == kindNew || n.changes || n.happened()
	case attributeOccupation:
		return leavesOccupation(a, b, n)
	case attributePartner:
		if topicOf(a.value).within(o.topic) { // "Married" says again what "married to Sam" did.
			return false
		}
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
	return a.kind == "" && (b.kind == "" && a.keyed == b.keyed || n.changes && (b.kind == "" || b.kind == kindAmount))
}

// leavesHome reports whether the newer account of a home is of another home, rather than more about the same one.
func leavesHome(home claim, n, o reading) bool {
	oldTown, newTown := o.claim(attributeTown), n.claim(attributeTown)
	switch {
	case oldTown != nil && topicOf(oldTown.value).within(n.topic):
		return false
	case home.kind == kindMove || n.changes:
		// A move within a town leaves "I live on the coast" standing, but no account of the dwelling.
		ofDwelling := dwellingOf(o) != "" || o.claim(attributeAddress) != nil || o.object().first().in("with", "alone")
		unplaced := ofDwelling && oldTown == nil && o.claim(attributeRegion) == nil
		emigrated := home.kind == kindMove && n.claim(attributeRegion) != nil
		movedIn := home.value.begins("in", "with") && (ofDwelling || oldTown == nil)
		return newTown != nil || unplaced || emigrated || movedIn
	}
	otherCompany := livesAlone(n) && livesWithSomeone(o) || livesWithSomeone(n) && livesAlone(o)
	x, y := dwellingOf(n), dwellingOf(o)
	return otherCompany || x != "" && y != "" && x != y && (oldTown == nil || newTown != nil)
}

func dwellingOf(r reading) string {
	from, _ := dwellings.find(r.object())
	return termOf(r.object().at(from)).stem
}

func livesAlone(r reading) bool { return r.object().first().in("alone") }

func livesWithSomeone(r reading) bool {
	return r.object().first().in("with") && isParty(r.object()[1:])
}

// leavesOccupation needs more than "I'm a writer" to end "I'm a teacher", since one may be both.
func leavesOccupation(newer, older claim, n reading) bool {
	if older.value.last().lemma == "student" { // Many students work.
		return n.changes && !topicOf(older.value).within(n.topic)
	}
	if sameTrade(newer.value, older.value) {
		return false
	}
	otherRank := newer.value.last().lemma == older.value.last().lemma
	employed := n.claim(attributeEmployer) != nil || !n.does("be") && !n.front.first().in("as") && !n.predicate.begins("work", "in")
	return !topicOf(older.value).within(n.topic) && (n.changes || otherRank || employed || jobless.begins(older.value))
}

// sameTrade takes "plumbing" for the work of a plumber.
func sameTrade(a, b phrase) bool {
	trade, ok := strings.CutSuffix(a.last().word, "ing")
	return ok && strings.HasPrefix(b.last().word, trade)
}
