package extract

import "slices"

// isAddition reports whether the clause adds to, or makes a passing exception to, what already holds.
func isAddition(c clause) bool {
	head := c.words
	if i := head.index(word(",")); i > len(c.front)+len(c.subject) && len(head)-i > 3 {
		head = head[:i]
	}
	passing := !c.happened() && temporary.occurs(head) && !beginnings.occurs(head)
	too := head.index(word("too"))
	adds := additions.occurs(head) || too >= 0 && !head.at(too+1).isContent() // Not "too hard".
	return passing || adds || conditions.occurs(head) || bygones.occurs(head) || holdsOnlyWhen(c)
}

// holdsOnlyWhen recognises "I work at the library when my wifi is down".
func holdsOnlyWhen(c clause) bool {
	rest := c.object().until(token.isPunctuation)
	when := rest.index(word("when", "whenever"))
	return c.holdsNow() && when > 0 && !changes.occurs(c.words) && !wouldRather.occurs(c.words)
}

// isQualifier reports whether the word begins a phrase that narrows a value: "for work", "on Sundays".
func isQualifier(t token) bool { return t.in("for", "on", "when", "at") }

// hasPurpose reports whether the clause says what a thing is for, as one seldom does of one's only home or diet:
// "I rent a studio for my pottery", "we bought a house to let".
func hasPurpose(c clause) bool {
	p := slices.Concat(c.front, c.object().until(token.isPunctuation))
	for i, t := range p {
		rest := p[i+1:]
		lasting := lastingReasons.begins(rest.bare()) || approximations.strip(rest).first().is(number)
		infinitive := t.in("to") && rest.first().is(baseForm) && !nounLikeVerbs.has(rest.first())
		if t.in("for") && !lasting || infinitive || lettings.begins(p[i:]) {
			return true
		}
	}
	return false
}

// isDifference reports whether a figure is a distance from the value, not the value: "by 50", "5 kg more", "12 new members".
func isDifference(p phrase, v value) bool {
	return v.kind == kindAmount && differences.occurs(p[:v.from]) || comparatives.begins(p[v.to:])
}

var (
	// lastingReasons follow "for" without making a home or a diet one among several.
	lastingReasons = newTable(`good now year month decade ages life while work job love family health ethical sure real`)
	lettings       = newTable(`to_rent to_let`)
	differences    = newTable(`by close_to short_of`)
	comparatives   = newTable(`more less fewer extra new below above under older younger
		higher lower cheaper longer shorter heavier lighter taller`)
	singleDays = newTable(`yesterday today tonight tomorrow last_night this_morning this_afternoon this_evening this_week last_week`)
)

// dependsOnContext reports whether p has a word such as "it", whose meaning another turn need not share.
func dependsOnContext(p phrase) bool {
	p = headOf(p)
	from, to := contextWords.find(p)
	return from >= 0 && !timeWords.has(p.at(to))
}

// takesEffect gives the index of a closing "from June" or "from Monday", which says when a value begins, or -1.
func takesEffect(p phrase) int {
	i := p.index(word("from"))
	if when := findValues(p[i+1:]); i > 0 && hasFigure(p[:i]) && len(when) == 1 && when[0].from <= 1 && i+1+when[0].to == len(p) {
		if when[0].kind == kindDate || when[0].kind == kindDay {
			return i
		}
	}
	return -1
}
