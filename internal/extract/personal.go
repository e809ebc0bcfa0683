package extract

import (
	"slices"
	"strings"
)

// The attributes of a person that the rules know by many wordings.
const (
	attributeTown       = "residence"
	attributeRegion     = "country"
	attributeAddress    = "address"
	attributeHome       = "home" // all that is said of where and how someone lives
	attributeEmployer   = "employer"
	attributeOccupation = "occupation"
	attributeJob        = "job" // an occupation at an employer
)

func isPersonal(attribute string) bool {
	known := slices.ContainsFunc(personalRules, func(r personalRule) bool { return r.attribute == attribute })
	return known || strings.HasPrefix(attribute, attributeFeeling) || slices.Contains([]string{attributeTown, attributeRegion, attributeAddress, attributeEmployer, attributeJob}, attribute)
}

// A personalRule reads an attribute's value from what follows one of its verbs.
type personalRule struct {
	attribute string
	verbs     table
	// accepts tests the noun phrase after the verb.
	accepts func(phrase) bool
	keyed   bool
}

func isNamed(p phrase) bool { return p.last().is(name|code|number) && p.any(token.isName) }

func isAnything(p phrase) bool { return p.any(token.isContent) }

func isSchool(p phrase) bool { return isNamed(p) && schools.occurs(p) }

func isAge(p phrase) bool {
	return p.at(0).is(number) && len(p.at(0).lemma) <= 2 && (len(p) == 1 || p.last().word == "old")
}

func personalClaims(c clause, who, speaker string) []claim {
	if c.negated || c.tense >= future && c.tense != imperative {
		return nil
	}
	claims := slices.Concat(homeClaims(c, who, speaker), workClaims(c, who))
	for _, rule := range personalRules {
		n := rule.verbs.prefix(c.predicate)
		value := c.predicate[n:].nounPhrase().bare()
		if n > 0 && products[c.subject.sense()] == "" && (isPerson(c) || c.tense == imperative) && (!c.happened() || onsets.has(c.verb())) && rule.accepts(value) {
			k := claim{subject: who, attribute: rule.attribute, value: value, keyed: rule.keyed && !c.predicate[n+len(value):].until(token.isPunctuation).any(isQualifier)}
			if isAge(value) {
				k.meaning = value.at(0).lemma
			}
			claims = append(claims, k)
		}
	}
	if owned := c.object().nounPhrase(); c.verb().lemma == "have" && c.holdsNow() && articles.has(owned.at(0)) && gadgets.has(owned.last()) && owned.any(token.isName) {
		claims = append(claims, claim{subject: who, attribute: owned.last().lemma, value: owned[1 : len(owned)-1], kind: kindPresumed})
	}
	if c.happened() && partings.begins(c.predicate) && (c.subject.any(func(t token) bool { return t.word == "and" }) || isPerson(c)) {
		for _, one := range []phrase{c.subject.until(func(t token) bool { return t.word == "and" }), c.subject.after(andWord)} {
			if len(one) > 0 {
				claims = append(claims, claim{subject: nameOf(one, speaker), attribute: "partner", value: c.predicate[:1]})
			}
		}
	}
	if c.verb().lemma == "eat" && c.holdsNow() && meats.has(c.object().at(0)) {
		claims = append(claims, claim{subject: who, attribute: "diet", value: c.object()[:1]})
	}
	if c.verb().lemma == "be" && c.holdsNow() || onsets.has(c.verb()) || c.passive && (c.tense != past || c.words.any(func(t token) bool { return t.word == "got" })) {
		standing := c.predicate.until(token.isPunctuation)
		if !c.passive {
			standing = standing.from(1).bare()
		}
		if attribute := standings[standing.at(0).word]; attribute != "" && (!standing.at(1).isContent() || timeWords.has(standing[1])) && standing.at(1).word != "in" {
			claims = append(claims, claim{subject: who, attribute: attribute, value: standing[:1]})
		}
	}
	return claims
}

func isQualifier(t token) bool {
	return t.word == "for" || t.word == "on" || t.word == "when" || t.word == "at"
}

// homeClaims reads where someone lives. A town, a street and a country are separate attributes, since all three hold at once.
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
		before := where.at(v.from - 1)
		place := where[v.from:v.to]
		if before.word == "the" && (isStreet(place) || regions.begins(place) || !where.at(v.to).isContent() && !moved) {
			before = where.at(v.from - 2)
		}
		if v.kind != kindName || !locatives.has(before) && (before.word != "to" || !moved) || where.at(v.to).word == "'s" {
			continue
		}
		k := claim{subject: who, attribute: attributeTown, value: place, keyed: !where.any(func(t token) bool { return weekdays.has(t) || t.word == "during" })}
		switch {
		case isStreet(place):
			k.attribute = attributeAddress
		case regions.prefix(place) == len(place):
			k.attribute = attributeRegion
		case before.word == "near" || before.word == "on":
			k.keyed = false
		}
		claims = append(claims, k)
	}
	if i := slices.IndexFunc(claims, func(k claim) bool { return k.attribute == attributeTown }); i > 0 {
		claims[0], claims[i] = claims[i], claims[0]
	}
	if moved && len(claims) == 0 && !dwellings.occurs(where) && !where.begins("in", "with") {
		return nil
	}
	home := claim{subject: who, attribute: attributeHome, value: where}
	if moved {
		home.kind = kindMove
	}
	return append(claims, home)
}

