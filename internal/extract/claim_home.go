package extract

import "slices"

// A town, a street and a country are separate attributes, since all three hold at once.
const (
	attributeTown    = "residence"
	attributeRegion  = "country"
	attributeAddress = "address"
	attributeHome    = "home" // all that is said of where and how someone lives
)

// homeClaims reads where someone lives.
func homeClaims(c clause, who, speaker string) []claim {
	where, moved := homePhrase(c)
	if len(where) == 0 {
		return presumedHome(c, who)
	}
	if isOwnHome(c.subject) {
		who = speaker
	}
	var claims []claim
	for _, v := range findValues(where) {
		if k, ok := placeClaim(where, v, moved); ok {
			k.subject = who
			claims = append(claims, k)
		}
	}
	if i := slices.IndexFunc(claims, func(k claim) bool { return k.attribute == attributeTown }); i > 0 {
		claims[0], claims[i] = claims[i], claims[0]
	}
	home := claim{subject: who, attribute: attributeHome, value: where}
	if moved {
		home.kind = kindMove
		if len(claims) == 0 && !dwellings.occurs(where) && !where.begins("in", "with") {
			return nil
		}
	}
	return append(claims, home)
}

// placeClaim reads one name in an account of a home.
func placeClaim(where phrase, v value, moved bool) (claim, bool) {
	place, link, next := where[v.from:v.to], where.at(v.from-1), where.at(v.to)
	if link.in("the") && (isStreet(place) || regions.begins(place) || !next.isContent() && !moved) {
		link = where.at(v.from - 2)
	}
	k := claim{attribute: attributeTown, value: place, keyed: !where.any(weekdays.has)}
	switch {
	case isStreet(place):
		k.attribute = attributeAddress
	case regions.prefix(place) == len(place):
		k.attribute = attributeRegion
	case link.in("near", "on"):
		k.keyed = false
	}
	linked := locatives.has(link) || moved && link.in("to")
	return k, linked && v.kind == kindName && mayBePlace(place) && !next.in("'s")
}

// mayBePlace rules out the names of tools, departments and codes, which people also move to and live in.
func mayBePlace(name phrase) bool {
	known := products[name.sense()] != "" || services.prefix(name) == len(name) || departments.prefix(name) == len(name)
	return !known && !name.last().is(code|number) && !organisationWords.has(name.last())
}

func isOwnHome(subject phrase) bool {
	return len(subject) == 1 && subject[0].in("home") || len(subject) == 2 && subject[0].isFirstPerson() && homes.has(subject[1])
}

// presumedHome reads "I'm in Leeds" and "I've got a flat on Pellow Street", which may or may not be where someone lives.
func presumedHome(c clause, who string) []claim {
	object := c.object().until(token.isPunctuation)
	where := particles.strip(object)
	stays := c.does("be") && where.first().in("in") && (where.at(1).is(name) || dwellings.occurs(where[1:].nounPhrase()))
	has := c.does("have") && object.first().in("a") && homes.has(object.at(1))
	if !c.holdsNow() || !isPerson(c) || !stays && !has {
		return nil
	}
	return []claim{{subject: who, attribute: attributeHome, value: object, kind: kindPresumed}}
}

// homePhrase gives the words that say where the subject lives, and whether they tell of a move.
func homePhrase(c clause) (where phrase, moved bool) {
	if after := c.front.after(moving); len(after) > 0 && c.bySpeaker() && c.front.first().in("since", "after") {
		return destination(after), true
	}
	object := c.object().until(func(t token) bool { return t.is(punctuation|conjunction) && !t.in(".") })
	lasting := c.holdsNow() || c.tense == perfect && (beginnings.occurs(c.words) || object.any(isQualifier))
	switch first := object.first(); {
	case lasting && c.does("be") && isOwnHome(c.subject) && (object.any(token.isName) || dwellings.occurs(object)):
		if !object.any(func(t token) bool { return !t.is(name) && !t.in("'s") }) {
			return slices.Concat(tokenise("in", 0), object), false
		}
		return c.predicate[:1+len(object)], false
	case !isPerson(c), isElsewhere(c.front), figurativeHomes.occurs(object.upTo(4)), !lasting && spells.occurs(c.predicate):
		return nil, false
	case lasting && c.does("be") && first.in("in") && (forGood.occurs(c.words) || isSinceLong(object)),
		c.does("settle") && (lasting || c.happened()) && !first.in("on", "for"):
		return object, true
	case lasting && residing.has(c.verb()) && !first.in("for"),
		lasting && occupying.has(c.verb()) && dwellings.has(headNoun(object)) && !hasPurpose(c):
		return object, false
	case c.happened() && moving.has(c.verb()) && (first.is(preposition|grammar|adverb) || dwellings.has(first)):
		return destination(object), true
	}
	return nil, false
}

// isElsewhere reports whether an opening phrase confines a statement to some other world: "In the game, …".
func isElsewhere(front phrase) bool {
	dated := front.any(timeWords.has) || front.any(isCalendarWord) || front.any(token.isNumber)
	return locatives.has(front.first()) && !dated && !front.begins("on", "a")
}

// destination drops the origin of a move, and refuses a move to a tool, a team or a date.
func destination(p phrase) phrase {
	p = p.from(len(p.until(word("to", "into", "in")))).until(word("from"))
	goal := p.from(1)
	place := goal.name()
	if len(place) == 0 {
		if dwellings.occurs(p) || p.begins("in", "with") || isStreet(goal.nounPhrase()) || regions.begins(goal.bare()) {
			return p
		}
		return nil
	}
	next := goal.at(len(place))
	modifies := next.isContent() && !next.is(number) && !timeWords.has(next)
	forAUse := next.in("as") || next.in("for") && !reasonsToMove.occurs(goal[len(place):])
	if !mayBePlace(place) || modifies || forAUse {
		return nil
	}
	return p
}

// isSinceLong tells "since March" from "since Monday", which is a visit.
func isSinceLong(p phrase) bool {
	when := p.at(p.index(word("since")) + 1)
	return months.has(when) || year.MatchString(when.word)
}
