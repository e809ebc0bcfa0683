package extract

import "slices"

const (
	attributeEmployer   = "employer"
	attributeOccupation = "occupation"
	attributeJob        = "job" // an occupation at an employer

	longestTitle = 5 // tokens
)

// workClaims reads an occupation, an employer, or both.
func workClaims(c clause, who string) (claims []claim) {
	role, employer := workPhrases(c)
	if len(role) > 0 && isNamed(employer) {
		job := slices.Concat(role, phrase{{text: "at", spaced: true}}, employer)
		claims = append(claims, claim{subject: who, attribute: attributeJob, value: job, keyed: true})
	}
	if len(employer) > 0 && !c.does("freelance") {
		claims = append(claims, claim{subject: who, attribute: attributeEmployer, value: employer, keyed: isNamed(employer)})
	}
	if len(role) > 0 {
		claims = append(claims, claim{subject: who, attribute: attributeOccupation, value: role})
	}
	return claims
}

func workPhrases(c clause) (role, employer phrase) {
	if !isPerson(c) || pastimes.occurs(c.predicate.until(token.isPunctuation)) || isElsewhere(c.front) {
		return nil, nil
	}
	p := c.predicate.until(func(t token) bool { return t.is(punctuation|conjunction) && !t.in("&") })
	status, capacity := p, p.from(len(p.until(word("as")))+1)
	if c.does("be") {
		status = p[1:]
	}
	switch {
	case jobless.begins(status) && (c.holdsNow() || !c.passive && !c.does("be")):
		return status[:jobless.prefix(status)], nil
	case c.front.first().in("as") && c.bySpeaker() && len(roleAt(c.front[1:])) > 0:
		return roleAndEmployer(c.front[1:])
	case c.does("be") && (c.holdsNow() || c.tense == perfect), c.happened() && promotions.begins(p):
		return roleAndEmployer(p.from(max(1, promotions.prefix(p))))
	case c.holdsNow() && capacity.first().is(determiner) && len(roleAt(capacity)) > 0 && !unpaid.has(c.verb()):
		return roleAt(capacity), employerIn(p)
	case c.holdsNow() && livelihoods.ends(p):
		return p[:len(p)-3], nil
	case c.holdsNow() && working.has(c.verb()):
		return presentWork(p, capacity)
	case c.happened() && hiring.begins(p) && (!c.does("hire") || c.passive && !hasPurpose(c)):
		return newWork(p, capacity)
	}
	return nil, nil
}

func roleAndEmployer(p phrase) (role, employer phrase) {
	if role = roleAt(p); len(role) == 0 {
		return nil, nil
	}
	return role, employerIn(p)
}

// presentWork reads "work as a clown", "work in HR" and "work at Corvane", but not "work on Atlas" or "work with Priya".
func presentWork(p, capacity phrase) (role, employer phrase) {
	field := p.from(2).nounPhrase()
	isTown := field.first().is(name) && !field.first().isShouted()
	switch role = roleAt(capacity); {
	case len(role) > 0:
	case p.begins("work") && len(capacity) > 0:
		role = capacity.nounPhrase().bare()
	case p.begins("work", "in") && !field.first().is(determiner|possessive) && !isTown:
		role = field
	case p.any(word("on", "with", "out")):
		return nil, nil
	}
	return role, employerIn(p)
}

// newWork reads "started at Corvane" and "joined Corvane as a clerk". People and clubs are joined too,
// so without a role, the name must be a company's by its form.
func newWork(p, capacity phrase) (role, employer phrase) {
	role, employer = roleAt(capacity), employerIn(p)
	joined := p[1:].name()
	switch {
	case len(role) > 0 && len(employer) == 0 && p.begins("join"):
		return role, joined
	case p.begins("join") && isCompany(joined) && !p.any(word("for")):
		return nil, joined
	case len(role) == 0 && (p.begins("join") || schools.occurs(employer) || employer.last().in("gym")):
		return nil, nil
	}
	return role, employer
}

func isCompany(name phrase) bool {
	return len(name) > 1 && organisationWords.has(name.last()) && !gatherings.occurs(name) && !schools.occurs(name)
}

// mayEmploy rules out the names of streets, relatives and numbered things: "I work at Canary Wharf".
func mayEmploy(name phrase) bool {
	return !isStreet(name) && !relations.has(name.first()) && (!labels.has(name.first()) || !name.last().is(number))
}

// roleAt reads the job title that begins p.
func roleAt(p phrase) phrase {
	if p.first().is(possessive) && !p.first().in("their", "our") {
		return nil
	}
	p = newness.without(p.bare())
	title := p.until(func(t token) bool { return t.is(function) || timeWords.has(t) && t.start != p[0].start })
	rest := p[len(title):]
	looksLikeTitle := hasSuffix(title.last().word, "ist", "ian", "or", "er", "ant", "grad") || len(title) == 1 && title[0].isShouted()
	known := professions.has(title.last()) || title.last().in("student") || looksLikeTitle && rest.first().in("at") && isNamed(employerIn(p))
	switch {
	case !known || len(title) > longestTitle || amateurs.occurs(title):
		return nil
	case rest.first().in("of") && !rest.at(1).is(determiner|name):
		return p[:len(title)+1+len(rest[1:].nounPhrase())]
	}
	return title
}

// employerIn finds the name or the kind of a workplace.
func employerIn(p phrase) phrase {
	for i, t := range p {
		if !t.in("at", "for", "by", "with") {
			continue
		}
		rest := p[i+1:]
		if called := rest.after(namings); len(called) > 0 {
			rest = called
		}
		rest = rest.bare()
		named := rest.name()
		if owns := rest.at(len(named)).in("'s") && rest.at(len(named)+1).isContent(); len(named) > 0 && !owns && mayEmploy(named) {
			return named
		}
		if place := rest.nounPhrase(); t.in("at", "for") && workplaces.has(place.last()) {
			return place
		}
	}
	return nil
}