const (
	kindMove     = "move"
	kindPresumed = "presumed" // gives way to a later claim, but displaces none
)

func isOwnHome(subject phrase) bool {
	return len(subject) == 1 && subject.at(0).word == "home" || len(subject) == 2 && subject.at(0).isFirstPerson() && homes.has(subject[1])
}

// presumedHome reads "I'm in Leeds" and "I've got a flat on Pellow Street", which may or may not be where someone lives.
func presumedHome(c clause, who string) []claim {
	object := c.object().until(token.isPunctuation)
	stays := c.verb().lemma == "be" && particles.strip(object).at(0).word == "in" && (particles.strip(object).at(1).is(name) || dwellings.occurs(object.from(1).nounPhrase()))
	has := c.verb().lemma == "have" && object.at(0).word == "a" && homes.has(object.at(1))
	if !c.holdsNow() || !isPerson(c) || !stays && !has {
		return nil
	}
	return []claim{{subject: who, attribute: attributeHome, value: object, kind: kindPresumed}}
}

func isStreet(p phrase) bool { return len(p) > 1 && streets.has(p.last()) }

// homePhrase gives the words that say where the subject lives, and whether they tell of a move.
func homePhrase(c clause) (where phrase, moved bool) {
	clip := func(p phrase) phrase {
		return p.until(func(t token) bool { return t.is(punctuation|conjunction) && t.word != "." })
	}
	object := clip(c.object())
	if after := c.front.after(moving); len(after) > 0 && c.bySpeaker() && (c.front.at(0).word == "since" || c.front.at(0).word == "after") {
		return destination(after), true
	}
	switch lasting := c.holdsNow() || c.tense == perfect && (beginnings.occurs(c.words) || object.any(isQualifier)); {
	case isOwnHome(c.subject) && c.verb().lemma == "be" && lasting && (object.any(token.isName) || dwellings.occurs(object)):
		return c.predicate[:1+len(object)], false
	case !isPerson(c), spells.occurs(object) && !lasting, spells.occurs(c.predicate) && moving.has(c.verb()), isSetting(c.front):
		return nil, false
	case c.verb().lemma == "be" && object.at(0).word == "in" && lasting && forGood.occurs(c.words):
		return object, true
	case residing.has(c.verb()) && (lasting && object.at(0).word != "for" || c.verb().lemma == "settle" && c.happened()) && !figurativeHomes.occurs(object[:min(3, len(object))]):
		return object, c.verb().lemma == "settle"
	case occupying.has(c.verb()) && lasting && dwellings.has(object.nounPhrase().last()):
		return object, false
	case moving.has(c.verb()) && c.happened() && object.at(0).is(preposition|grammar|adverb) || moving.has(c.verb()) && c.happened() && dwellings.has(object.at(0)):
		return destination(object), true
	}
	return nil, false
}

// isSetting reports whether an opening phrase confines a statement to some other world: "In the game, …".
func isSetting(front phrase) bool {
	return locatives.has(front.at(0)) && !front.any(func(t token) bool { return timeWords.has(t) || isCalendarWord(t) || t.is(number) }) && !front.begins("on", "a")
}

// destination drops the origin of a move, and refuses a move to a tool, a team or a date.
func destination(p phrase) phrase {
	i := p.index(func(t token) bool { return t.word == "to" || t.word == "into" || t.word == "in" })
	if i < 0 {
		return nil
	}
	p = p[i:].until(func(t token) bool { return t.word == "from" })
	n := nameLength(p.from(1))
	next := p.at(n + 1)
	if n == 0 && !dwellings.occurs(p) && !p.begins("in", "with") && !isStreet(p.from(1).nounPhrase()) && !regions.begins(p.from(1).bare()) {
		return nil
	}
	if n > 0 && (products[p[1:n+1].sense()] != "" || p[n].is(code|number) || next.isContent() && !timeWords.has(next) && !next.is(number) ||
		next.word == "as" || next.word == "for" && !reasonsToMove.occurs(p[n+1:]) || organisationWords.has(p[n])) {
		return nil
	}
	return p
}

// isPerson reports whether the subject can be someone: the speaker, a relation, or a bare name.
func isPerson(c clause) bool {
	last := c.subject.last()
	return c.bySpeaker() || last.word == "i" || relations.has(last) || last.is(name) && !last.is(code) && (c.subject.at(0).is(name) && (len(c.subject) > 1 || last.text != strings.ToUpper(last.text)) || relations.occurs(c.subject))
}

// workClaims reads an occupation, an employer, or both.
func workClaims(c clause, who string) []claim {
	role, employer := workPhrases(c)
	var claims []claim
	if len(role) > 0 && isNamed(employer) {
		claims = append(claims, claim{subject: who, attribute: attributeJob, keyed: true,
			value: slices.Concat(role, phrase{{text: "at", spaced: true}}, employer)})
	}
	if len(employer) > 0 {
		claims = append(claims, claim{subject: who, attribute: attributeEmployer, value: employer, keyed: isNamed(employer)})
	}
	if len(role) > 0 {
		claims = append(claims, claim{subject: who, attribute: attributeOccupation, value: role})
	}
	return claims
}

func workPhrases(c clause) (role, employer phrase) {
	if !isPerson(c) || pastimes.occurs(c.predicate.until(token.isPunctuation)) || isSetting(c.front) {
		return nil, nil
	}
	p := c.predicate.until(func(t token) bool { return t.is(punctuation) && t.word != "&" || t.is(conjunction) })
	began := c.happened() && hiring.begins(p)
	switch status := p.from(len(p.until(func(t token) bool { return t.lemma != "be" }))); {
	case jobless.begins(status) && c.tense != conditional && (c.holdsNow() || !c.passive && c.verb().lemma != "be"):
		return status[:jobless.prefix(status)], nil
	case c.front.at(0).word == "as" && c.bySpeaker() && len(roleAt(c.front[1:])) > 0:
		return roleAt(c.front[1:]), employerIn(c.front)
	case c.verb().lemma == "be" && (c.holdsNow() || c.tense == perfect), c.happened() && promotions.begins(p):
		rest := p.from(max(1, promotions.prefix(p)))
		if role = roleAt(rest); len(role) > 0 {
			return role, employerIn(rest)
		}
	case c.holdsNow() && len(roleAt(p.after(asA))) > 0 && !unpaid.has(c.verb()) && p.after(asA).at(0).is(determiner):
		return roleAt(p.after(asA)), employerIn(p)
	case working.has(c.verb()) && c.holdsNow(), began:
		if role = roleAt(p.after(asA)); len(role) == 0 && c.verb().lemma == "work" {
			role = p.after(asA).nounPhrase().bare()
		}
		if field := p.from(2).nounPhrase(); len(role) == 0 && p.begins("work", "in") && !field.at(0).is(determiner|possessive) && !isNamedPlace(field) {
			role = field
		}
		employer = employerIn(p)
		if len(role) > 0 && len(employer) == 0 && c.verb().lemma == "join" {
			employer = p[1 : 1+nameLength(p[1:])]
		}
		if len(role) > 0 || !p.any(func(t token) bool { return t.word == "on" && !began || t.word == "with" && !began || t.word == "out" }) && c.verb().lemma != "join" && (!began || !schools.occurs(employer) && employer.last().word != "gym") {
			return role, employer
		}
	}
	return nil, nil
}

// roleAt reads the job title that begins p.
func roleAt(p phrase) phrase {
	if p.at(0).is(possessive) && p.at(0).word != "their" && p.at(0).word != "our" {
		return nil
	}
	p = newness.without(p.bare())
	title := p.nounPhrase().until(func(t token) bool { return t.is(function) || timeWords.has(t) && t.start != p[0].start })
	atWork := p.at(len(title)).word == "at" && (hasSuffix(title.last().word, "ist", "ian", "or", "er", "ant", "grad") || len(title) == 1 && title[0].text == strings.ToUpper(title[0].text)) && len(employerIn(p)) > 0 && isNamed(employerIn(p))
	if !professions.has(title.last()) && !atWork || len(title) > 5 || amateurs.occurs(title) {
		return nil
	}
	if p.at(len(title)).word == "of" && !p.at(len(title)+1).is(determiner|name) {
		return p[:len(title)+1+len(p[len(title)+1:].nounPhrase())]
	}
	return title
}

func isNamedPlace(p phrase) bool { return p.at(0).is(name) && len(p.at(0).text) > 3 }

func employerIn(p phrase) phrase {
	for i, t := range p {
		if t.word != "at" && t.word != "for" && t.word != "by" && t.word != "with" {
			continue
		}
		rest := p[i+1:]
		if called := rest.after(namings); len(called) > 0 {
			rest = called
		}
		if rest = rest.bare(); nameLength(rest) > 0 && !rest.at(nameLength(rest)+1).isContent() || nameLength(rest) > 0 && rest.at(nameLength(rest)).word != "'s" {
			return rest[:nameLength(rest)]
		}
		if place := rest.nounPhrase(); (t.word == "at" || t.word == "for") && workplaces.has(place.last()) {
			return place
		}
	}
	return nil
}
